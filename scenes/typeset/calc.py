"""Has LibreOffice Calc print tables, from a flat OpenDocument file with a sheet for each."""

import subprocess
from collections.abc import Sequence
from html import escape
from pathlib import Path

import numpy as np

from scenes.dice import Dice
from scenes.typeface import choose_family
from scenes.typeset.table import Place, Table, Text

SPACES = {name: f"{name}:1.0" for name in ("office", "style", "table", "text")}
SPACES["fo"] = "xsl-fo-compatible:1.0"
SLACK = 4
"""Points of paper past the table, so that its last line doesn't go onto another page."""


class Styles(dict[tuple[str, str], str]):
    """Names each style, from its family and its properties."""

    def __missing__(self, key: tuple[str, str]) -> str:
        return self.setdefault(key, f"s{len(self)}")

    def __str__(self) -> str:
        return "".join(
            f'<style:style style:name="{name}" style:family="{family}">{own}</style:style>'
            for (family, own), name in self.items()
        )


def _cell(table: Table, place: Place, family: str, styles: Styles) -> str:
    lines, align = table.texts.get(place, Text([]))
    own = f'style:vertical-align="{"bottom" if align == "bottom" else "middle"}"'
    if place in table.fills:
        own += f' fo:background-color="#{bytes(table.fills[place]).hex()}"'
    for side in ("top", "left"):
        if rule := table.rules.get((place, side)):
            own += f' fo:border-{side}="{rule[0]:.2f}pt solid #{bytes(rule[1]).hex()}"'
    style = styles[
        "table-cell",
        f"<style:table-cell-properties {own}/>"
        f'<style:paragraph-properties fo:text-align="{align.replace("bottom", "center")}"/>'
        f'<style:text-properties fo:font-family="{family}" fo:font-size="{table.font_size}pt"'
        f' fo:font-weight="{"bold" if table.is_bold else "normal"}"/>',
    ]
    words = "".join(f"<text:p>{escape(line).replace(' ', '<text:s/>')}</text:p>" for line in lines)
    return f'<table:table-cell table:style-name="{style}">{words}</table:table-cell>'


def _sheet(table: Table, name: str, family: str, styles: Styles) -> str:
    parts = []
    for width in np.diff(table.xs):
        own = f'<style:table-column-properties style:column-width="{width}pt"/>'
        parts.append(f'<table:table-column table:style-name="{styles["table-column", own]}"/>')
    for row, height in enumerate(np.diff(table.ys)):
        own = f'style:row-height="{height}pt" style:use-optimal-row-height="false"'
        style = styles["table-row", f"<style:table-row-properties {own}/>"]
        cells = "".join(_cell(table, (row, at), family, styles) for at in range(len(table.xs) - 1))
        parts.append(f'<table:table-row table:style-name="{style}">{cells}</table:table-row>')
    return (
        f'<table:table table:name="{name}" table:style-name="{name}">{"".join(parts)}</table:table>'
    )


def _paper(table: Table, name: str) -> str:
    size = f'fo:page-width="{table.xs[-1] + SLACK}pt" fo:page-height="{table.ys[-1] + SLACK}pt"'
    return (
        f'<style:style style:name="{name}" style:family="table" style:master-page-name="{name}"/>'
        f'<style:page-layout style:name="{name}">'
        f'<style:page-layout-properties {size} fo:margin="0pt"/></style:page-layout>'
    )


def typeset(tables: Sequence[Table], dice: Dice, fonts: str, folder: Path) -> Path:
    styles, named = Styles(), {f"table{at}": table for at, table in enumerate(tables)}
    sheets = "".join(
        _sheet(one, name, choose_family(dice, fonts), styles) for name, one in named.items()
    )
    papers = "".join(_paper(table, name) for name, table in named.items())
    masters = "".join(
        f'<style:master-page style:name="{name}" style:page-layout-name="{name}">'
        '<style:header style:display="false"/><style:footer style:display="false"/>'
        "</style:master-page>"
        for name in named
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{end}"'
        for name, end in SPACES.items()
    )
    (folder / "tables.fods").write_text(
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {spaces} office:version="1.3"'
        ' office:mimetype="application/vnd.oasis.opendocument.spreadsheet">'
        f"<office:automatic-styles>{styles}{papers}</office:automatic-styles>"
        f"<office:master-styles>{masters}</office:master-styles>"
        f"<office:body><office:spreadsheet>{sheets}</office:spreadsheet></office:body>"
        "</office:document>",
        "utf-8",
    )
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "tables.fods"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "tables.pdf"
