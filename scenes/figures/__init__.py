"""Boards as a plot or a vector drawing, which matplotlib or Chromium draws."""
