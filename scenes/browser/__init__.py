"""Scenes that Chromium lays out and draws, from generated HTML and CSS."""
