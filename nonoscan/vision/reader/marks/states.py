"""What a cell can show, numbered as the layout network answers."""

UNTOUCHED_CELL, FILLED_CELL, CROSSED_CELL = range(3)
STATES = "untouched", "filled", "crossed"
RIGHT, FEW = 0.92, 3
"""How often a player's mark is right, and how many cells prove nothing: they may be mistakes."""
