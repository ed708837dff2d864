"""The character's panel: `/status`, with controls for all that they can do now."""

from collections.abc import Iterator, Mapping
from functools import partial

from bot.rules.actions.casting import itemcasts, recent, rolling, waiting
from bot.rules.actions.casting.castable import Castable
from bot.rules.actions.characters import status, wounds
from bot.rules.actions.log import recap
from bot.rules.actions.taps import pages, resting, typed
from bot.rules.core import limits
from bot.rules.core.errors import NoCharacter, Refusal, unless_refused
from bot.rules.model.entries import Button
from bot.rules.model.sheet import Sheet
from bot.rules.model.spells import Spell
from bot.rules.session import access, controls, finding
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.systems.character import Character
from bot.rules.views.cards import Card, Field, Menu, Option, Reply, note

MENU_ROWS = 3  # Of a message's five rows. The other two hold buttons.

_HIT_POINTS = [
    Field("amount", "Amount: - for damage, + for healing", "-4 or +1d8", limits.LABEL.most, required=True),
    Field("reason", "Reason", "an arrow", limits.LABEL.most),
]


def _cast_option(session: Session, sheet: Sheet, line: str, cost: str, hint: str = "") -> Option:
    return controls.option(session, f"{line} · {cost}", "odds", sheet.id, line, hint=hint)


def _spell_option(castable: Castable, spell: Spell) -> Option | None:
    ways, level = castable.ways(spell), f"Level {spell.level}" if spell.level else "Cantrip"
    return _cast_option(castable.session, castable.system.sheet, *ways[0], level) if ways else None


def _spells_and_items(session: Session, character: Character) -> Iterator[pages.Group]:
    for system in character.systems:
        castable, whose = Castable(session, character, system), system.casting.caster_class
        yield from pages.by_level(castable.at_hand(), partial(_spell_option, castable), whose * bool(castable.others))
    items = (_cast_option(session, character.sheet, *way, "Item or power") for way in itemcasts.usable(character))
    yield pages.ready("Items", items)


async def _menus(session: Session, character: Character, page: int) -> list[Menu]:
    sheet, is_able = character.sheet, character.is_able()
    casts = await recent.casts(session, character) if is_able else []
    lately = [_cast_option(session, sheet, each.line, each.hint, "Cast it again") for each in casts if each.hint]
    lately += [
        controls.option(session, f"Roll {line}", "roll", sheet.id, "", line, hint="Roll it again now")
        for line in await recent.rolls(session, sheet)
    ]
    groups = [pages.ready("Recent", lately), *(_spells_and_items(session, character) if is_able else ())]
    prompt = "Cast or use" if character.systems else "Use or roll"
    return pages.menus(
        session, groups, prompt=prompt, pick=controls.any_command, turn=("panel", sheet.id), page=page, rows=MENU_ROWS
    )


async def _buttons(session: Session, sheet: Sheet) -> list[Button]:
    buttons = resting.buttons(session, sheet)
    buttons += [controls.button(session, "Hit points", "hp-form", sheet.id)] if sheet.max_hp else []
    buttons.append(controls.button(session, "Recap", "recap", sheet.id))
    for each in await waiting.buttons_for(session, sheet):
        buttons.append(controls.button(session, each.label, "press", sheet.id, "", each.action))
    return buttons


async def show(session: Session, sheet: Sheet, page: str = "0") -> Card:
    """Return the panel of a character whom the asker may act for."""
    card, character = await status.card(session, sheet), access.read_unguarded(session, sheet)
    card.buttons = await _buttons(session, character.sheet)
    timers.cut_short(character)  # As a cast would.
    card.menus = await _menus(session, character, controls.number(page))
    return card


def whose(session: Session, page: str, why: str = "Choose a character from the menu, or use `caster:`.") -> Card:
    """Answer somebody who has no character of their own. They can make one, and a DM can open anyone's panel."""
    card, others = note(why), finding.in_view(session) if session.is_dm else []
    card.buttons = controls.new_character(session)
    options = [controls.option(session, sheet.name, "panel", sheet.id) for sheet in others if not sheet.retired]
    groups, pick = [pages.ready("Characters", options)], controls.any_command
    card.menus = pages.menus(
        session, groups, prompt="Open a character", pick=pick, turn=("whose",), page=controls.number(page), rows=2
    )
    return card


async def status_command(session: Session, share: bool, caster: str | None) -> Card | Reply:
    """Answer `/status`. It is the panel when it is private, and its reader may act for the character."""
    try:
        sheet = finding.find(session, caster)
    except Refusal as refusal:
        if caster:
            raise
        return whose(session, "0", str(refusal)) if isinstance(refusal, NoCharacter) else whose(session, "0")
    if share:
        return await status.shared(session, sheet)
    return await (show if unless_refused(access.control, session, sheet) else status.card)(session, sheet)


async def mine(session: Session) -> Card | Reply:
    """Open the presser's own panel."""
    return await status_command(session, share=False, caster=None)


async def show_recap(session: Session, sheet: Sheet) -> Card:
    card = await recap.recap(session, typed.exact_name(sheet))
    card.buttons.append(controls.back(session, sheet))
    return card


def ask_hit_points(session: Session, sheet: Sheet) -> Reply:
    return Reply(form=controls.form(session, f"{sheet.name}'s hit points", ("hp", sheet.id, ""), _HIT_POINTS, "/hp"))


def change_hit_points(session: Session, sheet: Sheet, *, filled: Mapping[str, str]) -> Card | None:
    amount, reason = (filled.get(field.name, "") for field in _HIT_POINTS)
    apart = f"({reason})" if any(map(str.isdecimal, reason)) else reason
    session.typed = typed.command(session, sheet, "/hp", {"change": f"{amount} {apart}".strip()})
    return wounds.hp(session, amount, typed.exact_name(sheet), finding.with_names(session, reason))


async def roll(session: Session, sheet: Sheet, line: str) -> Card | None:
    session.typed = typed.command(session, sheet, "/roll", {"dice": line})
    return await rolling.roll(session, line, typed.exact_name(sheet))
