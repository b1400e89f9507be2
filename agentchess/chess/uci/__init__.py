"""The Universal Chess Interface, through which other chess programs use the agents."""
