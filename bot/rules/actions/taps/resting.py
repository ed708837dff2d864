"""The Rest menu: each rest or piece of work that would do something for a character, with what it gives."""

from collections.abc import Iterator, Mapping

from bot.rules.actions.taps import deciding, trials, typed, working
from bot.rules.actions.time import resting
from bot.rules.core import clock, limits
from bot.rules.core.errors import Refusal
from bot.rules.model.entries import Button
from bot.rules.model.sheet import Rest, Sheet
from bot.rules.session import access, answers, controls
from bot.rules.session.session import Session
from bot.rules.systems.character import Character
from bot.rules.systems.houserules import RESTS
from bot.rules.systems.span import FULL_SLEEP
from bot.rules.views import sheets
from bot.rules.views.cards import Card, Field, Option, Reply, without_bars

PASS = "Pass the time"

_LENGTH = [Field("time", "How long", "3h or 2 days", limits.LABEL.most, required=True)]


def may_pass_time(session: Session) -> bool:
    return session.is_dm or session.options["timers"] == "players"


def _timer_id(sheet: Sheet) -> str:
    return str(sheet.timer.entry) if sheet.timer else ""


def timer_button(session: Session, sheet: Sheet, label: str, act: str, then: str = "", *, main: bool = False) -> Button:
    """Make a button that acts on the timer that is running now, and on no later one."""
    return controls.button(session, label, act, sheet.id, then, _timer_id(sheet), main=main)


def buttons(session: Session, sheet: Sheet) -> list[Button]:
    """Return Rest, or while a timer runs, Pass the time and Wake."""
    if not sheet.timer:
        return [controls.button(session, "Rest", "rests", sheet.id)]
    waking = timer_button(session, sheet, "Wake", "wake")
    return [timer_button(session, sheet, PASS, "wait", main=True), waking] if may_pass_time(session) else [waking]


def _state(character: Character) -> str:
    return without_bars(" · ".join(filter(None, sheets.remaining(character))))


def _rests(session: Session, character: Character) -> Iterator[Option]:
    """Return a night's sleep, which anyone may take, and each other rest that would change something."""
    now = _state(character)
    for kind in dict.fromkeys(("sleep", *RESTS)):
        for asked in (None, FULL_SLEEP) if kind == "sleep" else (None,):
            if found := trials.after_rest(session, character, kind, asked):
                after, time = _state(found[0]), clock.span(found[1])
                if after != now or kind == "sleep" or (kind == "study" and _is_study_due(character)):
                    gives = f"Then: {after}" if after != now else "Nothing is missing now"
                    label = f"{kind.title()} for {time}"
                    yield controls.option(session, label, "rest", character.sheet.id, "", kind, time, hint=gives)


def _is_study_due(character: Character) -> bool:
    studied = (system.last_study() for system in character.systems)
    return any(last is not None and character.sheet.elapsed - last >= clock.DAY for last in studied)


def show(session: Session, sheet: Sheet) -> Card:
    character = access.read_unguarded(session, sheet)
    lines, menus = [*character.magic(), sheets.timer(character)], []
    if not character.sheet.timer:
        options = [
            *_rests(session, character),
            *deciding.options(session, character),
            *working.options(session, character),
        ]
        options.append(controls.option(session, "Another length of sleep", "rest-form", sheet.id))
        menus = controls.menu(session, "Choose a rest or some work", controls.any_command(0), options)
    timed = buttons(session, character.sheet) if character.sheet.timer else []
    card = answers.show(session, f"Rest and work · {sheet.name}", lines, [*timed, controls.back(session, sheet)])
    card.menus = menus
    return card


def rest(session: Session, sheet: Sheet, kind: str, time: str) -> None:
    chosen: Rest | None = next((each for each in RESTS if each == kind != "sleep"), None)
    session.typed = typed.command(session, sheet, "/rest", {"time": time, "kind": chosen})
    resting.rest(session, time, chosen, typed.exact_name(sheet))


def ask_length(session: Session, sheet: Sheet) -> Reply:
    return Reply(form=controls.form(session, f"{sheet.name} sleeps", ("sleep", sheet.id, ""), _LENGTH, "/rest"))


def sleep(session: Session, sheet: Sheet, *, filled: Mapping[str, str]) -> None:
    if "time" not in filled:
        raise Refusal("Say how long, like `3h`.")
    rest(session, sheet, "sleep", filled["time"])


def wait(session: Session, sheet: Sheet, timer: str) -> None:
    """Pass the time. If that has been done from another post, only the screen is brought up to date."""
    if sheet.timer and _timer_id(sheet) == timer:
        session.typed = typed.command(session, sheet, "/wait", {})
        resting.wait(session, typed.exact_name(sheet))


def wake(session: Session, sheet: Sheet, timer: str) -> None:
    if sheet.timer and _timer_id(sheet) == timer:
        session.typed = typed.command(session, sheet, "/wake", {})
        resting.wake(session, typed.exact_name(sheet))
