"""The DM passes time for the party, rests it and heals it: each in one entry and one post."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from bot.rules.actions.dm import modifiercommands
from bot.rules.core import clock, limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS, Line, led
from bot.rules.model.entries import Button
from bot.rules.model.rows import CASTERS, DATE, ONLY
from bot.rules.model.sheet import Sheet
from bot.rules.reading import durations
from bot.rules.session import access, clocks, consequences, history, journal, secrecy
from bot.rules.session.answers import MY_CHARACTER
from bot.rules.session.session import Session
from bot.rules.systems import houserules, timers
from bot.rules.systems.character import Character
from bot.rules.views import rolls
from bot.rules.views import sheets as sheetviews
from bot.store import chunks


def _company(session: Session, only: str | None, npcs: str | None, without: str | None = None) -> list[Sheet]:
    """Return the characters for whom time passes. NPCs are left out unless named."""
    left_out = {sheet.id for sheet in access.several(session, without)}
    chosen = (*(access.several(session, only) or session.party()), *access.several(session, npcs))
    return list({sheet.id: sheet for sheet in chosen if sheet.id not in left_out}.values())


def set_date(session: Session, date: int) -> str:
    """Set the campaign's date, and return the sentence that announces it."""
    limits.DATE.check(date // clock.DAY + 1)
    if date < session.date():
        modifiercommands.turn_back(session, session.date() - date)
    session.draft.put(DATE, ONLY, date)
    return f"It is now {clock.date(date)}."


def live(character: Character, minutes: int, *, ordinary: bool = False, heals: bool = False) -> list[str]:
    """Pass the DM's time for one character. By default it is a fight or a watch, in which wounds do not heal."""
    notes = timers.pass_time(character, minutes, ordinary=ordinary, heals=heals)
    if timer := character.sheet.timer:
        timer.started -= 60 * minutes  # Under `timers: real`, that much less of the wait is left.
    return notes


async def changes(session: Session, sheets: Iterable[Sheet], each: Callable[[Character], list[str]]) -> list[Line]:
    """Do `each` to every character, and tell what it changed. Even whether it did is private where their magic is."""
    lines = []
    async for sheet in chunks.paced(sheets):  # Years of a large party's days would hold up other campaigns.
        character = access.edit(session, sheet)
        before = sheetviews.remaining(character)
        notes = " ".join(filter(None, each(character)))
        now = " · ".join(part for part in sheetviews.remaining(character) if part and part not in before)
        if now or notes:
            told: list[Line | str] = [led(sheet.name, f": {now or notes}"), now and notes and f"↳ {notes}"]
            lines += secrecy.about(session, character.sheet, told)
    return lines


class Passing(Struct):
    """Time that the DM passes."""

    title: str
    length: clock.Length
    sheets: list[Sheet]
    seconds: int
    for_all: bool  # The date moves on.
    heals: bool  # It is long enough for the DM to be offered the Heal button.
    remark: str = ""


def _wounded(session: Session, sheets: Iterable[Sheet]) -> list[Line]:
    lines = []
    for sheet in filter(None, (session.sheet(each.id) for each in sheets)):
        if sheet.wounds and (hp := Character(sheet, session.house).body.hp).missing and not hp.is_dead:
            lines += secrecy.about(session, sheet, [f"Wounded: {sheet.name}, {hp}"], "body")
    return lines


async def _pass(session: Session, passing: Passing, each: Callable[[Character], list[str]]) -> None:
    """Do `each` to every character, and log it as one entry."""
    players = [sheet for sheet in passing.sheets if not sheet.npc]
    if passing.for_all:
        date = session.date() + clocks.whole_minutes(session.draft, passing.seconds)
        head = f"{set_date(session, date)} {passing.remark}".strip()
    else:
        head = f"Only for {text.some([sheet.name for sheet in players or passing.sheets])}."
    lines = await changes(session, passing.sheets, each)
    for sheet in passing.sheets:
        session.draft.edit(CASTERS, str(sheet.id)).night = None
    wounded, buttons = _wounded(session, passing.sheets) if passing.heals else [], []
    if wounded:
        to = ALL if any(line.to == ALL for line in wounded) else DMS
        buttons.append(Button("Heal the wounded fully", f"heal:{session.draft.next_number}", to))
    buttons.append(MY_CHARACTER)
    to = ALL if players or passing.for_all else DMS
    entry = journal.post_entry(
        session,
        "dm",
        passing.title,
        [*lines, *wounded],
        to=to,
        buttons=buttons,
        for_everyone=[*rolls.rolled_time(passing.length), head],
    )
    entry.wounded = [line.caster for line in wounded]
    entry.touched = [sheet.id for sheet in (players if to == ALL else passing.sheets)]
    if passing.for_all:
        consequences.pass_for_all(session, entry, passing.seconds)
    else:
        consequences.pass_for_some(
            session, entry, [session.sheet(each.id) or each for each in passing.sheets], passing.seconds
        )
    await chunks.over_rows(session.draft.count_open(), journal.record, session, entry)


async def pass_time(
    session: Session, *, by: str | None, awake: bool, to: str | None, caster: str | None, npcs: str | None
) -> None:
    """Pass time `by` a length, for everyone or for those in `caster`, or only set the date `to` another."""
    access.need_dm(session)
    if to and not (by or caster or npcs):
        now = set_date(session, clock.read_date(to, session.date()))
        journal.log(session, "dm", "The date is set", [now, "No time passed for any character."])
        return
    if to or not by:
        raise Refusal("Give `by:` to pass time, like `by:3h`, or `to:` alone to set the date, like `to:Day 3, 14:00`.")
    length = session.read_length(by)
    is_days = length.seconds >= clock.SECONDS["day"]
    ordinary = is_days and not awake

    def each(character: Character) -> list[str]:
        minutes = clocks.whole_minutes(session.draft, length.seconds, character.sheet if caster else None)
        notes = live(character, minutes, ordinary=ordinary, heals=not awake)
        if timer := character.sheet.timer:
            notes.append(f"{clock.span(timers.left(character.sheet))} of {timers.name(timer)} to go.")
        return notes

    passing = Passing(
        f"Time passes · {clock.exact_span(length.seconds, houserules.round_seconds(session.house) * length.in_rounds)}",
        length,
        _company(session, caster, npcs),
        length.seconds,
        for_all=not caster,
        heals=is_days,
        remark="They slept and studied each day." if ordinary else "",
    )
    await _pass(session, passing, each)


def _is_openly_busy(session: Session, sheet: Sheet) -> bool:
    """Return whether the night must wait for their timer. A private timer must not show in the date."""
    return sheet.timer is not None and sheet.timer.kind != "sleep" and secrecy.guard(session, sheet, "body") == ALL


async def rest(
    session: Session, *, time: str, without: str | None, interrupted: bool, caster: str | None, npcs: str | None
) -> None:
    """Let the party finish their timers and then sleep, except those who stay awake."""
    access.need_dm(session)
    length = session.read_length(time)
    if durations.rest_kind(length, None, houserules.RESTS) not in (None, "sleep", "rest"):
        raise Refusal("`/dm rest` is only for sleep. For another kind of rest, each player uses `/rest`.")
    minutes, sheets = length.minutes, _company(session, caster, npcs, without)
    awake = {sheet.id: sheet for sheet in access.several(session, without) if not sheet.npc and not caster}
    before = max((timers.left(sheet) for sheet in sheets if _is_openly_busy(session, sheet)), default=0)

    def each(character: Character) -> list[str]:
        if character.sheet.id in awake:
            return [*live(character, minutes), "Did not sleep."]
        return timers.sleep_the_night(character, minutes, whole=not interrupted)

    passing = Passing(
        f"{'Interrupted sleep' if interrupted else 'Sleep'} · {clock.span(minutes)}",
        length,
        [*sheets, *awake.values()],
        clock.MINUTE_SECONDS * (before + minutes),
        for_all=not caster,
        heals=True,
    )
    await _pass(session, passing, each)


def _heal(session: Session, sheets: list[Sheet], by: int | None, rest_entry: int = 0) -> None:
    """Heal each of the living by this much, or else fully."""
    lines, dead = [], []
    for sheet in filter(lambda sheet: sheet.wounds and sheet.max_hp, sheets):
        if access.read_unguarded(session, sheet).body.hp.is_dead:
            dead.append(sheet)
            continue
        hp = access.edit(session, sheet).body.hp
        before = hp.left
        hp.change(by or sheet.wounds)
        lines += secrecy.about(session, sheet, [f"{sheet.name}: {before} → {hp}"], "body")
    if not lines and dead:
        raise Refusal(
            f"{dead[0].name} is dead, so healing does nothing. "
            f"To bring them back, use `/hp change:=1 caster:{dead[0].name}`."
        )
    if not lines:
        raise Refusal("None of them is wounded. `/party` shows everyone's HP.")
    touched = [line.caster for line in lines if line.to == ALL]
    for sheet in dead:
        lines += secrecy.about(session, sheet, [f"{sheet.name} is dead, and does not heal."], "body")
    entry = journal.post_entry(
        session, "heal", "The wounded heal", lines, to=DMS if all(sheet.npc for sheet in sheets) else ALL
    )
    entry.gist = 1 if len(lines) == 1 else 0
    entry.target, entry.touched = rest_entry, touched
    journal.record(session, entry)


def heal(session: Session, by: int | None, caster: str | None) -> None:
    access.need_dm(session)
    _heal(session, _company(session, caster, None), by)


async def heal_by_button(session: Session, number: int) -> None:
    """Fully heal those whom this rest's post listed as wounded."""
    access.need_dm(session)
    past = await history.fetch(session, number)
    if past.logged.undone or not past.entry.wounded or past.in_force("heal"):
        raise Refusal("That button has been used, or its rest was undone. Use `/dm heal`.")
    _heal(session, list(filter(None, map(session.sheet, past.entry.wounded))), None, number)
