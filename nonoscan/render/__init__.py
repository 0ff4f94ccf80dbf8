"""Data to text and pixels. This file imports nothing, so that ASCII art loads no image library."""
