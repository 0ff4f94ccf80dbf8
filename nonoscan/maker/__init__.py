"""A grid of cells becomes a puzzle with one solution."""
