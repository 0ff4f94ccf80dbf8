"""Colours as numbers, and the few that always mean the same thing."""

Color = tuple[int, int, int]

BLACK: Color = (0, 0, 0)
WHITE: Color = (255, 255, 255)
BLUE: Color = (29, 78, 216)
GREEN: Color = (4, 128, 80)
AMBER: Color = (245, 158, 11)
RED: Color = (220, 38, 38)


def is_dark(color: Color) -> bool:
    red, green, blue = color
    return 0.299 * red + 0.587 * green + 0.114 * blue < 140


def ink_on(ground: Color) -> Color:
    """Black or white, whichever can be read on this ground."""
    return WHITE if is_dark(ground) else BLACK
