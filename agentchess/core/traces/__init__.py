"""The trace file and its views."""
