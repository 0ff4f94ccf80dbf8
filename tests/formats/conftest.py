import pytest

from nonoscan import InputError, Puzzle, formats


@pytest.fixture
def small():
    """The 4x3 puzzle of docs/formats.md, without its goal."""
    return Puzzle([[1, 2], [], [2]], [[1, 1], [1], [1], [1]])


@pytest.fixture
def parse():
    def parse(content, **options):
        return formats.parse(content.encode() if isinstance(content, str) else content, **options)

    return parse


@pytest.fixture
def refusal(parse):
    """The message with which a file is refused."""

    def refusal(content, **options):
        with pytest.raises(InputError) as caught:
            parse(content, **options)
        return str(caught.value)

    return refusal
