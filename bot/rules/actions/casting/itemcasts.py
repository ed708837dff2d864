"""A cast that costs its caster nothing: an item's own effect, a spell from an item, or a `free` one."""

import re
from copy import deepcopy

from msgspec import structs

from bot.rules.core import limits, text
from bot.rules.core.errors import Amendable, Choice, Lacking, Refusal
from bot.rules.model.catalog import Catalog
from bot.rules.model.item import Item
from bot.rules.model.plan import Plan
from bot.rules.model.spells import Spell
from bot.rules.reading import castline, itemline, itemnames
from bot.rules.reading.request import Request
from bot.rules.reading.tokens import Grammar
from bot.rules.resources import items
from bot.rules.resources.spellbook import need_allowed
from bot.rules.systems import nomagic
from bot.rules.systems.base import SUCCESS, AnySystem
from bot.rules.systems.character import Character

MOST_OFFERED = 4
MOST_CHOICES = 10
_FREE = {"Cast it free": "free"}


def least_level(spell: Spell) -> int:
    """Return the caster level at which a spell usually opens."""
    return min(limits.MAX_LEVEL, max(1, 2 * spell.level - 1))


def power_of(item: Item) -> Spell:
    """Return the item's own effect as a spell. It has no key, so no rule for a real spell mistakes it for one."""
    return Spell(item.name, "", 0, effect=item.effect, duration=item.lasts)


def _is_own(item: Item, use: str) -> bool:
    return item.has_power and use == item.name


def _line(item: Item, use: str) -> str:
    """Return a cast line that can mean only this use."""
    if not _is_own(item, use):
        return f"{use} from {item.name}"
    return f"{itemline.USE} {item.name}"


def usable(character: Character) -> list[tuple[str, str]]:
    """Return every cast line that the character's items allow now, each with its cost in a word or two."""
    found = []
    for item in character.sheet.items.values():
        for use in item.uses:
            line, cost, left = _line(item, use), item.cost(use), item.left_for(use)
            if _is_own(item, use):
                if not any(system.catalog.get(use) for system in character.systems) and not item.spells:
                    line = item.name
            elif (brew := character.house.homebrew.get(text.key(use))) and brew.banned:
                continue
            if cost <= left:
                hint = f"{left:,} left" if item.apart else str(items.charges(item))
                found.append((line, f"costs {cost} of {hint}" if cost > 1 else hint))
    return found


def _followed_by(line: str, rest: str) -> str:
    return f"{line}{'' if rest.startswith(',') else ' '}{rest}".strip()


def chosen(character: Character, use: itemline.Use) -> Item | str:
    """Return the item whose own effect is meant, or else the cast line for its spell. Ask if there are several."""
    ways: list[tuple[Item, str]] = []
    for item in (character.sheet.items[text.key(name)] for name in use.items):
        ways += [(item, each) for each in ([item.name] if item.has_power else item.spells)]
    ways = [(item, each) for item, each in ways if item.cost(each) <= item.left_for(each)] or ways[:1]
    ways = [way for way in ways if way[0] is ways[0][0] or not _is_copy(way[0], ways[0][0])]
    if len(ways) > 1:
        is_one_item = all(item is ways[0][0] for item, _ in ways)
        lines = {
            each if is_one_item or _is_own(item, each) else _line(item, each): _followed_by(_line(item, each), use.rest)
            for item, each in ways[:MOST_CHOICES]
        }
        question = f"Which spell of {ways[0][0].name}?" if is_one_item else "Which item?"
        raise Choice(f"{question} Pick one, or write it like `{_line(*ways[0])}`.", lines)
    item, each = ways[0]
    return item if item.has_power else _followed_by(_line(item, each), use.rest)


def _is_copy(item: Item, other: Item) -> bool:
    """Return whether the two differ only by the number that a second item's name is given."""
    return item.is_like(other) and item.name.rstrip("0123456789 ") == other.name.rstrip("0123456789 ")


def read_power(item: Item, rest: str, grammar: Grammar) -> Request:
    """Read the words after the item's name as they would be read after a spell's."""
    name = re.sub(r"[^\w']+", " ", item.name)  # The `+1` of a name would be read as a modifier.
    alone = Catalog([Spell(name, text.key(name), 0)])
    try:
        request = castline.parse(_followed_by(name, rest), structs.replace(grammar, catalog=alone))
    except Choice as choice:
        raise Choice(str(choice), {label: f"{itemline.USE} {line}" for label, line in choice.lines.items()}) from None
    if "free" in request.flags or request.item:
        raise Refusal(f"{item.name} is an item already. Leave out `{'from' if request.item else 'free'}`.")
    request.spell, request.item = power_of(item), item.name
    return request


