"""The synthetic renderer and the recipe that trains the networks. Not installed."""
