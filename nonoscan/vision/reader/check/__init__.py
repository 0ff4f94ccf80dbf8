"""From ranked clues to puzzles, by the solver. It sees no pixels."""
