"""Programs written against release 6401c4c keep working, and the files that it wrote open whole.

``release.json`` is the record of that release, so a failure here is mended in the code. What the
page stored in the browser is tested in ``tests/web``.
"""

import json
from dataclasses import replace
from itertools import takewhile

import pytest

import nonoscan
from tests.promises import surface
from tests.promises.surface import FILES, SAMPLES

RELEASE = json.loads(surface.RECORD.read_text())


def broken_calls(then, now):
    """The parameters through which a call that worked would fail, or mean something else."""
    placed = list(takewhile(lambda each: not each.endswith("(keyword)"), then))
    moved = [old for old, new in zip(placed, now, strict=False) if old not in (new, name_in(new))]
    offered = {*now, *(f"{each} (keyword)" for each in now)}
    gone = placed[len(now) :] + [each for each in then[len(placed) :] if each not in offered]
    needed = [each for each in now if each not in then and "=" not in each and each[0] != "*"]
    return moved + gone + needed


def name_in(parameter):
    return parameter.partition("=")[0]


def assert_answers_alike(then, now):
    assert now["code"] == then["code"]
    assert now.get("text") == then.get("text")
    keys = {*now.get("keys", ()), *(key.partition(": ")[0] for key in now.get("keys", ()))}
    assert set(then.get("keys", ())) - keys == set()


@pytest.fixture(scope="module")
def names():
    return surface.public_names()


@pytest.fixture(scope="module")
def ask():
    with surface.serving() as ask:
        yield ask


@pytest.mark.parametrize("name", RELEASE["files"])
def test_a_file_opens_whole(name):
    # The release read its own solid blocks twice as wide as it wrote them. ``art`` still does.
    format = "characters" if name.endswith(".characters") else {"blocks.txt": "art"}.get(name)
    for page, puzzle in enumerate(RELEASE["files"][name], 1):
        assert surface.content(nonoscan.load(FILES / name, format=format, page=page)) == puzzle


@pytest.mark.parametrize("name", RELEASE["names"])
def test_a_public_name_is_used_as_before(name, names):
    then, now = RELEASE["names"][name], names[name]
    assert now.get("value") == then.get("value")
    for part in ("bases", "attributes"):
        assert set(then.get(part, ())) <= set(now.get(part, ()))
    assert broken_calls(then.get("parameters", []), now.get("parameters", [])) == []
    for method, parameters in then.get("methods", {}).items():
        assert broken_calls(parameters, now["methods"][method]) == []


def test_every_flag_takes_what_it_took():
    flags = surface.flags()
    for flag, then in RELEASE["flags"].items():
        now = flags[flag]
        if isinstance(then, list):
            assert now == "value" or set(then) <= set(now), flag
        else:
            assert now == then, flag


@pytest.mark.parametrize("command", RELEASE["commands"])
def test_a_command_keeps_its_exit_code_and_output(command):
    assert_answers_alike(RELEASE["commands"][command], surface.run(command))


@pytest.mark.parametrize("case", RELEASE["routes"])
def test_a_route_keeps_its_status_and_keys(case, ask):
    then = RELEASE["routes"][case]
    assert_answers_alike(then, ask(case.partition(" ")[2], then["body"]))


def test_a_repair_and_an_unsure_mark_keep_their_keys():
    """No sample is sure to give either."""
    from nonoscan.api.records import reading_keys
    from nonoscan.vision.reader.records import Repair

    reading = nonoscan.extract(SAMPLES / "screenshot.png")
    repair = Repair(line=nonoscan.Line("row", 0), read=(nonoscan.Run(7),), now=(nonoscan.Run(1),))
    record = reading_keys(replace(reading, repairs=(repair,), unsure_marks=(nonoscan.Cell(0, 2),)))
    assert record["repairs"][0].items() >= {"line": "row", "number": 1, "read": [7]}.items()
    assert record["repairs"][0]["now"] == [1]
    assert record["unsure_marks"] == [{"row": 1, "column": 3}]


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        (["a", "b=1", "c=2 (keyword)", "d=3 (keyword)"], []),
        (["a=0", "b=1", "c=2"], []),
        (["a", "d=3", "b=1", "c=2 (keyword)"], ["b=1"]),
        (["a", "b=1 (keyword)", "c=2 (keyword)"], ["b=1"]),
        (["a", "b=1", "c=5 (keyword)"], ["c=2 (keyword)"]),
        (["a", "b=1", "c=2 (keyword)", "d (keyword)"], ["d (keyword)"]),
        (["a"], ["b=1", "c=2 (keyword)"]),
    ],
)
def test_a_changed_signature_is_noticed(now, broken):
    assert broken_calls(["a", "b=1", "c=2 (keyword)"], now) == broken


@pytest.mark.parametrize("now", [{}, {"cells": [{"row": "1"}]}, {"cells": []}, {"cells": None}])
def test_a_lost_key_is_noticed(now):
    then, now = (
        {"code": 0, "keys": surface.keys_of(each)} for each in ({"cells": [{"row": 1}]}, now)
    )
    with pytest.raises(AssertionError):
        assert_answers_alike(then, now)
