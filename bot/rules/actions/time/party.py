"""The DM passes time for the party, rests it and heals it: each in one entry and one post."""

import asyncio
from collections.abc import Callable, Iterable

from bot.rules.actions.dm import modifiers
from bot.rules.core import clock, limits
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS, led, narrowed
from bot.rules.model.entries import Button
from bot.rules.model.rows import DATE, ONLY
from bot.rules.model.sheet import Sheet
from bot.rules.reading import durations
from bot.rules.session import access, history, journal, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import houserules, timers
from bot.rules.systems.character import Character
from bot.rules.views import rolls


def _company(session: Session, only: str | None, npcs: str | None, without: str | None = None) -> list[Sheet]:
    """The casters for whom time passes. NPCs are left out unless named."""
    left_out = {sheet.id for sheet in access.several(session, without)}
    chosen = (*(access.several(session, only) or session.party()), *access.several(session, npcs))
    return list({sheet.id: sheet for sheet in chosen if sheet.id not in left_out}.values())


def _set_date(session: Session, date: int) -> str:
    limits.DATE.check(date // clock.DAY + 1)
    if date < session.date():
        modifiers.turn_back(session, session.date() - date)
    session.draft.put(DATE, ONLY, date)
    return f"It is now {clock.date(date)}."


async def _party_post(
    session: Session,
    title: str,
    head: str,
    length: clock.Length,
    sheets: Iterable[Sheet],
    each: Callable[[Character], list[str]],
    quiet: bool,
) -> None:
    """Do `each` to every caster, and log it as one entry. `quiet` keeps the command from players: it names an NPC."""
    lines, wounded, unseen = narrowed([*rolls.rolled_time(length), head], ALL), [], True
    for sheet in sheets:
        character = access.edit(session, sheet)
        notes = " ".join(filter(None, each(character)))
        character.sheet.night = None
        await asyncio.sleep(0)  # Years of a large party's days take long enough to hold up other campaigns.
        lines += secrecy.about(
            session, character.sheet, [led(sheet.name, f": {character.summary()}"), notes and f"↳ {notes}"]
        )
        guard = secrecy.guard(session, character.sheet)
        if not sheet.npc:
            unseen = False
            if guard != ALL:
                lines.append(led(sheet.name, ": private", ALL & ~guard, sheet.id))
        if character.body.hp.missing:
            wounded += secrecy.about(session, character.sheet, [f"Wounded: {sheet.name}, {character.body.hp}"], "body")
    buttons = []
    if wounded:
        to = ALL if any(line.to == ALL for line in wounded) else DMS
        buttons.append(Button("Heal the wounded", f"heal:{session.draft.next_number}", to))
    entry = journal.post_entry(
        session, "dm", title, lines + wounded, to=DMS if unseen and not head else ALL, buttons=buttons
    )
    entry.wounded = [line.caster for line in wounded]
    if quiet:
        entry.typed_to = DMS
    journal.record(session, entry)


def _names_npc(session: Session, *lists: str | None) -> bool:
    return any(sheet.npc for typed in lists for sheet in access.several(session, typed))


async def pass_time(
    session: Session, *, by: str | None, awake: bool, to: str | None, caster: str | None, npcs: str | None
) -> None:
    access.need_dm(session)
    if to and not (by or caster or npcs):
        journal.log(
            session,
            "dm",
            "The date is set",
            [_set_date(session, clock.read_date(to, session.date())), "No time passed for any caster."],
        )
        return
    if to or not by:
        raise Refusal("Give `by:` to pass time, like `by:3h`, or `to:` alone to set the date, like `to:Day 3, 14:00`.")
    length = session.read_length(by)
    minutes = length.minutes
    ordinary = minutes >= clock.DAY and not awake
    head = "" if caster else _set_date(session, session.date() + minutes)
    if head and ordinary:
        head += " They slept and studied each day."

    def each(character: Character) -> list[str]:
        notes, timer = timers.pass_time(character, minutes, ordinary=ordinary), character.sheet.timer
        if timer:
            timer.started -= 60 * minutes  # Under `timers: real`, that much less of the wait is left.
            notes.append(f"{clock.span(timers.left(character.sheet))} of {timers.name(timer)} to go.")
        return notes

    sheets = _company(session, caster, npcs)
    await _party_post(
        session, f"Time passes · {clock.span(minutes)}", head, length, sheets, each, _names_npc(session, caster, npcs)
    )


def _is_openly_busy(session: Session, sheet: Sheet) -> bool:
    """The night begins when such timers end. A private one must not show in the date."""
    return sheet.timer is not None and sheet.timer.kind != "sleep" and secrecy.guard(session, sheet, "body") == ALL


async def rest(
    session: Session, *, time: str, without: str | None, interrupted: bool, caster: str | None, npcs: str | None
) -> None:
    access.need_dm(session)
    length = session.read_length(time)
    if durations.rest_kind(length, None, houserules.RESTS) not in (None, "sleep", "rest"):
        raise Refusal("The party's rest is sleep. For another kind, each uses `/rest`.")
    minutes, sheets = length.minutes, _company(session, caster, npcs, without)
    awake = {sheet.id: sheet for sheet in access.several(session, without) if not sheet.npc and not caster}
    before = max(
        (timers.left(sheet) for sheet in sheets if _is_openly_busy(session, sheet)),
        default=0,
    )
    head = "" if caster else _set_date(session, session.date() + before + minutes)

    def each(character: Character) -> list[str]:
        if character.sheet.id in awake:
            return [*timers.pass_time(character, minutes), "Did not sleep."]
        return timers.sleep_the_night(character, minutes, whole=not interrupted)

    title = f"{'Interrupted sleep' if interrupted else 'Sleep'} · {clock.span(minutes)}"
    await _party_post(
        session, title, head, length, [*sheets, *awake.values()], each, _names_npc(session, caster, npcs, without)
    )


def _heal(session: Session, sheets: list[Sheet], by: int | None, rest_entry: int = 0) -> None:
    lines = []
    for sheet in filter(lambda sheet: sheet.wounds and sheet.max_hp, sheets):
        hp = access.edit(session, sheet).body.hp
        before = hp.left
        hp.change(by or sheet.wounds)
        lines += secrecy.about(session, sheet, [f"{sheet.name}: {before} → {hp}"], "body")
    if not lines:
        raise Refusal("None of them is wounded. `/party` shows everyone's HP.")
    entry = journal.post_entry(
        session, "heal", "The wounded heal", lines, to=DMS if all(sheet.npc for sheet in sheets) else ALL
    )
    entry.target = rest_entry
    if any(sheet.npc for sheet in sheets):
        entry.typed_to = DMS
    journal.record(session, entry)


def heal(session: Session, by: int | None, caster: str | None) -> None:
    access.need_dm(session)
    _heal(session, _company(session, caster, None), by)


async def heal_by_button(session: Session, number: int) -> None:
    access.need_dm(session)
    entry, logged = await history.fetch(session, number)
    if logged.undone or not entry.wounded or await history.standing(session, number, "heal"):
        raise Refusal("That button has been used, or its rest undone. Use `/dm heal`.")
    _heal(session, list(filter(None, map(session.sheet, entry.wounded))), None, number)
