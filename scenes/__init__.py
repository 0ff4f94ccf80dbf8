"""Pictures of puzzles with their truth, to train and measure on: a folder for each source."""
