"""A short run of the core's fuzzer, without the sanitizers."""

import pytest

from tests.fuzz.fuzz_core import TARGETS, run_case


@pytest.mark.parametrize("target", TARGETS)
def test_a_short_run_finds_nothing(c_core, target):
    for seed in range(TARGETS.index(target), 200, len(TARGETS)):
        run_case(c_core, seed)