def _need_charged(item: Item, use: str) -> None:
    if item.left_for(use) >= item.cost(use):
        return
    fix = "A night's sleep refills it." if item.daily else "Refill it with `/items edit left:`."
    if item.apart:
        what = "The effect" if _is_own(item, use) else use
        raise Refusal(f"{what} has already been used from {item.name}.{f' {fix}' if item.daily else ''}")
    needs = f"{use} takes {item.cost(use)} charges, and " if item.cost(use) > 1 else ""
    raise Lacking(f"{needs}{item.name} has {items.charges(item)}.", fix)


def _item_for(system: AnySystem, spell: Spell, typed: str) -> tuple[Item, str]:
    """Return the item that was named to cast the spell from, and the spell's name in it."""
    held, name = system.body.items, system.sheet.name
    holders = {item.name: item for item in held.holding(spell)}
    found = [(holders[each], items.name_in(holders[each], spell)) for each in itemnames.matching(typed, holders)]
    if not found:
        if other := itemnames.matching(typed, held.names()):
            problem = f"{other[0]} does not hold {spell.name}. `/items list` shows what does."
        else:
            problem = f"{name} has no item like “{typed}”. Add one with `/items add`."
        raise Amendable(f"{problem} To cast it without tracking an item, add `free`.", _FREE)
    charged = [(item, use) for item, use in found if item.left_for(use) >= item.cost(use)] or found[:1]
    if not all(item.is_like(charged[0][0]) for item, _ in charged):
        raise Refusal(f"Which item? Write {text.listed((f'`from {item.name}`' for item, _ in charged), 'or')}.")
    return charged[0]


def _from_item(system: AnySystem, request: Request) -> Plan:
    spell = request.spell
    if spell.key:
        item, use = _item_for(system, spell, request.item)
        made = system.new_plan(spell, item.level or least_level(spell))
    else:
        item = system.sheet.items[text.key(request.item)]
        use, level = item.name, item.level or system.sheet.level
        made = system.new_plan(spell, level)
        made.power, made.notes = True, [f"Used at level {level}."] if "level" in item.effect + item.lasts else []
    _need_charged(item, use)
    made.system, made.spend = nomagic.NONE, {items.address(item, use): item.cost(use)}
    made.consumed = deepcopy(item) if item.is_consumable else None
    unit = "use" if item.apart else "charge"
    made.cost = f"one {item.name}" if item.stacks else f"{text.count(item.cost(use), unit)} of {item.name}"
    return made


def plan(system: AnySystem, request: Request) -> Plan:
    """Return the plan of a cast from an item, or of a `free` one. Either one always works."""
    spell = need_allowed(request.spell)
    if "free" in request.flags:
        own = system.caster_level if system.sheet.castings else 0
        made = system.new_plan(spell, request.level or max(own, least_level(spell)))
        made.cost = "nothing: cast from a scroll or item"
    else:
        made = _from_item(system, request)
    made.outcome = SUCCESS
    return made


def restocked(payer: AnySystem, paid: Plan) -> Plan:
    """Bring back an item that the plan used up, and return the plan as it is to be refunded."""
    if not (was := paid.consumed):
        return paid
    item = payer.body.items.restock(was)
    uses = {items.address(was, use): item.name if _is_own(was, use) else use for use in was.uses}
    return structs.replace(paid, spend={items.address(item, uses[at]): cost for at, cost in paid.spend.items()})


def offer_instead(system: AnySystem, spell: Spell) -> None:
    """Refuse a spell that the character does not know, if there are other ways to cast it that can be offered."""
    name, holders = system.sheet.name, system.body.items.holding(need_allowed(spell))
    holders = [item for item in holders if not item.apart or item.left_for(items.name_in(item, spell))][:MOST_OFFERED]
    if holders:
        ways = {f"From {item.name}": f"from {item.name}" for item in holders}
        raise Amendable(
            f"{name} does not know {spell.name}. Add {text.listed(map(text.code, ways.values()), 'or')}.", ways
        )
    if not system.sheet.castings:
        raise Amendable(
            f"{name} has no magic, and no item that holds {spell.name}. Use `/items add`, or add `free`.", _FREE
        )
