"""Boards as a table on a sheet of paper, which LaTeX or LibreOffice sets."""
