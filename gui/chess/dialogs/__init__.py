"""The dialogs that only chess has."""
