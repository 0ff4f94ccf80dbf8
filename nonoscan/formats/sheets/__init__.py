"""Spreadsheets: the clues stand round an empty field, as they do on paper."""
