"""The ways of deciding a turn of Risk."""
