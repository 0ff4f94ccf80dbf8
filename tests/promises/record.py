"""Has the first release write ``files/`` and ``release.json``.

    git worktree add ../first 6401c4c
    PYTHONPATH=../first python tests/promises/record.py

Run it only to add a case. Whatever it recorded before must come out the same.
"""

import json
import random
import shutil
import subprocess
import sys
import warnings
from contextlib import suppress
from dataclasses import replace

import surface
from PIL import Image
from surface import FILES, SAMPLES

import nonoscan
from nonoscan import Puzzle
from nonoscan.api.storing import PUZZLE_FILES

CREDITS = {
    "title": 'Ёж & "Fläg" <1>',
    "author": "Ann O'Nym",
    "copyright": "© 2020 Ann",
    "license": "CC0-1.0",
}
PLAIN = Puzzle.from_grid(
    ["##.##.", "......", "#####.", ".#..#."],
    givens=["#.x...", "......", "......", "......"],
    **CREDITS,
)
COLOUR = Puzzle.from_grid(
    ["aab.c", ".bbcc", "a...c"],
    colors={"a": "#cc0000", "b": "#000000", "c": "#2060d0"},
    background="#fff8e0",
    givens=["a..x.", ".....", "....."],
    **CREDITS,
)
LOG = (
    "F-0-0-3359,F-0-1-4341,M-0-1-4517,F-0-2-6427,F-1-2-7110\n"
    "F-2-2-7763,F-1-0-9787,F-1-1-10686,M-1-1-10857,F-2-1-13625\n"
)
WRITTEN_BY_COMMANDS = {
    "read.nonpack": "extract samples/screenshot.png samples/colour.png",
    "read.jsonl": "extract samples/in-play.png samples/colour.png --format json",
    "solved.non": "solve plain.cwd --format non",
    "made.json": "make samples/sprite.png --colors 4 --unique givens --format json",
}
SCORE = "score game.log --puzzle 1-1,1-1,2|2,1,3 --start 0"
COMMANDS = [
    "solve plain.non",
    "solve colour.non --format ascii",
    "solve plain.non --format grid",
    "solve plain.non --format boxes",
    "solve plain.non --format matrix",
    "solve plain.non plain.g --jobs 1",
    "solve plain.non --format json --grade",
    "solve colour.non --format json --timeout 30",
    "solve two.json --format json --count 3",
    "solve none.json --format json",
    "solve hard.clues --format json --timeout 0.01",
    "solve missing.non --format json",
    "solve plain.non --no-such-flag",
    "solve samples/screenshot.png --format json",
    "extract samples/screenshot.png --format clues",
    "extract samples/colour.png --format json",
    "extract samples/misprint.png --format json",
    "extract blank.png --format json",
    "convert plain.xml --format non --title T --author A --no-goal",
    "convert colour.g --format json --solution",
    "convert plain.txt --from txt --format pattern",
    "convert read.nonpack --page 2 --format non",
    "hint plain.cwd --format json",
    "hint plain.cwd --format json --level 1",
    "hint plain.cwd --format json --steps",
    "hint plain.cwd --format json --marks wrong.marks",
    "hint none.json --format json",
    "make two.art --format json",
    "make two.art --format json --unique givens",
    "make two.art --format json --unique off",
    "make samples/sprite.png --format art --unique off",
    "make samples/sprite.png --format json --size 8x6 --colors 3 --threshold otsu --no-trim",
    SCORE,
    f"{SCORE} --formula release",
    f"{SCORE} --format json",
]
REQUESTS = [
    ("GET /api/info", None),
    ("GET /api/nothing", None),
    ("GET /api/solve", None),
    ("POST /api/solve?timeout=20", {"puzzle": "colour.json"}),
    ("POST /api/solve", {"puzzle": "two.json"}),
    ("POST /api/solve", {"puzzle": "none.json"}),
    ("POST /api/solve", "plain.non"),
    ("POST /api/grade", {"puzzle": "plain.json"}),
    ("POST /api/hint", {"puzzle": "plain.json"}),
    ("POST /api/hint", {"puzzle": "none.json"}),
    ("POST /api/check", {"puzzle": "plain.json", "marks": ["......", "#....."] * 2}),
    ("POST /api/score", {"puzzle": "two.json", "log": "F-0-0-1000,F-1-1-2000"}),
    ("POST /api/make", {"puzzle": "two.json", "unique": "edit"}),
    ("POST /api/make", {"puzzle": "two.json", "unique": "givens"}),
    ("POST /api/export", {"puzzle": "plain.json", "format": "nin"}),
    ("POST /api/export", {"puzzle": "plain.json", "format": "svg", "paper": "letter"}),
    ("POST /api/extract?name=a.txt&format=txt&page=1", "plain.txt"),
    ("POST /api/extract?name=a.png", "samples/misprint.png"),
    ("POST /api/extract", "blank.png"),
    ("POST /api/trace?size=8x6&threshold=128&invert=true", "samples/sprite.png"),
    ("POST /api/trace?colors=3", "samples/sprite.png"),
]


