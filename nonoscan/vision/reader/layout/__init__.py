"""The class of each cell, and the fields that those classes suggest."""
