"""X11's colour names. They are the web's, but for four, and for the numbered shades."""

import re

UNLIKE_THE_WEB = {"gray": "#bebebe", "green": "#00ff00", "maroon": "#b03060", "purple": "#a020f0"}
SHADES = {"": 1.0, "1": 1.0, "2": 0.932, "3": 0.804, "4": 0.548}
"""How bright ``red1`` to ``red4`` are."""


def x11_color(name: str) -> str | None:
    """``#rrggbb`` for a name such as ``red``, ``DarkGreen``, ``blue3`` or ``grey50``."""
    from PIL import ImageColor

    match = re.fullmatch(r"([a-z]+)([0-9]{0,2}|100)", name.lower().replace("grey", "gray"))
    if not match:
        return None
    base, shade = match.groups()
    if base == "gray" and shade:
        base, brightness = "white", int(shade) / 100
    elif base in ImageColor.colormap and shade in SHADES:
        brightness = SHADES[shade]
    else:
        return None
    channels = ImageColor.getrgb(UNLIKE_THE_WEB.get(base, base))
    return "#" + bytes(round(channel * brightness) for channel in channels).hex()
