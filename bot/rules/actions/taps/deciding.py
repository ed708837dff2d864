"""Choices for the sheet that are made from a menu, like a cleric's domains."""

from collections.abc import Iterator, Sequence

from bot.rules.actions.characters import systemcommands
from bot.rules.actions.taps import typed
from bot.rules.core.errors import Refusal, unless_refused
from bot.rules.model.audience import Line
from bot.rules.model.sheet import Sheet
from bot.rules.session import access, answers, controls
from bot.rules.session.session import Session
from bot.rules.systems import DECISIONS
from bot.rules.systems.base import AnySystem
from bot.rules.systems.character import Character
from bot.rules.systems.task import Decision
from bot.rules.views.cards import Card, Option


def _unmade(character: Character) -> dict[str, tuple[AnySystem, Decision]]:
    every = (
        (name, system, each) for system in character.systems for name, each in DECISIONS.get(type(system), {}).items()
    )
    return {name: (system, each) for name, system, each in every if each.choices(system)}


def options(session: Session, character: Character) -> Iterator[Option]:
    """Return an option for each choice that the character has still to make, if the asker may make it."""
    for name, (_, each) in _unmade(character).items() if session.may_edit_sheets() else ():
        yield controls.option(session, each.title, "decision", character.sheet.id, name, hint=each.gives)


def _find(session: Session, sheet: Sheet, name: str, picks: Sequence[str]) -> tuple[AnySystem, Decision]:
    if not (found := _unmade(access.read_unguarded(session, sheet)).get(name)):
        raise Refusal(f"{sheet.name} has made that choice already. `/status` shows it.")
    system, decision = found
    if not set(picks) <= set(decision.choices(system)):
        raise Refusal(controls.TOO_OLD)
    return found


def show(session: Session, sheet: Sheet, name: str, *picks: str) -> Card:
    """Return the menu, with what the picks would come to and the button that settles it."""
    system, decision = _find(session, sheet, name, picks)
    lines: list[Line | str] = [f"{decision.gives}."]
    buttons = [controls.back(session, sheet)]
    if report := unless_refused(decision.do, system.scratch(), picks):
        lines = list(report.lines)
        buttons.insert(0, controls.button(session, "Choose", "decide", sheet.id, "", name, *picks, main=True))
    card = answers.show(session, f"{decision.title} · {sheet.name}", lines, buttons)
    choices = [controls.option(session, each.title(), each, chosen=each in picks) for each in decision.choices(system)]
    card.menus = controls.menu(session, decision.title, ("decision", sheet.id, name), choices, several=True)
    return card


def decide(session: Session, sheet: Sheet, name: str, *picks: str) -> Card | None:
    system, decision = _find(session, sheet, name, picks)
    session.typed = typed.command(session, sheet, decision.command, dict(zip(("first", "second"), picks, strict=False)))
    caster, caster_class = typed.exact_name(sheet), system.casting.caster_class
    return systemcommands.perform(
        session, type(system), caster, "sheet", lambda each, *_: decision.do(each, picks), caster_class
    )
