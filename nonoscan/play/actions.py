"""A player's actions, written ``TYPE-X-Y-TIME``. A fill may add ``-COLOUR``."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from enum import Enum
from operator import index

from nonoscan.errors import InputError
from nonoscan.formats.source import shown
from nonoscan.play.clues import required_text

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)
ACTION = re.compile(r"(\w)-(\d{1,9})-(\d{1,9})-(\d{1,18})(?:-([a-z]))?")


@dataclass(frozen=True, init=False)
class NonogramAction:
    """What was done to the cell in column ``x`` and row ``y``, and when.

    ``color`` is the letter of a fill's colour, in a game that has colours.
    """

    class ActionType(Enum):
        """Fill, mark as blank, clear."""

        F = 1
        M = 2
        C = 3

    type: ActionType
    x: int
    y: int
    time: datetime
    color: str | None = field(repr=False)

    def __init__(
        self,
        action_type: ActionType | str,
        x: int,
        y: int,
        action_time: datetime | int,
        color: str | None = None,
    ) -> None:
        if not isinstance(action_type, self.ActionType):
            if action_type not in self.ActionType.__members__:
                raise InputError(f"{action_type!r} is not a type of action; use F, M or C")
            action_type = self.ActionType[action_type]
        if color and action_type is not self.ActionType.F:
            raise InputError(f"only a fill has a colour; leave out the {color!r}")
        time = in_utc(action_time)
        self.__dict__.update(type=action_type, x=index(x), y=index(y), time=time, color=color)

    @classmethod
    def from_string(cls, s: str) -> "NonogramAction":
        """Read one action, such as ``F-5-3-1586485456389``."""
        if not (match := ACTION.fullmatch(required_text(s).strip())):
            raise InputError(
                f"{shown(s)} is not an action; write TYPE-X-Y-TIME, such as F-5-3-1586485456389"
            )
        return cls(match[1], int(match[2]), int(match[3]), int(match[4]), match[5])

    @classmethod
    def from_strings(cls, s: str) -> list["NonogramAction"]:
        """Read a log: actions with commas or line ends between them."""
        actions: list[NonogramAction] = []
        for item in re.finditer(r"[^,\s][^,\n]*", required_text(s)):
            try:
                actions.append(cls.from_string(item[0]))
            except InputError as error:
                raise InputError(
                    f"action {len(actions) + 1}, at {_place(s, item.start())}: {error}"
                ) from None
        return actions

    def __str__(self) -> str:
        plain = f"{self.type.name}-{self.x}-{self.y}-{(self.time - EPOCH) // MILLISECOND}"
        return f"{plain}-{self.color}" if self.color else plain


def in_utc(time: datetime | int) -> datetime:
    """A time that has a zone, or a number of milliseconds since 1970, as a time in UTC."""
    try:
        if not isinstance(time, datetime):
            return EPOCH + index(time) * MILLISECOND
        if time.utcoffset() is None:
            raise InputError(f"the time {time.isoformat()} has no zone; add one, such as +00:00")
        return time.astimezone(UTC)
    except OverflowError:
        raise InputError(f"the time {time} is out of range; give milliseconds since 1970") from None


def _place(text: str, offset: int) -> str:
    line = text.count("\n", 0, offset) + 1
    character = offset - text.rfind("\n", 0, offset)
    return f"line {line}, character {character}"
