"""Changing a cast line. A new line is used only if it reads back as the request that it was written from."""

from collections.abc import Collection

from msgspec import structs

from bot.rules.actions.casting import planning
from bot.rules.core import limits
from bot.rules.core.errors import Refusal, unless_refused
from bot.rules.reading import linewriter
from bot.rules.reading.request import Request
from bot.rules.session.session import Session
from bot.rules.systems.base import AnySystem
from bot.rules.systems.character import Character


def written(session: Session, character: Character, system: AnySystem, request: Request, read_from: str = "") -> str:
    """Return the request as a cast line, or refuse it if no line says just that.

    `read_from` is a line that is known to say it, and so need not be read again.
    """
    for line in linewriter.lines(request, planning.words_of(system)):
        limits.LINE.check(len(line))
        spell = len(request.spell.name)
        if line[:spell].lower() == read_from[:spell].lower() and line[spell:] == read_from[spell:]:
            return line
        found = unless_refused(planning.read, session, character, line)
        if found and linewriter.meaning(found[1]) == linewriter.meaning(request):
            return line
    raise Refusal("I cannot put that into one cast line. Type the whole line after `/cast`.")


def without(request: Request, words: Collection[str]) -> Request:
    """Return a copy of the request that lacks these amounts, numbers and flags."""
    numbers = {word: number for word, number in request.numbers.items() if word not in words}
    return structs.replace(request, numbers=numbers, flags=request.flags.difference(words))


def repeatable(system: AnySystem, request: Request) -> Request:
    """Return the request without what was true of one cast only: its note, `confirm`, `hurt` and the like."""
    fleeting = [word for word, form in planning.words_of(system).items() if form.fleeting]
    return structs.replace(without(request, fleeting), note="", guessed="")
