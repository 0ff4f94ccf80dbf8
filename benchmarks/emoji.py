"""A contact sheet of emoji as puzzles, numbered and without names, for judging them.

python -m benchmarks.emoji SHEET.png [--seed N] [--colors N] [--tuning]

Name what you see first. The true names are written to SHEET.txt. The font is Debian's
fonts-noto-color-emoji.
"""

import argparse
import random
import unicodedata
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

import nonoscan
from nonoscan.vision.arrays import Pixels

COUNT, ACROSS, SIDE, PITCH, GAP = 30, 6, 20, 7, 40
FONT = Path("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf")
_STRIKE, _CANVAS = 109, (136, 128)
"""The one size that the font has."""
_THINGS = [
    (0x1F330, 0x1F393),  # plants, food, parties
    (0x1F3A0, 0x1F3CA),  # pastimes
    (0x1F400, 0x1F463),  # animals, hands, clothes
    (0x1F525, 0x1F52D),  # tools
    (0x1F600, 0x1F640),  # faces
    (0x1F680, 0x1F6A4),  # vehicles
    (0x1F950, 0x1F96F),  # more food
    (0x1F980, 0x1F9A2),  # more animals
]


def picture_of(letter: str) -> Pixels:
    image = Image.new("RGBA", _CANVAS)
    font = ImageFont.truetype(FONT, _STRIKE)
    ImageDraw.Draw(image).text((0, 0), letter, font=font, embedded_color=True)
    return np.array(image)


def drawn_lot(count: int, seed: int, *, held_out: bool) -> list[str]:
    """Emoji with an odd code are held out: the styles are tuned on the even ones."""
    letters = [chr(code) for first, last in _THINGS for code in range(first, last + 1)]
    pool = [
        letter
        for letter in letters
        if ord(letter) % 2 == held_out and unicodedata.east_asian_width(letter) == "W"
    ]
    return random.Random(seed).sample(pool, count)


def solved(puzzle: nonoscan.Puzzle) -> Image.Image:
    colors = {".": puzzle.background, "#": "black", **puzzle.colors}
    cells = [[ImageColor.getrgb(colors[cell]) for cell in row] for row in puzzle.goal or ()]
    return Image.fromarray(np.array(cells, np.uint8).repeat(PITCH, axis=0).repeat(PITCH, axis=1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--colors", type=int)
    parser.add_argument("--tuning", action="store_true", help="draw from those that were tuned on")
    args = parser.parse_args()
    letters, step = drawn_lot(COUNT, args.seed, held_out=not args.tuning), SIDE * PITCH + GAP
    sheet = Image.new("RGB", (ACROSS * step, COUNT // ACROSS * step), "white")
    for place, letter in enumerate(letters):
        left, top = place % ACROSS * step, place // ACROSS * step
        puzzle = nonoscan.make(picture_of(letter), size=SIDE, colors=args.colors).puzzle
        sheet.paste(solved(puzzle), (left + GAP // 2, top + GAP // 2))
        ImageDraw.Draw(sheet).text((left + 4, top + 4), str(place + 1), "red", font_size=14)
    sheet.save(args.sheet)
    names = (f"{number} {unicodedata.name(each)}\n" for number, each in enumerate(letters, 1))
    args.sheet.with_suffix(".txt").write_text("".join(names))


if __name__ == "__main__":
    main()
