"""The player's board."""
