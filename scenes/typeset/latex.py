"""Has pdfLaTeX draw tables with TikZ, a page for each."""

import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from scenes.dice import Dice, Rgb
from scenes.typeset.table import Table

FAMILIES = {
    "train": ["cmr"] * 4 + ["cmss", "cmss", "cmtt", "ptm", "phv", "ppl", "pag"],
    "held-out": ["bch", "put"],
}
PREAMBLE = r"""\documentclass{article}\usepackage{tikz}
\pdfhorigin=0pt \pdfvorigin=0pt \frenchspacing \begin{document}"""
ESCAPES = str.maketrans(
    {"×": r"$\times$", " ": "~", "\\": "", "^": "", "~": ""}
    | {special: "\\" + special for special in "#$%&_{}"}
)
ANCHORS = {"center": "center", "start": "west", "end": "east", "bottom": "south"}


def _colour(color: Rgb) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*color)


def _commands(table: Table) -> Iterator[str]:
    xs, ys = table.xs, table.ys
    yield rf"\useasboundingbox (0,0) rectangle ({xs[-1]},{ys[-1]});"
    for (row, column), color in table.fills.items():
        box = f"({xs[column]},{ys[row]}) rectangle ({xs[column + 1]},{ys[row + 1]})"
        yield rf"\fill[fill={_colour(color)}] {box};"
    for pen in sorted(set(table.rules.values())):
        strokes = " ".join(
            f"({xs[column]},{ys[row]})--"
            f"({xs[column + (side == 'top')]},{ys[row + (side == 'left')]})"
            for ((row, column), side), own in table.rules.items()
            if own == pen
        )
        yield rf"\draw[line cap=rect,line width={pen[0]:.2f}bp,draw={_colour(pen[1])}] {strokes};"
    for (row, column), (lines, align) in table.texts.items():
        x = {"start": xs[column], "end": xs[column + 1]}.get(align, xs[column : column + 2].mean())
        y = ys[row + 1] if align == "bottom" else ys[row : row + 2].mean()
        words = r"\\".join(line.translate(ESCAPES) for line in lines)
        stacked = ",align=center" * (len(lines) > 1)
        yield rf"\node[anchor={ANCHORS[align]}{stacked}] at ({x},{y}) {{{words}}};"


def _page(table: Table, family: str) -> str:
    size, series = table.font_size, r"\bfseries" * table.is_bold
    return "\n".join(
        [
            rf"\pdfpagewidth={table.xs[-1]}bp \pdfpageheight={table.ys[-1]}bp \shipout\hbox{{%",
            rf"\fontfamily{{{family}}}\fontsize{{{size}}}{{{1.2 * size:.1f}}}\selectfont{series}%",
            r"\begin{tikzpicture}[x=1bp,y=-1bp]",
            *_commands(table),
            r"\end{tikzpicture}}",
        ]
    )


def typeset(tables: Sequence[Table], dice: Dice, fonts: str, folder: Path) -> Path:
    pages = [_page(table, dice.choice(FAMILIES[fonts])) for table in tables]
    (folder / "tables.tex").write_text("\n".join([PREAMBLE, *pages, r"\end{document}"]), "utf-8")
    command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", "tables.tex"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "tables.pdf"
