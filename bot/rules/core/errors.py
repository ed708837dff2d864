"""The ways in which a command ends without changing anything."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Bad input or a rule that forbids it. The text is shown privately and names the fix."""


class Choice(Refusal):
    """A refusal that offers cast lines to go on with, each under a button's label."""

    def __init__(self, text: str, lines: dict[str, str]) -> None:
        super().__init__(text)
        self.lines = lines


class Amendable(Refusal):
    """A refusal of a cast that offers a modifier to add, under each button's label. "" drops all modifiers."""

    def __init__(self, text: str, modifiers: dict[str, str]) -> None:
        super().__init__(text)
        self.modifiers = modifiers


@contextmanager
def in_row(number: int) -> Iterator[None]:
    """Make a refusal name the row of the file that caused it."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"Row {number}: {refusal}") from None
