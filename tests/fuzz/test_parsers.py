"""A short run of the parser fuzzer, and what longer runs have found."""

from itertools import islice

import pytest

from tests.fuzz.fuzz_parsers import check_puzzle, ending, fuzz

FINDINGS = [
    (b'{"rows": [[[1, "' + b"a" * 3000 + b'"]]], "columns": [[]]}', "is not a list of runs"),
    (b'{"rows": [[]], "columns": [[]], "background": "' + b"a" * 3000 + b'"}', "is not a colour"),
    (b'width 2\nheight 1\ngivens "x."\ngoal "10"\n', "non"),
    (
        b"<puzzle><solution><image>|X.|</image></solution>"
        b'<solution type="saved" id="givens"><image>|.?|</image></solution></puzzle>',
        "xml",
    ),
]


def test_a_short_run_finds_nothing():
    assert [fault for fault in islice(fuzz(seed=0), 3000) if fault] == []


@pytest.mark.parametrize(("data", "end"), FINDINGS, ids=range(len(FINDINGS)))
def test_findings(data, end):
    assert end in ending(check_puzzle, data, "", None)
