"""Strips, readers, ranked clues and colours."""
