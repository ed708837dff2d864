"""An item's fields, from what is typed in `/items add` and `edit` to what is stored."""

import re
from collections import Counter

from msgspec import Struct

from bot.rules.actions.casting import itemcasts, planning
from bot.rules.actions.homebrew import fields as spellfields
from bot.rules.actions.homebrew import lookup
from bot.rules.core import formulas, limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model import facts
from bot.rules.model.item import Item
from bot.rules.model.plan import DAMAGE
from bot.rules.model.spells import Spell
from bot.rules.reading import hiding, lists, names, sheetnumbers
from bot.rules.resources import items
from bot.rules.resources.spellbook import need_allowed
from bot.rules.session.session import Session
from bot.rules.systems.character import Character

_HEALS = re.compile(r"\b(?:heal|cur(?:e|ing)\b|lay on hands)", re.IGNORECASE)


class Fields(Struct, kw_only=True):
    """What was given to `/items add` or `edit`. None leaves a field alone, and a number may be a change: `+1`."""

    name: str | None = None
    spells: str | None = None
    effect: str | None = None
    lasts: str | None = None
    charges: int | str | None = None
    count: int | str | None = None
    left: str | None = None
    level: int | str | None = None
    daily: bool | None = None


def _spells(session: Session, character: Character, typed: str) -> list[tuple[Spell, int]]:
    """Return each spell with its cost in charges: from the holder's own lists, or else from any in the campaign."""
    if text.unhinted(typed, limits.LIST).lower() in spellfields.NOTHING:
        return []
    catalogs = [system.catalog for system in planning.speakers(character)]
    listed = lists.read(typed, catalogs[0])
    if any(each.sign == "+" for each in listed):
        raise Refusal("`spells:` is the item's whole list. Write all of its spells, with no `+`.")
    limits.ITEM_SPELLS.check(len(listed))
    found = []
    for each in listed:
        spell = next(filter(None, (names.sure(each.name, catalog) for catalog in catalogs)), None)
        found.append((need_allowed(spell or lookup.any_spell(session, each.name)), each.count or 1))
    return found


def _set_power(item: Item, fields: Fields) -> None:
    if fields.effect is not None:
        item.effect = spellfields.read_field("effect", fields.effect)
        labels = [label for label, _ in formulas.dice_of(item.effect, limits.MAX_LEVEL)]
        if labels == [DAMAGE] and DAMAGE.lower() not in item.effect.lower() and _HEALS.search(item.name):
            raise Refusal(
                f"Dice with no label are damage. If {item.name} heals, write `effect:Healing: {item.effect}`."
            )
    if fields.lasts is not None:
        item.lasts = spellfields.read_field("duration", fields.lasts)
        known = facts.of(itemcasts.power_of(item), limits.MAX_LEVEL)
        if item.lasts and not (known.length or known.until_ended):
            raise Refusal("Give `lasts:` as a length of time, like `1 hour`, `1d4+1 rounds` or `until dispelled`.")


def _set_uses(item: Item, fields: Fields, spells: list[tuple[Spell, int]] | None, *, had_charges: bool) -> None:
    """Decide whether the item's uses share its charges. With no `charges:`, each can be used once."""
    if spells is not None:
        item.spells = {spell.name: cost for spell, cost in spells}
    elif item.apart and fields.charges:
        item.spells = dict.fromkeys(item.spells, 1)
    if fields.charges:
        item.charges = sheetnumbers.read("charges", fields.charges).value(
            item.most if item.apart else item.charges, 1, limits.POINTS.most
        )
    name, cost = max(item.uses.items(), key=lambda pair: pair[1])
    if cost > item.charges and (spells or not item.apart):
        raise Refusal(
            f"{name} takes {cost} charges, and the item holds {item.charges}. Give `charges:`. "
            "For a scroll with several copies of a spell, write its name once for each."
        )
    if fields.charges or had_charges:
        item.apart, item.used = False, {}
        return
    if spells is not None:
        item.spells = dict(Counter(spell.name for spell, _ in spells))
    item.apart = sum(item.uses.values()) > 1
    item.used = {use: min(spent, item.uses[use]) for use, spent in item.used.items() if item.apart and use in item.uses}
    item.spent = 0 if item.apart else item.spent


def _set_left(item: Item, typed: str) -> None:
    left = sheetnumbers.read("left", typed).value(item.left, 0, limits.POINTS.most)
    if item.stacks:
        item.set_stack(left)
    elif item.apart:
        if left != item.most:
            raise Refusal(
                f"Each spell of {item.name} is counted by itself. `left:{item.most}` refills them all, and "
                "`spells:` changes which ones it holds."
            )
        item.used = {}
    elif left > item.charges:
        raise Refusal(f"{item.name} holds {text.count(item.charges, 'charge')}. Lower `left:`, or raise `charges:`.")
    else:
        item.spent = item.charges - left


def fill(session: Session, character: Character, item: Item, fields: Fields) -> None:
    """Change the item as the fields say. One with no name yet is new."""
    is_new, had_power = not item.name, item.has_power
    for typed in filter(None, (fields.name, fields.effect, fields.lasts)):
        hiding.need_open(
            typed, "Everyone sees what a player's character gains, but it can be used in secret.", name=True
        )
    if fields.name is not None:
        items.rename(item, text.name(fields.name, limits.LABEL))
    spells = None if fields.spells is None else _spells(session, character, fields.spells)
    _set_power(item, fields)
    reshaped = is_new or spells is not None or item.has_power != had_power
    _set_uses(item, fields, spells, had_charges=item.charges > 1 or not (item.apart or reshaped))
    if item.has_power and item.name in item.spells:
        raise Refusal(f"The item has an effect of its own, so it needs a name other than {item.name}. Change its name.")
    if fields.level:
        item.level = sheetnumbers.read("level", fields.level).value(item.level or None, 1, limits.MAX_LEVEL)
    if spells and not item.level and not item.has_power:
        item.level = max(itemcasts.least_level(spell) for spell, _ in spells)
    item.daily = item.daily if fields.daily is None else fields.daily
    if fields.count:
        now = item.left if item.stacks else 1
        item.count = sheetnumbers.read("count", fields.count).value(now, 1, limits.POINTS.most)
        item.spent = 0 if item.stacks else item.spent
    if item.count > 1 and not item.stacks:
        raise Refusal(
            "Only items with one use make a stack, so `count:` does not go with `charges:`, `daily:` or several "
            "spells. Add each of these by itself."
        )
    if fields.left is not None:
        _set_left(item, fields.left)
