"""Where the field ends on each side, and whether that side is whole."""
