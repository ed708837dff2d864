"""A caster's own time. A timer pays out once, when it ends, so the size of the steps never matters."""

from copy import deepcopy

from bot.rules.core import clock
from bot.rules.model.sheet import Timer
from bot.rules.systems.base import FULL_SLEEP, AnyMagic, Span

BACK_TO_SLEEP = 2 * clock.HOUR
_RESTS = {"meditate": "meditation", "cogitate": "cogitation"}


def name(magic: AnyMagic, timer: Timer) -> str:
    return magic.timers.get(timer.kind) or _RESTS.get(timer.kind, timer.kind)


def left(magic: AnyMagic) -> int:
    timer = magic.sheet.timer
    return timer.length - timer.done if timer else 0


def _credit(magic: AnyMagic, kind: str, minutes: int, *, whole: bool = True) -> list[str]:
    """Pay for time that has already been added to the sheet."""
    sheet, span = magic.sheet, Span(kind, minutes, whole)
    if kind == "sleep" and minutes:
        length, ended = sheet.broken_sleep or (0, 0)
        if minutes < FULL_SLEEP and sheet.elapsed - minutes - ended <= BACK_TO_SLEEP:
            span.earlier = length
        sheet.broken_sleep = None if whole or span.total >= FULL_SLEEP else (span.total, sheet.elapsed)
    if kind in ("sleep", "rest") and span.total >= FULL_SLEEP:
        sheet.veiled = False
    notes = magic.advance(span)
    magic.settle()
    if span.earlier:
        notes.append(f"With the broken sleep before it, that makes {clock.span(span.total)}.")
    return notes


def spend(magic: AnyMagic, kind: str, minutes: int, *, whole: bool = True) -> list[str]:
    """Pass time in one way, with no timer running."""
    magic.sheet.elapsed += minutes
    return _credit(magic, kind, minutes, whole=whole) if minutes else []


def _run_timer(magic: AnyMagic, minutes: int, notes: list[str]) -> int:
    """Give the timer as much of the time as it needs, and return the rest."""
    sheet, used = magic.sheet, min(minutes, left(magic))
    if timer := sheet.timer:
        timer.done += used
        sheet.elapsed += used
        if timer.done == timer.length:
            sheet.timer = None
            notes += [
                f"Finished {clock.span(timer.length)} of {name(magic, timer)}.",
                *_credit(magic, timer.kind, timer.length),
            ]
        magic.settle()
    return minutes - used


def pass_time(magic: AnyMagic, minutes: int, *, ordinary: bool = False) -> list[str]:
    """The timer runs first. Each whole day of `ordinary` life ends in a night's sleep."""
    notes: list[str] = []
    days, minutes = divmod(minutes, clock.DAY) if ordinary else (0, minutes)
    for _ in range(days):
        free = _run_timer(magic, clock.DAY, notes)
        spend(magic, "day", max(0, free - FULL_SLEEP))
        spend(magic, "sleep", min(free, FULL_SLEEP))
    spend(magic, "awake", _run_timer(magic, minutes, notes))
    return notes


def finish(magic: AnyMagic) -> list[str]:
    return pass_time(magic, left(magic))


def promise(magic: AnyMagic) -> str:
    """What the caster would have if the timer ran to its end."""
    twin = type(magic)(deepcopy(magic.sheet), magic.house)
    finish(twin)
    return twin.summary()


def cut_short(magic: AnyMagic) -> list[str]:
    """End the timer, if there is one, with credit for the time that has passed."""
    timer = magic.sheet.timer
    if timer is None:
        return []
    promised, magic.sheet.timer = promise(magic), None
    notes = _credit(magic, timer.kind, timer.done, whole=False)
    return [
        f"That ends their {name(magic, timer)} after {clock.span(timer.done)} of {clock.span(timer.length)}.",
        *notes,
        f"Finishing would have given {promised}" if promised != magic.summary() else "",
    ]
