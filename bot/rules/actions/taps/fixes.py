"""The buttons on a refusal. Each fix is first tried on a copy of the character, to be sure that it helps."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Concatenate, ParamSpec

from msgspec import structs

from bot.rules.actions.casting import cautions, planning
from bot.rules.actions.taps import resting, trials, working
from bot.rules.core import clock
from bot.rules.core.errors import Lacking, Refusal, unless_refused
from bot.rules.model.entries import Button
from bot.rules.model.sheet import Sheet
from bot.rules.service import Answer
from bot.rules.session import access, controls
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.systems.character import Character
from bot.rules.systems.span import FULL_SLEEP
from bot.rules.systems.task import LEARN
from bot.rules.views.cards import Card, note

P = ParamSpec("P")

SLEEPS = FULL_SLEEP, 2 * FULL_SLEEP, clock.DAY, 2 * clock.DAY, 7 * clock.DAY  # The shortest that is enough is offered.

_IN_THE_OPEN = "Everyone will see that work, and the names of its spells."


def _can_cast(session: Session, character: Character, line: str) -> bool:
    """Return whether the line would be cast as it stands, with some chance of working."""
    try:
        character.need_able()
        system, request = planning.read(session, character, line)
        return not cautions.sure_failure(system, planning.planned(session, system, request))
    except Refusal:
        return False


def _after_sleep(session: Session, character: Character, line: str, minutes: int) -> bool:
    rested = trials.after_rest(session, character, "sleep", minutes)
    return rested is not None and _can_cast(session, rested[0], line)


def _work(session: Session, character: Character, line: str, *, with_sleep: bool) -> Iterator[Button]:
    """Return a button for each task that would let the line be cast, perhaps after a night's sleep."""
    system, request = planning.read(session, character, line)
    for job in working.jobs(session, character, line):
        task, pick = job.task, job.task.adding(request.spell)
        if job.system is not system or not task.fix:
            continue
        if done := unless_refused(trials.with_task, session, system, task, pick):
            after = trials.after_timer(done[0])
            mended = task is LEARN or _can_cast(session, after, line)
            if mended or (with_sleep and _after_sleep(session, after, line, FULL_SLEEP)):
                # Work is posted in the open, so a secret cast's spell is never taken up by one press.
                command = job.command("job", 0, 0) if request.is_hidden() else job.command("work", pick)
                yield controls.button(session, task.button if request.is_hidden() else task.fix, *command)
        elif with_sleep and system.book.knows(request.spell) and job.removable():  # The list may be full.
            yield controls.button(session, task.button, *job.command("job", 0, 0))


def _buttons_for(session: Session, character: Character, line: str) -> list[Button]:
    """Return what an idle character could do to make the line work. After each, the cast is offered again."""
    buttons = []
    if enough := next((minutes for minutes in SLEEPS if _after_sleep(session, character, line, minutes)), 0):
        time = clock.span(enough)
        buttons.append(controls.button(session, f"Rest for {time}", "rest", character.sheet.id, line, "sleep", time))
    with suppress(Refusal):
        buttons += _work(session, character, line, with_sleep=not enough)
    return buttons


def _advised(session: Session, character: Character, line: str, refusal: Lacking) -> str:
    """Return the refusal. If the command that it names would be refused too, say why in place of the advice."""
    if not (read := unless_refused(planning.read, session, character, line)):
        return str(refusal)
    system, request = read
    for job in working.jobs(session, character):
        if job.system is system and job.task.command in str(refusal):
            try:
                trials.with_task(session, system, job.task, job.task.adding(request.spell))
            except Refusal as why:
                hindrance = f"They cannot {job.task.button.lower()} it. {why}"
                return f"{refusal.fact} {job.making_room(request.spell) or hindrance}"
            return f"{refusal} {_IN_THE_OPEN}" if request.is_hidden() else str(refusal)
    return str(refusal)


def first_is_main(buttons: list[Button]) -> list[Button]:
    return [structs.replace(button, main=not place) for place, button in enumerate(buttons)]


def _refusal(words: str, buttons: list[Button]) -> Card:
    return structs.replace(note(words), buttons=first_is_main(buttons))


def _passing(session: Session, sheet: Sheet, line: str) -> tuple[str, list[Button]]:
    """Return the button that passes a timer's time, or else the words that say who does."""
    if resting.may_pass_time(session):
        return "", [resting.timer_button(session, sheet, resting.PASS, "wait", line)]
    return " A DM passes the time here." if session.options["timers"] == "dm" else " It runs in real time.", []


def for_cast(session: Session, sheet: Sheet, line: str, refusal: Lacking) -> Card:
    """Return the refusal of a cast line, saying what is true now, with a button for each thing that would mend it."""
    character = access.read_unguarded(session, sheet)
    if not (timer := character.sheet.timer):
        return _refusal(_advised(session, character, line, refusal), _buttons_for(session, character, line))
    after = trials.after_timer(character)
    is_enough = _can_cast(session, after, line)
    if not is_enough and not _buttons_for(session, after, line):
        return note(str(refusal))
    who, buttons = _passing(session, sheet, line)
    busy = f"Their {timers.name(timer)} has {clock.span(timers.left(character.sheet))} to go"
    then = "and then they can cast it" if is_enough else "and must end before they can do more about it"
    return _refusal(f"{refusal.fact} {busy}, {then}.{who}", buttons)


def for_doubtful_cast(session: Session, sheet: Sheet, line: str) -> list[Button]:
    """Return the better ways to a cast that is sure to fail, or that would waste unfinished work."""
    character = access.read_unguarded(session, sheet)
    if not character.sheet.timer:
        return _buttons_for(session, character, line)
    return _passing(session, sheet, line if _can_cast(session, trials.after_timer(character), line) else "")[1]


def _for_work(session: Session, sheet: Sheet, refusal: Lacking) -> Card:
    if not access.read_unguarded(session, sheet).sheet.timer:
        return _refusal(str(refusal), [controls.button(session, "Rest", "rests", sheet.id)])
    who, buttons = _passing(session, sheet, "")
    words = f"{refusal.fact}{who} `/wake` ends it now." if who else str(refusal)
    return _refusal(words, [*buttons, resting.timer_button(session, sheet, "Wake", "wake")])


def with_fix(
    session: Session, action: Callable[Concatenate[Session, P], Answer], *args: P.args, **kwargs: P.kwargs
) -> Answer:
    """Run a rest or a system's own command. If it lacks time or rest, its refusal gets the button for that."""
    try:
        return action(session, *args, **kwargs)
    except Lacking as lacking:
        return _for_work(session, next(iter(session.named.values())), lacking)
