"""Choices for the sheet that are made from a menu, like a cleric's domains."""

from collections.abc import Iterator

from bot.rules.actions.characters import systemcommands
from bot.rules.actions.taps import typed
from bot.rules.core.errors import Refusal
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


def _find(session: Session, sheet: Sheet, name: str) -> tuple[AnySystem, Decision]:
    if found := _unmade(access.read_unguarded(session, sheet)).get(name):
        return found
    raise Refusal(f"{sheet.name} has made that choice already. `/status` shows it.")


def show(session: Session, sheet: Sheet, name: str) -> Card:
    system, decision = _find(session, sheet, name)
    card = answers.show(
        session, f"{decision.title} · {sheet.name}", [f"{decision.gives}."], [controls.back(session, sheet)]
    )
    choices = [controls.option(session, each, each) for each in decision.choices(system)]
    card.menus = controls.menu(session, decision.title, ("decide", sheet.id, "", name), choices, several=True)
    return card


def decide(session: Session, sheet: Sheet, name: str, *picks: str) -> Card | None:
    system, decision = _find(session, sheet, name)
    if not set(picks) <= set(decision.choices(system)):
        raise Refusal(controls.TOO_OLD)
    session.typed = typed.command(session, sheet, decision.command, dict(zip(("first", "second"), picks, strict=False)))
    caster, caster_class = typed.exact_name(sheet), system.casting.caster_class
    return systemcommands.perform(
        session, type(system), caster, "sheet", lambda each, *_: decision.do(each, picks), caster_class
    )
