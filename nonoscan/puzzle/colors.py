"""A puzzle's colours as numbers."""


def rgb(color: str) -> tuple[int, int, int]:
    """From ``#rrggbb``."""
    red, green, blue = bytes.fromhex(color[1:])
    return red, green, blue
