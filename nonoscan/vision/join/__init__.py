"""Several pictures of one puzzle to one picture, which the reader then reads like any other.

Offsets, sizes and points are ``(x, y)`` arrays. A box is ``[[left, top], [right, bottom]]``.
"""
