"""Random puzzles."""

from numbers import Integral
from random import SystemRandom

from nonoscan.errors import InputError
from nonoscan.maker.generating import Generator, Level
from nonoscan.puzzle import Puzzle

MOST_PUZZLES = 100_000
_SEEDS = 1_000_000_000


def generate(
    size: int | tuple[int, int],
    *,
    count: int = 1,
    difficulty: Level | None = None,
    colors: int | None = None,
    seed: int | None = None,
    timeout: float | None = 60,
) -> list[Puzzle]:
    """Random puzzles with one solution, each with its picture as its goal.

    ``size`` is (width, height), or the side of a square. Each keyword is the flag of ``nonoscan
    generate`` with that name, and ``timeout`` is for each puzzle.
    """
    seed = new_seed() if seed is None else seed
    generator = generator_for(size, count, difficulty, colors, seed)
    return [generator.puzzle(timeout) for _ in range(count)]


def generator_for(
    size: int | tuple[int, int], count: int, level: Level | None, colors: int | None, seed: int
) -> Generator:
    if not (isinstance(count, Integral) and 1 <= count <= MOST_PUZZLES):
        raise InputError(f"can't make {count!r} puzzles at once; ask for 1 to {MOST_PUZZLES}")
    if not (isinstance(seed, Integral) and seed >= 0):
        raise InputError(f"{seed!r} is not a seed; give a whole number from 0 up")
    sides = size if isinstance(size, tuple | list) else (size, size)
    return Generator(sides, level, 1 if colors is None else colors, int(seed))


def new_seed() -> int:
    return SystemRandom().randrange(_SEEDS)
