"""Lattices, and sampling an image along one."""
