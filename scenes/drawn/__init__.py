"""Scenes that the project draws itself, pixel by pixel."""
