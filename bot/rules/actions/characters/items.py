"""`/items`: wands, scrolls and whatever else casts a spell for charges."""

from itertools import count

from msgspec import Struct

from bot.rules.actions import completion
from bot.rules.actions.casting import itemcasts, planning
from bot.rules.actions.homebrew import editing, lookup
from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS, narrowed
from bot.rules.model.entries import Post
from bot.rules.model.item import Item
from bot.rules.model.sheet import Sheet
from bot.rules.model.spells import Spell
from bot.rules.reading import itemnames, lists, names
from bot.rules.resources.items import charges
from bot.rules.resources.spellbook import need_allowed
from bot.rules.session import access, answers, finding, journal, secrecy
from bot.rules.session.session import Session
from bot.rules.systems.character import Character
from bot.rules.views import sheets
from bot.rules.views.cards import Card


class Fields(Struct):
    """What was given to `/items add` or `edit`. None leaves a field alone."""

    name: str | None = None
    spells: str | None = None
    charges: int | None = None
    left: int | None = None
    level: int | None = None
    daily: bool | None = None


def _spells(session: Session, character: Character, typed: str) -> dict[Spell, int]:
    """Each with its cost in charges: from the holder's own lists, or else from any in the campaign."""
    catalogs = [system.catalog for system in planning.speakers(character)]
    listed = lists.read(typed, catalogs[0])
    limits.ITEM_SPELLS.check(len(listed))
    found = {}
    for each in listed:
        spell = next(filter(None, (names.sure(each.name, catalog) for catalog in catalogs)), None)
        found[need_allowed(spell or lookup.any_spell(session, each.name))] = each.count or 1
    return found


def _shelve(sheet: Sheet, item: Item) -> None:
    """A second of the same name is numbered."""
    stem = item.name
    numbered = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    item.name = next(name for name in numbered if text.key(name) not in sheet.items)
    sheet.items[text.key(item.name)] = item
    limits.ITEMS.check(len(sheet.items))


def _take(sheet: Sheet, typed: str) -> Item:
    held = [item.name for item in sheet.items.values()]
    found = itemnames.matching(text.unhinted(typed), held)
    if not held:
        raise Refusal(f"{sheet.name} has no items. `/items add` records one.")
    if len(found) != 1:
        raise Refusal(f"Which of {sheet.name}'s items is that? Choose from {text.some(found or held)}.")
    return sheet.items.pop(text.key(found[0]))


def _fill(session: Session, character: Character, item: Item, fields: Fields) -> None:
    if fields.name is not None:
        item.name = text.name(fields.name, limits.LABEL)
    if fields.spells is not None:
        spells = _spells(session, character, fields.spells)
        if not item.spells:
            item.level = max(map(itemcasts.least_level, spells))
        item.spells = {spell.name: cost for spell, cost in spells.items()}
        for spell in () if character.sheet.npc else spells:
            editing.reveal(session, spell.key)
    item.level, item.charges = fields.level or item.level, fields.charges or item.charges
    item.daily = item.daily if fields.daily is None else fields.daily
    if fields.left is not None:
        if fields.left > item.charges:
            raise Refusal(
                f"{item.name} holds {text.count(item.charges, 'charge')}. Lower `left:`, or raise `charges:`."
            )
        item.spent = item.charges - fields.left
    name, cost = max(item.spells.items(), key=lambda pair: pair[1])
    if cost > item.charges:
        raise Refusal(f"{name} x{cost} takes {cost} charges, and the item holds {item.charges}. Give `charges:`.")
    _shelve(character.sheet, item)


def _log(session: Session, sheet: Sheet, title: str, line: str, granted: str) -> None:
    """Where charges would give a secret cast away, the others see only what was `granted`."""
    guard = secrecy.guard(session, sheet, "items")
    entry, to = journal.new_entry(session, "sheet", sheet), DMS if sheet.npc else ALL
    lines = [*secrecy.about(session, sheet, session.notes), *narrowed([line], guard)]
    entry.post = Post(f"{sheet.name} {title}", lines + narrowed([granted], to & ~guard), to)
    journal.record(session, entry, typed_about="items")


def add(session: Session, fields: Fields, caster: str | None) -> None:
    access.need_sheet_rights(session)
    character, item = access.caster(session, caster), Item("", {}, 1)
    _fill(session, character, item, fields)
    _log(session, character.sheet, f"gains {item.name}", sheets.powers(item), sheets.powers(item))


def edit(session: Session, name: str, fields: Fields, caster: str | None) -> None:
    access.need_sheet_rights(session)
    character = access.caster(session, caster)
    item = _take(character.sheet, name)
    before = sheets.item_parts(item)
    _fill(session, character, item, fields)
    after = sheets.item_parts(item)
    if after == before:
        raise Refusal(f"That changes nothing about {item.name}. Give what should change, like `left:3`.")
    given = [field for field in fields.__struct_fields__ if getattr(fields, field) is not None]
    change = text.difference(before, after, " · ")
    _log(session, character.sheet, f"changes {item.name}", change, f"Set: {', '.join(given)}")


def remove(session: Session, name: str, caster: str | None) -> None:
    access.need_sheet_rights(session)
    sheet = access.caster(session, caster).sheet
    item = _take(sheet, name)
    _log(session, sheet, f"parts with {item.name}", sheets.powers(item), "")


def give(session: Session, name: str, to: str, caster: str | None) -> None:
    """Loot from an NPC whom the players have not met names no giver."""
    access.need_sheet_rights(session)
    giver, taker = access.caster(session, caster).sheet, finding.find(session, finding.with_names(session, to))
    if taker.id == giver.id or taker.retired:
        raise Refusal(f"{taker.name} {'is retired' if taker.retired else 'has it already'}. Choose another for `to:`.")
    item = _take(giver, name)
    title = f"{giver.name} gives {item.name} to {taker.name}"
    taker = access.edit(session, taker).sheet
    _shelve(taker, item)
    if "items" in giver.veiled and "items" not in taker.veiled:  # Its charges tell of a secret cast.
        taker.veiled += ("items",)
    seen = [sheet.is_met for sheet in (giver, taker)]
    cover = {(True, False): f"{giver.name} parts with {item.name}", (False, True): f"{taker.name} gains {item.name}"}
    audience = ALL if all(seen) and not (giver.npc and taker.npc) else DMS
    lines = [
        *secrecy.about(session, giver, session.notes),
        *secrecy.about(session, taker, [sheets.powers(item)], "items"),
    ]
    entry = journal.new_entry(session, "sheet", taker if giver.npc else giver)
    entry.post = Post(title, lines, audience, "" if giver.npc and taker.npc else cover.get((seen[0], seen[1]), ""))
    entry.touched = [sheet.id for sheet in (giver, taker) if audience == ALL and sheet.id != entry.caster]
    entry.pings = journal.player_of(session, taker)
    journal.record(session, entry, typed_about=None)


def listing(session: Session, caster: str | None) -> Card:
    view = access.read(session, finding.find(session, caster))
    lines = [*view.items("None. `/items add` records one."), *view.withheld("These are private.", "items")]
    return answers.show(session, f"{view.name}'s items", lines)


def held(session: Session, typed: str, caster: str | None) -> completion.Choices:
    """For autocomplete."""
    items = access.controlled(session, caster).items.values()
    return completion.matching(typed, ((item.name, str(charges(item))) for item in items))
