"""The ways in which a command ends without changing anything."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Refusal(Exception):
    """Bad input or a rule that forbids it. The text is shown privately and names the fix."""


class Lacking(Refusal):
    """A refusal for want of something that rest or work can bring. Its advice is left out once that has begun."""

    def __init__(self, fact: str, advice: str) -> None:
        super().__init__(f"{fact} {advice}")
        self.fact = fact


class NoCharacter(Refusal):
    """A refusal of somebody who has yet to make a character."""


class MissingScores(Refusal):
    """A refusal of a sheet that lacks these scores."""

    def __init__(self, text: str, scores: list[str]) -> None:
        super().__init__(text)
        self.scores = scores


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


def unless_refused(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T | None:
    try:
        return work(*args, **kwargs)
    except Refusal:
        return None
