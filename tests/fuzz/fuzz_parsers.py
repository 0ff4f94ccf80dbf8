"""Fuzzes the readers of puzzle files, marks and play logs.

    python tests/fuzz/fuzz_parsers.py --seconds 600 --seed 1

An input must give a result or one clear line, quickly, and a puzzle that was read must survive
being written. A mutant that ends in a new way joins the corpus, so the search goes ever deeper.
"""

import argparse
import gzip
import random
import re
import sys
import time
import traceback
from dataclasses import replace

from nonoscan import InputError, Puzzle, formats
from nonoscan.formats.cluelines import clues_fit
from nonoscan.play import NonogramAction, NonogramClues, NonogramSession, calculate_nonogram_score

SLOW_SECONDS = 2
LOOSE = ("lists", "csv", "csv-semicolon", "tsv", "xlsx")
"""Where clues don't fit, these look for another way to read them."""
PLAIN = Puzzle.from_grid(["#.##.", ".....", "##..#"], givens=["#x...", ".....", "....."], title="É")
COLORED = Puzzle.from_grid(
    ["ab.b", "a..a"],
    colors={"a": "#ff0000", "b": "#000000"},
    background="#eeeeee",
    givens=["a.x.", "...."],
    author='A & "B"',
    license="CC0-1.0",
)
DIALECTS = [
    b"color red FF0000 #\nrows 2\nred: 1 black 1\n\ncolumns 2\nred 1\n1\ngoal\n11\n00\n",
    b'width 2\nheight 1\ncolor a #f00\ngoal "a1"\n====\nwidth 1\nheight 1\nrows\n1\ncolumns\n\n',
    b"T\n#d\n r:& red\n 0:  grey50\n 1:* blue3\n:\n1 1r\n:\n1\n1r\n\n",
    b'<!DOCTYPE p SYSTEM "x"><puzzle><title>&copy;</title><solution><image>|X.| |[X.]X|</image>'
    b"</solution></puzzle>",
    b"2 2\n1\n1\n1\n1\n1 0\n0 1\n",
    b"P4 #c\n9 2\n\xff\x80 #",
    b"http://example.org/p.html#3x2%3A1//1/1/1,Af",
    b"X X\n X\n\n",
    b"const rows: int[][] = [[1, 1], [], (2,)]; // a\ncol_hints = ['2', '0', '1 1']\n",
    b"## Columns (3):\n1. 1-1\n2. 0\n3. 2\nRow 1: 1,1\nRow 2: 1\nR3: 1 / 2\n",
    b"1 1\n2\n\n2\n1\n1\n",
    b"Rows:\n? 1\n*\nColumns:\n?\n*\n2\n",
    b",?a,*\n?a,,\n*,,\n",
    b'{"clues": {"hor": "1 1; 2", "ver": "2|1|1"}, "top": [{"count": 1}]}',
    b"SAVEFILE:41:Simon\nCPARAMS :3:2x1\nDESC    :4:1//1\nSTATEPOS:1:3\nMOVE    :8:F0,0,1,1\n"
    b"SOLVE   :3:S10\n",
    b"#x...\n.....\n##xx#\n",
    b'{"marks": ["#x...", ".....", "##xx#"]}',
    b"F-0-0-1593160278088,M-1-0-1593160279070\nC-1-0-1593160279071,",
]
TOKENS = [
    *(bytes([byte]) for byte in b"\n\r\t \0\x1b\xff019-,;:|#/\\.?*\"'&<>[]{}()=xXazZ"),
    *(token.encode() for token in ("²", "٣", "İ", "ß", "\u2028", "\ufeff", "\xa0", "☒")),
    *b"250 251 999999999 1e999 null true [] {} \\ud800 &#0; &#xd800; &amp; %0a %ff ====".split(),
    b"9" * 5000,
    b"[" * 3000,
]
NAMES = [
    "",
    "",
    *(f"p{entry.extensions[0]}" for entry in formats.FORMATS.values() if entry.extensions),
]


def seeds():
    written = [formats.write(p, name).data for p in (PLAIN, COLORED) for name in formats.FORMATS]
    text = written[0].decode()
    return [*written, *DIALECTS, text.encode("utf-16"), gzip.compress(written[0], mtime=0)]


