"""Games as pictures, drawn without a display."""