def write_puzzles():
    for format, extensions in PUZZLE_FILES.items():
        extension = extensions[0] if extensions else f".{format}"
        nonoscan.save(PLAIN, FILES / f"plain{extension}", format=format)
        if format in ("non", "json", "xml", "g", "characters"):
            nonoscan.save(COLOUR, FILES / f"colour{extension}", format=format)
    for style in ("ascii", "boxes", "blocks"):
        nonoscan.save(PLAIN, FILES / f"{style}.txt", format=style, solution=PLAIN.goal)
    heart = replace(nonoscan.load(SAMPLES / "heart.non"), title="")
    for extension in (".pdf", ".png"):
        nonoscan.save(heart, FILES / f"sheet{extension}")
    for name, command in WRITTEN_BY_COMMANDS.items():
        words = [sys.executable, "-P", "-m", "nonoscan", *command.split(), "-o", FILES / name]
        words = [FILES / word if word == "plain.cwd" else word for word in words]
        subprocess.run(words, cwd=SAMPLES.parent, check=True)


def write_inputs():
    dice = random.Random(1)
    noise = ["".join(dice.choices("#.", (3, 7), k=50)) for _ in range(50)]
    nonoscan.save(Puzzle.from_grid(noise), FILES / "hard.clues")
    for name in ("two.json", "two.art"):
        nonoscan.save(Puzzle.from_grid(["#.", ".#"]), FILES / name)
    nonoscan.save(Puzzle([[2], [], []], [[1], [], [1]]), FILES / "none.json")
    (FILES / "game.log").write_text(LOG)
    (FILES / "wrong.marks").write_text("......\n#.....\n......\n......\n")
    Image.new("L", (200, 200), 255).save(FILES / "blank.png")


def puzzles_in(path):
    """What the release reads back, page by page."""
    format = "characters" if path.suffix == ".characters" else None
    puzzles = []
    with suppress(nonoscan.InputError):
        while True:
            puzzle = nonoscan.load(path, format=format, page=len(puzzles) + 1)
            puzzles.append(surface.content(puzzle))
    assert puzzles, path
    return puzzles


def main():
    assert not hasattr(nonoscan, "Cause"), "this is not the first release; see the docstring"
    warnings.simplefilter("ignore", nonoscan.NonoscanWarning)
    shutil.rmtree(FILES, ignore_errors=True)
    FILES.mkdir()
    write_puzzles()
    record = {"files": {path.name: puzzles_in(path) for path in sorted(FILES.iterdir())}}
    write_inputs()
    record |= {"names": surface.public_names(), "flags": surface.flags()}
    record["commands"] = {command: surface.run(command) for command in COMMANDS}
    with surface.serving() as ask:
        record["routes"] = {
            f"{number} {request}": {"body": body, **ask(request, body)}
            for number, (request, body) in enumerate(REQUESTS, 1)
        }
    # One line for each promise keeps the file short, and its changes easy to see.
    parts = (
        f'"{part}": {{\n'
        + ",\n".join(json.dumps({key: value})[1:-1] for key, value in entries.items())
        + "\n}"
        for part, entries in record.items()
    )
    surface.RECORD.write_text("{\n" + ",\n".join(parts) + "\n}\n")


if __name__ == "__main__":
    main()
