"""A tournament of files that students have handed in."""
