"""A trace as one web page, to hand out."""
