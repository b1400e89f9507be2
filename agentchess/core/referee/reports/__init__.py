"""What contests have found, as values: for a program, the terminal, a notebook and a CSV file."""
