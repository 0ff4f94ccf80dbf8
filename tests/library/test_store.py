"""The library's file, and what it does with entries."""

import sqlite3
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from nonoscan import Library, Puzzle
from nonoscan.library import database
from nonoscan.library.attachments import Attachment
from nonoscan.library.database import Database, LibraryError, library_path
from nonoscan.library.entries import puzzle_of, summary_of
from nonoscan.library.store import Filter, Store
from nonoscan.library.token import Token

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")


def drawing(id="d", title="Egg", grid=("aa", "a."), attachments=(), **versions):
    versions = versions or {"tab": 1}
    picture = {"grid": list(grid), "colors": {"a": "#000000", "b": "#ff0000"}, "revealed": []}
    return {
        **{
            "id": id,
            "created": 1,
            "changed": 1,
            "deleted": False,
            "attachments": list(attachments),
        },
        **{"versions": versions, "writer": list(versions)[-1]},
        "drawing": {"title": title, "picture": picture | {"background": "#ffffff"}},
    }


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder?" / "library.sqlite"


@pytest.fixture
def store(path):
    return Store(Database(path))


def titles(store, **wanted):
    return [summary_of(card).title for card in store.cards(Filter(**wanted))]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have other folders")
def test_the_flag_comes_before_the_variable_and_that_before_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("NONOSCAN_LIBRARY", str(tmp_path / "named"))
    assert (library_path(tmp_path / "given").name, library_path().name) == ("given", "named")
    monkeypatch.setenv("NONOSCAN_LIBRARY", "")
    assert library_path() == tmp_path / "nonoscan" / "library.sqlite"


@posix
def test_only_the_owner_can_read_the_library_and_its_token(store, path):
    Token(store.database)
    assert [stat.S_IMODE(each.stat().st_mode) for each in path.parent.iterdir()] == [0o600] * 2
    path.chmod(0o644)
    Database(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def overwrite(path, start, data):
    content = path.read_bytes()
    path.write_bytes(content[:start] + data + content[start + len(data) :])


def foreign(path):
    path.unlink()
    run_sql(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize("is_large", [False, True])
@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 2"), "from a later nonoscan"),
        (lambda path: overwrite(path, 0, b"Dear diary"), "damaged"),
        (lambda path: overwrite(path, 2 * 4096, b"\xff" * 4096), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "damaged"),
        (lambda path: path.write_bytes(b"\n"), "no library"),
        (foreign, "no library"),
    ],
)
def test_a_file_that_is_not_a_sound_library_is_refused_untouched(
    store, path, spoil, fault, is_large, monkeypatch
):
    if is_large:
        monkeypatch.setattr(database, "_WHOLE_CHECK_BYTES", 0)
    store.save(drawing())
    spoil(path)
    before = path.read_bytes(), path.stat().st_mode
    with pytest.raises(LibraryError, match=fault):
        Database(path)
    assert (path.read_bytes(), path.stat().st_mode) == before
    assert list(path.parent.iterdir()) == [path]


def test_damage_within_an_entry_and_an_upgrade_meanwhile_are_noticed(store, path):
    store.save(drawing())
    path.write_bytes(path.read_bytes().replace(b'"drawing":{', b'"drawing"::'))
    with pytest.raises(LibraryError, match="damaged"):
        store.load("d")
    run_sql(path, "PRAGMA user_version = 2")
    with pytest.raises(LibraryError, match="later"):
        store.save(drawing("other"))


def test_many_that_start_together_share_one_library_and_one_token(path):
    puzzles = [Puzzle.from_grid(["#" * width, "." * width]) for width in range(1, 6)]

    def work(_):
        return Token(Database(path)).read(), len(Library(path).add(puzzles).new)

    with ThreadPoolExecutor(6) as threads:
        tokens, added = zip(*threads.map(work, range(6)), strict=True)
    assert (len(set(tokens)), sum(added), len(Library(path).list())) == (1, 5, 5)


def test_a_version_replaces_only_one_whose_changes_it_has(store):
    store.save(drawing(a=1))
    assert store.save(drawing(title="Hen", a=1, b=1)).id == "d"
    assert store.save(drawing(a=1)).id == "d"
    copy = store.save(drawing(title="Owl", a=2)).id
    assert store.save(drawing(title="Elk", a=3)).id == copy
    assert titles(store) == ["Hen", "Elk (copy)"]
    assert store.lacking([drawing(a=3), drawing(a=1, b=1)]) == []
    assert store.lacking([drawing(a=4), drawing("new")]) == ["d", "new"]


def test_a_patch_applies_whole_and_only_to_its_base_and_keeps_unknown_fields(store):
    store.save(drawing() | {"later": [1]})
    patch = [
        {"op": "replace", "path": "/versions/tab", "value": 2},
        {"op": "replace", "path": "/drawing/title", "value": "Ünï"},
    ]
    assert store.amend("d", {"tab": 1}, [*patch, {"op": "remove", "path": "/none/0"}]) is None
    assert store.amend("d", {"tab": 0}, patch) is None
    assert titles(store) == ["Egg"]
    assert store.amend("d", {"tab": 1}, patch)
    assert store.load("d")[0] == drawing(title="Ünï", tab=2) | {"later": [1]}
    assert (titles(store, search="üN"), titles(store, search="%")) == (["Ünï"], [])


def test_what_is_deleted_for_good_leaves_no_trace_and_takes_nothing_else(store, path):
    for name in ("own", "shared", "coming"):
        store.attach(Attachment(name, f"picture-{name}".encode() * 2000))
    store.save(drawing("gone", "Secret", attachments=["own", "shared"]))
    store.save(drawing("kept", attachments=["shared"]))
    store.set_deleted(["gone"], True)
    store.purge(["gone", "kept"])
    assert titles(store) == ["Egg"] and store.attachment("shared") and store.attachment("coming")
    assert b"picture-own" not in path.read_bytes() and b"Secret" not in path.read_bytes()
    assert store.lacking([drawing("gone")]) == []


def test_a_drawing_is_a_puzzle_with_its_colours_and_revealed_cells():
    assert puzzle_of(drawing()) == Puzzle.from_grid(["##", "#."], title="Egg")
    assert puzzle_of(drawing(grid=[".."])) is None
    entry = drawing(grid=["bb", "b."])
    entry["drawing"]["picture"]["revealed"] = [{"row": 2, "column": 2}, {"row": 1, "column": 2}]
    assert (puzzle_of(entry).colors, puzzle_of(entry).givens) == ({"b": "#ff0000"}, (".b", ".x"))
