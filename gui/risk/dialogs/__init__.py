"""The dialogs of Risk."""