def mutate(rng, data, corpus):
    # Changes to whole words and lines keep more of a file's structure than changes to bytes.
    pattern = rng.choice([rb"(?s).", rb"(?s)\w+|.", rb"(?s)\w+|.", rb".*\n?"])
    parts = re.findall(pattern, data)
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randrange(len(parts) + 1)
        donor = re.findall(pattern, rng.choice([data, rng.choice(corpus)])) or [b""]
        new = rng.choice([[], [rng.choice(TOKENS)], [rng.choice(donor)], parts[at : at + 2] * 2])
        parts[at : at + rng.choice([0, 1, 1, 1, 3])] = new
    return b"".join(parts)[: rng.choice([10_000] * 19 + [rng.randrange(len(data) + 1)])]


def check_puzzle(data, name, format):
    puzzle, format, warnings, *_ = formats.parse(data, name=name, format=format)
    assert all(warning.isprintable() for warning in warnings)
    assert puzzle.goal is None or puzzle.is_solution(puzzle.goal)
    assert formats.parse(formats.write(puzzle, "json").data).puzzle == puzzle
    for target in ("non", "xml", "g", format):
        if puzzle.colors and "colors" not in formats.FORMATS[target].holds:
            continue
        if target in LOOSE and not clues_fit(puzzle.rows, puzzle.columns):
            continue
        again = rewritten(puzzle, target)
        assert again is None or lengths(again) == lengths(puzzle), target
    return format, len(warnings), bool(puzzle.colors), bool(puzzle.goal), bool(puzzle.givens)


def rewritten(puzzle, target):
    try:
        data = formats.write(replace(puzzle, givens=None), target).data
    except InputError:
        return None
    try:
        return formats.parse(data, format=target).puzzle
    except InputError as error:
        raise AssertionError(f"can't read our own {target}: {error}") from error


def lengths(puzzle):
    return [
        clue and [run.length for run in clue] for clue in map(puzzle.clue, puzzle.lines())
    ], puzzle.width


def check_picture(data, name, format):
    return "picture", bool(
        formats.parse_picture(data, name=name, format=format, characters=True).colors
    )


def check_marks(data, name, _):
    return "marks", replace(PLAIN, givens=formats.parse_marks(data, PLAIN, name=name)).width


def check_log(data, *_):
    actions = NonogramAction.from_strings(data.decode(errors="replace"))
    assert NonogramAction.from_strings(",".join(map(str, actions))) == actions
    session = NonogramSession(None, 1593160274729, NonogramClues.from_string("1,0|1"), actions)
    assert 0 <= calculate_nonogram_score(session) <= 1
    return "log", session.is_solved


def ending(check, *arguments):
    """How the input ended, in a form that is the same for inputs of one kind."""
    start = time.process_time()
    try:
        result = check(*arguments)
    except InputError as error:
        assert str(error).isprintable() and len(str(error)) < 400, "the message is not one line"
        result = re.sub(r"^p\.\w+: |'.*'|\".*\"|\d+", "", str(error))
    assert time.process_time() - start < SLOW_SECONDS, "too slow"
    return result


def fuzz(seed):
    """Yields, for each input tried, None or the report of a fault."""
    rng = random.Random(seed)
    originals = seeds()
    corpus, endings = list(originals), set()
    while True:
        data = mutate(rng, rng.choice(rng.choice([originals, corpus])), corpus)
        check = rng.choice([check_puzzle] * 7 + [check_picture, check_marks, check_log])
        arguments = data, rng.choice(NAMES), rng.choice([None] * 100 + list(formats.FORMATS))
        try:
            end = ending(check, *arguments)
        except Exception:
            yield f"{traceback.format_exc(limit=-2)}{check.__name__}{arguments!r}"
            continue
        if end not in endings:
            endings.add(end)
            corpus.append(data)
        yield None


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    deadline = time.monotonic() + args.seconds
    places, tried = set(), 0
    for fault in fuzz(args.seed):
        tried += 1
        if fault and (place := tuple(re.findall(r"File .*", fault))) not in places:
            places.add(place)
            print(fault, end="\n\n", flush=True)
        if time.monotonic() > deadline:
            break
    print(f"{tried} inputs in {time.process_time():.0f} s of CPU, {len(places)} distinct faults")
    return 1 if places else 0


if __name__ == "__main__":
    sys.exit(main())
