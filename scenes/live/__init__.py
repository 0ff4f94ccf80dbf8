"""Packaged games on a virtual display, with their truth."""
