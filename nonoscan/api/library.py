"""The library, for programs."""

import builtins
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import Any

from nonoscan import formats
from nonoscan.api.books import save_booklet
from nonoscan.api.collecting import Collector, Find, finds_in, is_no_book
from nonoscan.api.options import Options
from nonoscan.api.pages import (
    IMAGE_EXTENSIONS,
    PUZZLE_EXTENSIONS,
    files_in,
    may_be_anything,
    measure,
)
from nonoscan.api.sources import named, naming, shows_a_puzzle, warn
from nonoscan.api.storing import EVERY_FORMAT, export, format_for, joined
from nonoscan.errors import InputError, NonoscanError, NoPuzzleError, OutputError
from nonoscan.files import AnyPath, is_directory, make_folder, write_whole
from nonoscan.library.database import Database, library_path
from nonoscan.library.entries import Entry, Status, puzzle_of, summary_of
from nonoscan.library.store import Filter, Store
from nonoscan.puzzle import Puzzle

_LONGEST_STEM = 60
"""In characters, of which a file system's 255 bytes hold at least 63."""


@dataclass(frozen=True)
class LibraryItem:
    """A puzzle or a drawing. ``puzzle`` is None where a picture has none, or a drawing is blank."""

    id: str
    title: str
    status: Status
    puzzle: Puzzle | None
    added: datetime
    changed: datetime


@dataclass(frozen=True)
class Added:
    """The ``new`` items, the ``known`` ones that were there already, and what ``failed``."""

    new: tuple[LibraryItem, ...]
    known: tuple[LibraryItem, ...]
    failed: tuple[NonoscanError, ...]


class Library:
    """The puzzles, games and drawings that ``nonoscan serve`` shows.

    Without a ``path`` it is the one in ``NONOSCAN_LIBRARY``, or else the user's own. The file is
    made when something is first added. Servers and other programs may use it at the same time.
    """

    def __init__(self, path: AnyPath | None = None) -> None:
        self.path = library_path(path)

    def __repr__(self) -> str:
        return f"Library({str(self.path)!r})"

    def add(self, *inputs: "AnyPath | Puzzle | Iterable[AnyPath | Puzzle]") -> Added:
        """Add puzzles, and all those in images, PDFs, puzzle files and folders.

        One whose clues are there already is not added again. An input that fails stops no other,
        and is also issued as a ``NonoscanWarning``.
        """
        collector = Collector(Store(Database(self.path)))
        items: dict[bool, list[LibraryItem]] = {True: [], False: []}
        failed: list[NonoscanError] = []
        for file, name, in_folder in _files(inputs, failed):
            for find in _finds(file, name, in_folder, failed):
                entry, is_new = collector.keep(find, file, name)
                items[is_new].append(item_of(entry))
        warn(map(str, failed))
        return Added(tuple(items[True]), tuple(items[False]), tuple(failed))

    def list(self, *, deleted: bool = False) -> list[LibraryItem]:
        """What it holds, or what was ``deleted``, in the order in which it was added."""
        if not self.path.exists():
            return []
        return [item_of(card) for card in Store(Database(self.path)).cards(Filter(deleted))]

    def remove(self, *ids: str) -> None:
        """Move items to the deleted ones, from where they can be restored."""
        self._set_deleted(ids, True)

    def restore(self, *ids: str) -> None:
        """Bring deleted items back."""
        self._set_deleted(ids, False)

    def export(
        self,
        path: AnyPath,
        *ids: str,
        doubtful: bool = False,
        format: str | None = None,
        **booklet: Any,
    ) -> builtins.list[LibraryItem]:
        """Write the items with these ids, or all, and return those that were taken.

        ``path`` is a webpbn set (``.xml``), a pack (``.nonpack``), ``.json``, a booklet (``.pdf``),
        which takes the options of ``save_booklet``, or a folder for files in ``format``. Doubtful
        readings are left out, with a ``NonoscanWarning``, unless ``doubtful`` asks for them.
        """
        items, cautions = to_export(self, ids, doubtful=doubtful)
        puzzles, target = [item.puzzle for item in items if item.puzzle], Path(path)
        if target.exists() and target.samefile(self.path):
            raise OutputError(f"{target} is the library, and would be lost; choose another name")
        is_folder = is_directory(target) or not target.suffix
        format = format or ("non" if is_folder else format_for(target.suffix, EVERY_FORMAT))
        if format == "pdf" and not is_folder:
            save_booklet(puzzles, target, **booklet)
        elif booklet:
            raise InputError(f"{min(booklet)} is for a booklet; export to a .pdf file")
        else:
            files = [export(puzzle, format) for puzzle in puzzles]
            cautions += dict.fromkeys(warning for file in files for warning in file.warnings)
            if is_folder:
                make_folder(target)
                extension = next(iter(EVERY_FORMAT[format]), ".txt")
                for stem, file in zip(stems_of(items), files, strict=True):
                    write_whole(target / f"{stem}{extension}", file.data)
            else:
                write_whole(target, joined([file.data for file in files], format))
        warn(cautions)
        return items

    def _set_deleted(self, ids: Sequence[str], deleted: bool) -> None:
        store = Store(Database(self.path)) if self.path.exists() else None
        _check(ids, store.ids(Filter()) + store.ids(Filter(deleted=True)) if store else [])
        if store:
            store.set_deleted(ids, deleted)


