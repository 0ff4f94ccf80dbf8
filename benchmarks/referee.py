"""A check of uniqueness that shares no code with the solver: each line as an automaton, in SAT."""

from collections.abc import Iterator, Sequence
from itertools import combinations, count

from pysat.solvers import Solver

from nonoscan.puzzle import Clue, Puzzle


def has_one_solution(puzzle: Puzzle) -> bool:
    """Whether the goal solves the puzzle, and no other grid does."""
    assert puzzle.goal and not puzzle.has_unknowns
    fresh = count(1)
    values = "." + ("".join(puzzle.colors) or "#")
    cells = [[{value: next(fresh) for value in values} for _ in row] for row in puzzle.goal]
    lines = zip((*puzzle.rows, *puzzle.columns), (*cells, *zip(*cells, strict=True)), strict=True)
    with Solver(name="minisat22") as sat:
        for clue, line in lines:
            sat.append_formula(_line_clauses(clue or (), line, fresh))
        goal = []
        for row, variables in enumerate(cells):
            for column, cell in enumerate(variables):
                sat.append_formula([-one, -other] for one, other in combinations(cell.values(), 2))
                goal.append(cell[puzzle.goal[row][column]])
                if puzzle.givens and (given := puzzle.givens[row][column]) != ".":
                    sat.add_clause([cell[given.replace("x", ".")]])
        if not sat.solve(assumptions=goal):
            return False
        sat.add_clause([-variable for variable in goal])
        return not sat.solve()


def _line_clauses(
    clue: Clue, line: Sequence[dict[str, int]], fresh: Iterator[int]
) -> Iterator[list[int]]:
    """The states spell the clue with a blank round each run. A blank may repeat, and may be
    skipped between two colours. Each state that is taken has a successor that is taken."""
    states = "." + "".join(run.color * run.least + "." for run in clue)
    last = len(states) - 1
    taken = [[next(fresh) for _ in states] for _ in line]
    yield taken[0][:2]
    yield from ([-variable] for variable in taken[-1][: max(0, last - 1)])
    for position, cell in enumerate(line):
        for state, value in enumerate(states):
            yield [-taken[position][state], cell[value]]
            if position + 1 < len(line):
                following = [state] * (value == ".") + [state + 1] * (state < last)
                if state + 2 < last and states[state + 1] == "." and states[state + 2] != value:
                    following.append(state + 2)
                yield [-taken[position][state], *(taken[position + 1][to] for to in following)]
