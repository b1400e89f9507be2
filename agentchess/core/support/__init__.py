"""What any program needs: errors, text files, safe writes, processes and progress."""
