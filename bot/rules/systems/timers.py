"""A character's own time. A timer pays out once, when it ends, so the size of the steps never matters."""

from bot.rules.core import clock
from bot.rules.model.sheet import Sheet, Timer
from bot.rules.systems import SYSTEMS
from bot.rules.systems.character import Character
from bot.rules.systems.span import FULL_SLEEP, Span, SpanKind

BACK_TO_SLEEP = 2 * clock.HOUR
_NAMES: dict[str, str] = {
    "meditate": "meditation",
    "cogitate": "cogitation",
    **{kind: name for system in SYSTEMS.values() for kind, name in system.spec.work.items()},
}


def name(timer: Timer) -> str:
    return _NAMES.get(timer.kind, timer.kind)


def left(sheet: Sheet) -> int:
    return sheet.timer.length - sheet.timer.done if sheet.timer else 0


def _credit(character: Character, span: Span, casting: str = "") -> list[str]:
    """Pay for time that has already been added to the sheet. One casting's work is waking time to the others."""
    sheet, notes = character.sheet, []
    if span.kind == "sleep" and span.minutes:
        length, ended = sheet.broken_sleep or (0, 0)
        if length and span.minutes < FULL_SLEEP and sheet.elapsed - span.minutes - ended <= BACK_TO_SLEEP:
            span.earlier = (length,)
        sheet.broken_sleep = None if span.whole or span.total >= FULL_SLEEP else (span.total, sheet.elapsed)
    if span.kind in ("sleep", "rest") and span.total >= FULL_SLEEP:
        sheet.veiled = False
    for system in character.systems:
        notes += system.advance(span if casting in ("", system.key) else Span("awake", span.minutes))
    character.settle()
    if span.earlier:
        notes.append(f"With the broken sleep before it, that makes {clock.span(span.total)}.")
    return notes


def spend(character: Character, kind: SpanKind, minutes: int, *, whole: bool = True) -> list[str]:
    """Pass time in one way, with no timer running."""
    character.sheet.elapsed += minutes
    return _credit(character, Span(kind, minutes, whole)) if minutes else []


def _run_timer(character: Character, minutes: int, notes: list[str]) -> int:
    """Give the timer as much of the time as it needs, and return the rest."""
    sheet = character.sheet
    used = min(minutes, left(sheet))
    if timer := sheet.timer:
        timer.done += used
        sheet.elapsed += used
        if timer.done == timer.length:
            sheet.timer = None
            notes.append(f"Finished {clock.span(timer.length)} of {name(timer)}.")
            notes += _credit(character, Span(timer.kind, timer.length), timer.casting)
        character.settle()
    return minutes - used


def pass_time(character: Character, minutes: int, *, ordinary: bool = False) -> list[str]:
    """The timer runs first. Each whole day of `ordinary` life ends in a night's sleep."""
    notes: list[str] = []
    days, minutes = divmod(minutes, clock.DAY) if ordinary else (0, minutes)
    for _ in range(days):
        free = _run_timer(character, clock.DAY, notes)
        spend(character, "day", max(0, free - FULL_SLEEP))
        spend(character, "sleep", min(free, FULL_SLEEP))
    spend(character, "awake", _run_timer(character, minutes, notes))
    return notes


def finish(character: Character) -> list[str]:
    return pass_time(character, left(character.sheet))


def promise(character: Character) -> str:
    """What they would have if the timer ran to its end."""
    twin = Character(character.sheet.scratch(), character.house)
    finish(twin)
    return twin.summary()


def cut_short(character: Character) -> list[str]:
    """End the timer, if there is one, with credit for the time that has passed."""
    timer = character.sheet.timer
    if timer is None:
        return []
    promised, character.sheet.timer = promise(character), None
    notes = _credit(character, Span(timer.kind, timer.done, whole=False), timer.casting)
    return [
        f"That ends their {name(timer)} after {clock.span(timer.done)} of {clock.span(timer.length)}.",
        *notes,
        f"Finishing would have given {promised}" if promised != character.summary() else "",
    ]
