"""A decision as a figure for a slide."""