def item_of(entry: Entry) -> LibraryItem:
    summary = summary_of(entry)
    added, changed = (
        datetime.fromtimestamp(time / 1000, UTC) for time in (summary.created, summary.changed)
    )
    puzzle = None
    # One that this release can't take, such as a later one's, must not hide all the others.
    with suppress(InputError):
        puzzle = puzzle_of(entry)
    return LibraryItem(summary.id, summary.title, summary.status, puzzle, added, changed)


def to_export(
    library: Library, ids: Sequence[str], *, doubtful: bool
) -> tuple[list[LibraryItem], list[str]]:
    """The items to write, which all have a puzzle, and a sentence for each kind left out."""
    items = library.list()
    if ids:
        by_id = {item.id: item for item in items}
        _check(ids, by_id)
        items = [by_id[id] for id in dict.fromkeys(ids)]
    whole = [item for item in items if item.puzzle]
    taken = [item for item in whole if doubtful or item.status != "doubtful"]
    cautions = []
    if doubted := len(whole) - len(taken):
        cautions.append(
            f"left out {doubted} doubtful reading{'s' * (doubted > 1)}; "
            "check the clues in 'nonoscan serve', or ask for doubtful ones too"
        )
    if empty := len(items) - len(whole):
        cautions.append(f"left out {empty} item{'s' * (empty > 1)} with no puzzle")
    if not taken:
        cause = cautions[0] if cautions else "the library is empty; add puzzles first"
        raise InputError(f"nothing to export: {cause}")
    return taken, cautions


def stems_of(items: Iterable[LibraryItem]) -> list[str]:
    """A name for each one's file, from its title. Some file systems ignore letter case."""
    stems: dict[str, str] = {}
    for item in items:
        is_titled = item.puzzle and item.puzzle.title
        title = item.title if is_titled else re.sub(r"\.[A-Za-z]\w*", "", item.title)
        words = re.findall(r"[^\s!-/:-@\[-^`{-~]+", title)
        stem = usual = "-".join(words)[:_LONGEST_STEM] or "puzzle"
        number = 1
        while stem.casefold() in stems:
            number += 1
            stem = f"{usual}-{number}"
        stems[stem.casefold()] = stem
    return list(stems.values())


def _check(ids: Iterable[str], known: Iterable[str]) -> None:
    if unknown := set(map(str, ids)).difference(known):
        raise InputError(
            f"the library has no item {min(unknown)!r}; 'nonoscan library list' gives the ids"
        )


def _files(
    inputs: Iterable[Any], failed: list[NonoscanError]
) -> Iterator[tuple[Path | bytes, str, bool]]:
    """Each file, its name, and whether it was only found in a folder."""
    for each in inputs:
        if isinstance(each, Puzzle):
            yield formats.write(each, "json").data, "", False
        elif isinstance(each, bytes):
            yield each, "", False
        elif isinstance(each, Iterable) and not isinstance(each, str):
            yield from _files(each, failed)
        elif not isinstance(each, str | PathLike):
            raise InputError(f"can't add a {type(each).__name__}; give a path or a Puzzle")
        elif not is_directory(each):
            yield Path(each), str(each), False
        else:
            try:
                with naming(str(each)):
                    names = files_in(each, IMAGE_EXTENSIONS | PUZZLE_EXTENSIONS)
                yield from ((Path(name), name, True) for name in names)
            except InputError as error:
                failed.append(error)


def _finds(
    file: Path | bytes, name: str, in_folder: bool, failed: list[NonoscanError]
) -> Iterator[Find]:
    """What plainly isn't a puzzle is no failure in a folder or a book."""
    try:
        with naming(name):
            book = measure(file, name=name)
    except InputError as error:
        failed.append(error)
        return
    pages = 1 if is_no_book(book, file) else book.length
    for page in range(1, pages + 1):
        try:
            options = Options(page=page if pages > 1 else None)
            yield from (find for _, find in finds_in(file, name, options, pages))
        except NonoscanError as error:
            if isinstance(error, NoPuzzleError):
                is_stray = (in_folder or pages > 1) and not shows_a_puzzle(error)
            else:
                is_stray = in_folder and pages == 1 and may_be_anything(name)
            if pages > 1:
                message = str(error).removeprefix(f"{name}: ")
                error.args = (named(f"{name}, {book.unit} {page}", message),)
            if not is_stray:
                failed.append(error)
