"""Trying a rest or a piece of work on a copy of a character, to offer only what would work and to say what it gives."""

from contextlib import suppress

from bot.rules.actions.time import resting
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model.report import Report
from bot.rules.model.sheet import Rest
from bot.rules.session import modifiers
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.systems.base import AnySystem
from bot.rules.systems.character import Character
from bot.rules.systems.task import LEARN, Task


def _lucky() -> Dice:
    """Return dice that pass every check, since what is offered must not depend on a roll."""
    return Dice(lambda _: 1)


def copy(character: Character) -> Character:
    return Character(character.sheet.scratch(), character.house)


def casting(character: Character, key: str) -> AnySystem:
    return next(system for system in character.systems if system.key == key)


def after_timer(character: Character) -> Character:
    """Return the character as they would be once their timer, if any, has run."""
    timers.finish(twin := copy(character))
    return twin


def after_rest(session: Session, character: Character, kind: Rest, minutes: int | None) -> tuple[Character, int] | None:
    """Return the character after a rest, and how long it took. None if it would be refused."""
    with suppress(Refusal):
        resting.begin(session, twin := copy(character), kind, minutes, _lucky())
        minutes = timers.left(twin.sheet)
        timers.finish(twin)
        return twin, minutes
    return None


def with_task(session: Session, system: AnySystem, task: Task, typed: str) -> tuple[Character, Report]:
    """Return the character once the work has begun, and what would be said of it. Refuse as its command would."""
    twin, dice = Character(system.sheet.scratch(), system.house), _lucky()
    worker = casting(twin, system.key)
    if task is LEARN:
        twin.need_able()
        worker.casting.known = worker.casting.known.copy()  # A copy's is read-only.
    report = task.do(
        worker,
        typed,
        dice,
        lambda spell, to: modifiers.as_mods(modifiers.on_spell(session, twin.sheet, spell, to, worker)),
    )
    if task is LEARN and not dice.rolled and not session.may_edit_sheets():
        raise Refusal("In this campaign only a DM adds spells.")
    twin.normalize()
    return twin, report
