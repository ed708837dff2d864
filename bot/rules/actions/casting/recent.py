"""What a character has lately cast and rolled. It is read from the log, so there is nothing to set up or to keep."""

import re
from contextlib import suppress
from itertools import groupby

from msgspec import Struct, msgpack

from bot.rules.actions.casting import planning, rewriting
from bot.rules.core import text
from bot.rules.core.dice import Rolled, Sum
from bot.rules.core.errors import Refusal, unless_refused
from bot.rules.model.audience import ALL, DMS, OTHERS, OWNER, Audience
from bot.rules.model.sheet import Sheet
from bot.rules.reading.rollline import Roll, RollLine
from bot.rules.session import access
from bot.rules.session.session import Session
from bot.rules.systems.character import Character

AGAIN = "again"
MOST_CASTS, MOST_ROLLS = 5, 5  # Different lines that are offered.
LATELY = 60  # Of a character's entries, those whose lines are offered.
REMEMBERED = 2_000  # Of a character's entries, those that `again` and a roll's label are looked for in.
MOST_OLDER = 200  # Of the casts or the rolls among those.
KINDS = "cast", "roll"

_AGAIN = re.compile(rf"\W?{AGAIN}\b", re.IGNORECASE)


class Typed(Struct):
    """The part of an entry that it takes to repeat it."""

    kind: str
    actor: int
    line: str = ""
    typed_to: Audience = ALL
    rolls: list[Rolled] = []


class RecentCast(Struct):
    line: str
    target: str
    hint: str  # What it costs now, or nothing if it cannot be cast now.


_read = msgpack.Decoder(Typed).decode


def _role(session: Session, sheet: Sheet | None) -> Audience:
    """Return the asker's part, even in a post, where a secret of their own is refused and not passed over."""
    return DMS if session.is_dm else OWNER if sheet is None or sheet.owner == session.who.user else OTHERS


async def _newest(session: Session, sheet: Sheet | None, kind: str, *, far: bool = False) -> list[Typed]:
    """Return the casts or rolls whose lines the asker may see, newest first. With no character, they are the asker's.

    Those of late are read together, and kept until the campaign changes. With `far`, older ones are read too.
    """
    caster, memo, history = sheet.id if sheet else 0, session.draft.base.memo, session.history
    if far:
        found = list(map(_read, await history.newest_of(caster, [kind], MOST_OLDER, REMEMBERED)))
    else:
        if ("recent", caster) not in memo:
            memo["recent", caster] = list(map(_read, await history.newest_of(caster, KINDS, LATELY, LATELY)))
        found = memo["recent", caster]
    role, user = _role(session, sheet), session.who.user
    own = (each for each in found if each.kind == kind and (sheet or each.actor == user))
    return [each for each in own if each.line and each.typed_to & role]


async def _lately(session: Session, sheet: Sheet | None, kind: str) -> list[str]:
    return list({each.line.lower(): each.line for each in await _newest(session, sheet, kind)}.values())


async def casts(session: Session, character: Character) -> list[RecentCast]:
    """Return the character's latest different cast lines, newest first, as they would be repeated."""
    sheet, found = character.sheet, dict[str, RecentCast]()
    memo, key = session.draft.base.memo, ("recent casts", sheet.id, _role(session, sheet), sheet.elapsed)
    if key not in memo:
        for line in (await _lately(session, sheet, "cast"))[: 2 * MOST_CASTS]:
            with suppress(Refusal):
                system, typed = planning.read(session, character, line)
                request = rewriting.repeatable(system, typed)
                again = rewriting.written(session, character, system, request, line if request == typed else "")
                if again.lower() not in found:
                    cast = found[again.lower()] = RecentCast(again, request.target, "")
                    cast.hint = planning.hint(system, request, planning.planned(session, system, request))
            if len(found) == MOST_CASTS:
                break
        memo[key] = list(found.values())
    return list(memo[key])


async def rolls(session: Session, sheet: Sheet | None) -> list[str]:
    """Return the latest different roll lines, newest first. A secret roll's line says that it is secret."""
    return (await _lately(session, sheet, "roll"))[:MOST_ROLLS]


async def cast_line(session: Session, sheet: Sheet, line: str) -> str:
    """Return the line as it was typed, or for `again`, the character's last one."""
    if not (again := _AGAIN.match(line)):
        return line
    if not text.key(line[again.end() :]):
        return await _last_cast(session, sheet)
    if not unless_refused(planning.read, session, access.read_unguarded(session, sheet), line):
        raise Refusal("`again` stands alone. To change the target or the modifiers first, use `/odds again`.")
    return line  # A spell's name begins so.


async def _last_cast(session: Session, sheet: Sheet) -> str:
    """Return the character's last cast line, as it is to be repeated."""
    found = await _newest(session, sheet, "cast") or await _newest(session, sheet, "cast", far=True)
    if not found:
        raise Refusal(f"I have no cast of {sheet.name}'s to repeat. Name the spell, or choose one in `/status`.")
    if session.who.aloud and found[0].typed_to != ALL:
        raise Refusal("That cast needs a private reply, and I cannot give one to a mention. Use `/cast again`.")
    character = access.read_unguarded(session, sheet)
    system, request = planning.read(session, character, found[0].line)
    return rewriting.written(session, character, system, rewriting.repeatable(system, request))


async def labelled(session: Session, sheet: Sheet | None, label: str) -> RollLine | None:
    """Return the newest roll that had this label, to be rolled again."""
    for far in False, True:
        for entry in await _newest(session, sheet, "roll", far=far):
            if alike := [(each.dice, each.label) for each in entry.rolls if text.key(each.label) == text.key(label)]:
                again = [Roll(Sum.as_written(dice), name, len(list(run))) for (dice, name), run in groupby(alike)]
                return RollLine(again, "open" if entry.typed_to == ALL else "secret")
    return None
