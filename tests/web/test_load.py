"""The load that benchmarks/serve.py puts on a server of its own."""

import sys

import pytest

from benchmarks.serve import SETTLED_GROWTH, measure


@pytest.mark.skipif(sys.platform != "linux", reason="memory is read from /proc")
def test_200_mixed_requests_are_answered_and_memory_comes_back():
    results, memory = measure()
    assert len(results) == 200
    assert [result for result in results if not result.right] == []
    assert memory.after < SETTLED_GROWTH * memory.before < memory.peak
