"""One module or folder for each way of deciding."""
