import pytest

from nonoscan.solver import twin


@pytest.fixture(scope="session")
def c_core(program):
    """Where there is a compiler, a missing C core is a failed build."""
    program("cc")
    from nonoscan.solver import _core

    return _core


@pytest.fixture(params=["C", "Python"])
def core(request):
    return request.getfixturevalue("c_core") if request.param == "C" else twin
