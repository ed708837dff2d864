"""Lines of text, who may see each one, and the one function that decides."""

from collections.abc import Iterable
from enum import STRICT, IntFlag

from msgspec import Struct


class Audience(IntFlag, boundary=STRICT):
    OTHERS = 1
    OWNER = 2
    DMS = 4

    def __and__(self, other: int) -> "Audience":
        """Return those in both audiences. A cast does this for every line, and the standard way is far slower."""
        return _EVERY[int.__and__(self, other)]


_EVERY = tuple(map(Audience, range(8)))
OTHERS, OWNER, DMS = Audience
NOBODY = Audience(0)
ALL = OTHERS | OWNER | DMS
INNER = OWNER | DMS
PLAYERS = OTHERS | OWNER


class Line(Struct, array_like=True, omit_defaults=True):
    """Plain text, with commands in backticks. One with a `value` is a row of a sum.

    OWNER means the owner of `caster`, or else of the caster whom the whole post is about.
    """

    text: str
    to: Audience = ALL
    value: str = ""
    caster: int = 0
    lead: int = 0  # How many characters stand out, at the start. If all do, it is a heading.
    tail: int = 0  # How many stand out at the end.
    link: str = ""  # A post's address, which the lead opens. It is never stored.


GAP = Line("")  # Sets blocks apart. Gaps with nothing between them show as one.


def led(lead: str, rest: str = "", to: Audience = ALL, caster: int = 0) -> Line:
    return Line(lead + rest, to, "", caster, len(lead))


class Viewer(Struct, frozen=True):
    dm: bool = False
    casters: frozenset[int] = frozenset()

    def role(self, caster: int) -> Audience:
        return DMS if self.dm else OWNER if caster in self.casters else OTHERS


def own_key(user: int) -> int:
    """Among a viewer's casters, it stands for the person themselves."""
    return -user


PUBLIC = Viewer()
A_DM = Viewer(dm=True)


def visible(lines: Iterable[Line], viewer: Viewer, caster: int = 0) -> list[Line]:
    """Return the lines that this viewer may see. Every view of a campaign goes through here."""
    return [line for line in lines if line.to == ALL or line.to & viewer.role(line.caster or caster)]


def narrowed(lines: Iterable[Line | str], to: Audience, caster: int = 0) -> list[Line]:
    """Return the lines, for no wider an audience than `to`. Empty ones are dropped."""
    return [
        Line(line, to, "", caster)
        if isinstance(line, str)
        else Line(line.text, line.to & to, line.value, line.caster or caster, line.lead, line.tail, line.link)
        for line in lines
        if line
    ]
