"""A character's own time. A timer pays out once, when it ends, so the size of the steps never matters."""

from bot.rules.core import clock, text
from bot.rules.model.sheet import Night, Sheet, Timer
from bot.rules.systems import SYSTEMS, healing
from bot.rules.systems.character import Character
from bot.rules.systems.span import FULL_SLEEP, Span, SpanKind

BACK_TO_SLEEP = 2 * clock.HOUR
MOST_SLEEPS = 8  # That one night remembers.
_NAMES: dict[str, str] = {
    "meditate": "meditation",
    "cogitate": "cogitation",
    **{kind: name for system in SYSTEMS.values() for kind, name in system.spec.work.items()},
}


def name(timer: Timer) -> str:
    """Return what the timer is called in posts."""
    return _NAMES.get(timer.kind, timer.kind)


def left(sheet: Sheet) -> int:
    """Return the minutes that the character's timer has to go, or 0 if they have none."""
    return sheet.timer.length - sheet.timer.done if sheet.timer else 0


def _advance_clock(sheet: Sheet, kind: SpanKind, minutes: int) -> None:
    sheet.elapsed += minutes
    if kind == "sleep" and minutes:
        sheet.night = sheet.night or Night()
        sheet.night.slept += minutes


def _note_sleep(sheet: Sheet, span: Span) -> list[str]:
    """Join a sleep to the broken one before it, and keep count of both."""
    length, ended = sheet.broken_sleep or (0, 0)
    resumed = length and span.minutes < FULL_SLEEP and sheet.elapsed - span.minutes - ended <= BACK_TO_SLEEP
    if resumed and not span.earlier:
        span.earlier = (length,)
    sheet.broken_sleep = None if span.whole or span.total >= FULL_SLEEP else (span.total, sheet.elapsed)
    if night := sheet.night:
        night.paid = [*(night.paid[:-1] if resumed else night.paid), span.total][-MOST_SLEEPS:]
    return (
        [f"With the broken sleep before it, that makes {clock.span(span.total)}."] if span.earlier == (length,) else []
    )


def _unveil(character: Character, night: Span) -> None:
    """Stop hiding the parts of the sheet that the night has made the same, whatever was cast in secret."""
    sheet = character.sheet
    since_the_cast = not night.earlier or (sheet.night is not None and sheet.night.slept >= night.total)
    refilled = since_the_cast and all(system.refills(night) for system in character.systems)
    sheet.veiled = tuple(part for part in sheet.veiled if part == "items" or (part == "magic" and not refilled))


def _credit(character: Character, span: Span, casting: str = "") -> list[str]:
    """Give what the span earns, once it is on the sheet's clock. One casting's work is waking time to the others."""
    sheet, notes = character.sheet, []
    joined = _note_sleep(sheet, span) if span.kind == "sleep" and span.minutes else []
    if sheet.veiled and span.kind in ("sleep", "rest") and span.total >= FULL_SLEEP:
        _unveil(character, span)
    if span.slept(FULL_SLEEP):
        character.body.items.recharge()
    for system in character.systems:
        notes += system.advance(span if casting in ("", system.key) else Span("awake", span.minutes))
    character.normalize()
    return notes + joined


def spend(character: Character, span: Span) -> list[str]:
    """Pass time in one way, with no timer running."""
    _advance_clock(character.sheet, span.kind, span.minutes)
    return _credit(character, span) if span.minutes else []


def _run_timer(character: Character, minutes: int, notes: list[str]) -> int:
    """Give the timer as much of the time as it needs, and return the rest."""
    sheet = character.sheet
    used = min(minutes, left(sheet))
    if timer := sheet.timer:
        timer.done += used
        _advance_clock(sheet, timer.kind, used)
        if timer.done == timer.length:
            sheet.timer = None
            notes.append(f"Finished {clock.span(timer.length)} of {name(timer)}.")
            notes += _credit(character, Span(timer.kind, timer.length), timer.casting)
        character.normalize()
    return minutes - used


def _heal(character: Character, minutes: int) -> list[str]:
    return healing.recover(character.body.hp, minutes, character.house, character.dice) if minutes else []


def pass_time(character: Character, minutes: int, *, ordinary: bool = False, heals: bool = True) -> list[str]:
    """Pass the character's time, and return what came of it. The timer runs first.

    Each whole day of `ordinary` life ends in a night's sleep. Time that `heals` counts toward the `healing` rule.
    """
    notes: list[str] = []
    days, spare = divmod(minutes, clock.DAY) if ordinary else (0, minutes)
    for _ in range(days):
        free = _run_timer(character, clock.DAY, notes)
        notes += spend(character, Span("day", max(0, free - FULL_SLEEP)))
        notes += spend(character, Span("sleep", min(free, FULL_SLEEP)))
    awake = _run_timer(character, spare, notes)
    notes += spend(character, Span("awake", awake))
    return text.first_few(dict.fromkeys(notes)) + _heal(character, minutes if heals else 0)


def finish(character: Character) -> list[str]:
    """Pass the time that the character's timer still needs."""
    return pass_time(character, left(character.sheet))


def promise(character: Character) -> str:
    """Return the magic that they would have if the timer ran to its end."""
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
    when = (
        f"after {clock.span(timer.done)} of {clock.span(timer.length)}" if timer.done else "before any time has passed"
    )
    return [
        f"That ends their {name(timer)} {when}.",
        *notes,
        f"Finishing would have given {promised}" if promised != character.summary() else "",
    ]


def break_off(character: Character) -> list[str]:
    """End the timer and the night of a character who casts a spell."""
    notes = cut_short(character)
    character.sheet.night = None
    return notes


def sleep_the_night(character: Character, minutes: int, *, whole: bool) -> list[str]:
    """Give the character the DM's rest. Their own sleep since their last cast counts toward it, and is paid once."""
    sheet = character.sheet
    if not whole and sheet.timer and sheet.timer.kind == "sleep":
        needed = max(0, minutes - (sheet.night.slept if sheet.night else 0))
        notes = pass_time(character, min(needed, left(sheet))) + cut_short(character)
    else:
        notes = finish(character)
    night = sheet.night or Night()
    if night.slept:
        notes.append(f"{clock.span(min(minutes, night.slept))} of it was their own sleep.")
    more = max(0, minutes - night.slept)
    return notes + spend(character, Span("sleep", more, whole, tuple(night.paid))) + _heal(character, more)
