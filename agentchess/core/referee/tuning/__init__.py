"""The search for a mind's best options: a grid of matches, zoomed in on its best area."""
