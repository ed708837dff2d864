"""`/items`: wands, scrolls, potions and powers."""

from copy import deepcopy

from bot.rules.actions import completion
from bot.rules.actions.casting import casting
from bot.rules.actions.characters import itemfields
from bot.rules.actions.characters.itemfields import Fields
from bot.rules.actions.homebrew import editing
from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS, narrowed
from bot.rules.model.entries import Post
from bot.rules.model.item import Item
from bot.rules.model.sheet import Sheet
from bot.rules.reading import itemline, itemnames
from bot.rules.resources.items import charges
from bot.rules.session import access, answers, finding, journal, secrecy
from bot.rules.session.session import Session
from bot.rules.systems.character import Character
from bot.rules.views import sheets
from bot.rules.views.cards import Card


def reveal_spells(session: Session, sheet: Sheet) -> None:
    """Let players know of any spell in a player's items that was made for an NPC, so that it can be cast."""
    for item in () if sheet.npc else sheet.items.values():
        for spell in item.spells:
            editing.reveal(session, text.key(spell))


def _hand_to(session: Session, character: Character, item: Item) -> Item:
    held = character.body.items.add(item)
    reveal_spells(session, character.sheet)
    return held


def _take(sheet: Sheet, typed: str) -> Item:
    """Take the item that is named off the sheet, and return it."""
    held = [item.name for item in sheet.items.values()]
    found = itemnames.matching(text.unhinted(typed), held)
    if not held:
        raise Refusal(f"{sheet.name} has no items. Add one with `/items add`.")
    if len(found) != 1:
        raise Refusal(f"Which of {sheet.name}'s items is that? Choose from {text.some(found or held)}.")
    return sheet.items.pop(text.key(found[0]))


def _take_some(sheet: Sheet, typed: str, count: int | None) -> Item:
    """Take the whole item off the sheet, or only `count` of a stack."""
    item = _take(sheet, typed)
    if count is None or count == item.count:
        return item
    if count > item.count:
        raise Refusal(f"{sheet.name} has only {item.count:,} of {item.name}. Lower `count:`, or leave it out.")
    kept = sheet.items[text.key(item.name)] = deepcopy(item)
    kept.count, item.count = item.count - count, count
    return item


def _counted(item: Item) -> str:
    return f"{item.name} x{item.count:,}" if item.count > 1 else item.name


def _log(session: Session, sheet: Sheet, title: str, line: str, granted: str, *, gist: bool = False) -> None:
    """Log a change to the character's items. Where charges would give a secret cast away, others see `granted`."""
    guard = secrecy.guard(session, sheet, "items")
    entry, to = journal.new_entry(session, "sheet", sheet), DMS if sheet.npc else ALL
    told = narrowed([line], guard) + narrowed([granted], to & ~guard)
    entry.post = Post(f"{sheet.name} {title}", told + secrecy.about(session, sheet, session.notes), to)
    entry.gist = len(told) if gist else 0
    journal.record(session, entry, typed_about="items")


def add(session: Session, fields: Fields, caster: str | None) -> None:
    access.need_sheet_rights(session)
    character, item = access.caster(session, caster), Item("", {}, 0)
    itemfields.fill(session, character, item, fields)
    held = _hand_to(session, character, item)
    sheet = character.sheet
    _log(session, sheet, f"gains {_counted(item)}", sheets.powers(held, sheet), sheets.powers(item, sheet))


def edit(session: Session, name: str, fields: Fields, caster: str | None) -> None:
    access.need_sheet_rights(session)
    character = access.caster(session, caster)
    item = _take(character.sheet, name)
    was = deepcopy(item)
    itemfields.fill(session, character, item, fields)
    item = _hand_to(session, character, item)
    if item == was:
        raise Refusal(f"That changes nothing about {item.name}. Give what should change, like `left:3`.")
    given = [field for field in fields.__struct_fields__ if getattr(fields, field) is not None]
    pairs = zip(sheets.item_parts(was, character.sheet), sheets.item_parts(item, character.sheet), strict=True)
    change = " · ".join(f"{old or 'none'} → {new or 'none'}" for old, new in pairs if old != new)
    granted = f"Set: {', '.join(given)}"
    _log(session, character.sheet, f"changes {item.name}", change or granted, granted, gist=True)


def remove(session: Session, name: str, count: int | None, caster: str | None) -> None:
    access.need_sheet_rights(session)
    sheet = access.caster(session, caster).sheet
    had = sheets.powers(item := _take_some(sheet, name, count), sheet)
    _log(session, sheet, f"parts with {_shown(sheet, item, count)}", had and f"It had: {had}", "")


def _shown(sheet: Sheet, item: Item, count: int | None) -> str:
    """Return the item's name for a title. The size of a whole stack could give a secret use away."""
    return _counted(item) if count or "items" not in sheet.veiled else item.name


def give(session: Session, name: str, to: str, count: int | None, caster: str | None) -> None:
    """Hand an item to another character. Loot from an NPC whom the players have not met names no giver."""
    access.need_sheet_rights(session)
    giver, taker = access.caster(session, caster).sheet, finding.find(session, finding.with_names(session, to))
    if taker.id == giver.id or taker.retired:
        raise Refusal(f"{taker.name} {'is retired' if taker.retired else 'has it already'}. Choose another for `to:`.")
    item, receiver = _take_some(giver, name, count), access.edit(session, taker)
    what, taker = _shown(giver, item, count), receiver.sheet
    item = _hand_to(session, receiver, item)
    if "items" in giver.veiled and "items" not in taker.veiled:  # Its charges tell of a secret cast.
        taker.veiled += ("items",)
    seen = [sheet.is_met for sheet in (giver, taker)]
    cover = {(True, False): f"{giver.name} parts with {what}", (False, True): f"{taker.name} gains {what}"}
    audience = ALL if all(seen) and not (giver.npc and taker.npc) else DMS
    lines = [
        *secrecy.about(session, giver, session.notes),
        *secrecy.about(session, taker, [sheets.powers(item, taker)], "items"),
    ]
    entry, title = (
        journal.new_entry(session, "sheet", taker if giver.npc else giver),
        f"{giver.name} gives {what} to {taker.name}",
    )
    entry.post = Post(title, lines, audience, "" if giver.npc and taker.npc else cover.get((seen[0], seen[1]), ""))
    entry.touched = [sheet.id for sheet in (giver, taker) if audience == ALL and sheet.id != entry.caster]
    entry.pings = journal.player_of(session, taker)
    journal.record(session, entry, typed_about=None)


async def use(session: Session, name: str, on: str | None, secret: bool, caster: str | None) -> Card | None:
    """Use an item, by the cast line that says the same."""
    line = f"{itemline.USE} {text.unhinted(name)}"
    if on:
        line += f" on {text.unhinted(finding.with_names(session, on))}"
    return await casting.cast(session, line, caster, secret)


def listing(session: Session, caster: str | None) -> Card:
    view = access.read(session, finding.find(session, caster))
    lines = [*view.items("No items yet. Add one with `/items add`."), *view.withheld("These are private.", "items")]
    return answers.show(session, f"{view.name}'s items", lines)


def held(session: Session, typed: str, caster: str | None) -> completion.Choices:
    """Return the names of the character's items, for autocomplete."""
    items = access.controlled(session, caster).items.values()
    return completion.matching(typed, ((item.name, str(charges(item))) for item in items))
