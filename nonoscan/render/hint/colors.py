"""A puzzle's colours as a person would call them. No two get the same name."""

from collections import defaultdict
from collections.abc import Mapping
from colorsys import rgb_to_hsv
from typing import NamedTuple

from nonoscan.puzzle import rgb

_HUES = (
    (15, "red", "reddish"),
    (42, "orange", "orangey"),
    (70, "yellow", "yellowish"),
    (165, "green", "greenish"),
    (190, "turquoise", "bluish"),
    (255, "blue", "bluish"),
    (300, "purple", "purplish"),
    (345, "pink", "pinkish"),
)
"""Each name with the angle at which it ends. Red starts where pink ends."""
_FAINT, _PALE, _DARK, _DIM = 0.15, 0.45, 0.2, 0.65
_SHADES = {
    2: ("dark", "light"),
    3: ("dark", "medium", "light"),
    4: ("darkest", "dark", "light", "lightest"),
    5: ("darkest", "dark", "medium", "light", "lightest"),
}
_PLAIN_TO_SEE = 0.1
"""A difference in lightness from which two colours are called dark and light."""
_OTHER_HUE = 10
"""In degrees."""


class _Color(NamedTuple):
    lightness: float
    hue: float
    saturation: float
    brightness: float


def color_names(colors: Mapping[str, str]) -> dict[str, str]:
    """For each letter, a name such as ``red``, ``light blue`` or ``yellowish green``."""
    seen = {letter: _seen(color) for letter, color in colors.items()}
    darkest_first = sorted(seen, key=seen.__getitem__)
    names = {letter: _usual_name(color) for letter, color in seen.items()}
    for letter in darkest_first:
        if names[letter] == "black" and letter != _first(darkest_first, names, "black"):
            names[letter] = "dark grey"
        if names[letter] == "white" and letter != _first(darkest_first[::-1], names, "white"):
            names[letter] = "light grey"
    families = defaultdict(list)
    for letter in darkest_first:
        families[names[letter].split()[-1]].append(letter)
    for family, letters in families.items():
        if len({names[letter] for letter in letters}) < len(letters):
            apart = _told_apart(family, [seen[letter] for letter in letters])
            names.update(zip(letters, apart, strict=True))
    return names


def _first(letters: list[str], names: Mapping[str, str], name: str) -> str:
    return next(letter for letter in letters if names[letter] == name)


def _seen(color: str) -> _Color:
    red, green, blue = (part / 255 for part in rgb(color))
    hue, saturation, brightness = rgb_to_hsv(red, green, blue)
    return _Color(0.299 * red + 0.587 * green + 0.114 * blue, hue * 360, saturation, brightness)


def _hue_number(color: _Color) -> int:
    return next((number for number, (end, *_) in enumerate(_HUES) if color.hue < end), 0)


def _usual_name(color: _Color) -> str:
    if color.brightness < _DARK:
        return "black"
    if color.saturation < _FAINT:
        return "white" if color.brightness > 1 - _FAINT / 2 else "grey"
    name = _HUES[_hue_number(color)][1]
    if color.brightness < _DIM:
        return {"orange": "brown", "yellow": "olive"}.get(name, f"dark {name}")
    if color.saturation < _PALE:
        return {"red": "pink", "orange": "beige"}.get(name, f"light {name}")
    return name


def _told_apart(family: str, colors: list[_Color]) -> list[str]:
    """Names for colours of one family, which come darkest first."""
    words = _SHADES.get(len(colors))
    if words is None:
        return [
            f"{family} (shade {n}, counting from the darkest)" for n in range(1, len(colors) + 1)
        ]
    first, last = colors[0], colors[-1]
    if len(colors) == 2 and last.lightness - first.lightness < _PLAIN_TO_SEE and family != "grey":
        turn = (last.hue - first.hue + 180) % 360 - 180
        if abs(turn) >= _OTHER_HUE:
            way = 1 if turn > 0 else -1
            words = _leaning(first, -way, family), _leaning(last, way, family)
        elif abs(last.saturation - first.saturation) >= _FAINT:
            words = ("dull", "bright") if first.saturation < last.saturation else ("bright", "dull")
    return [f"{word} {family}".strip() for word in words]


def _leaning(color: _Color, way: int, family: str) -> str:
    """The word for the next hue in one direction."""
    _, name, word = _HUES[(_hue_number(color) + way) % len(_HUES)]
    return {"turquoise": word if family != "blue" else "greenish", family: ""}.get(name, word)
