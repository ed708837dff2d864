"""A cast that costs its caster nothing: from an item that they hold, or `free`."""

from bot.rules.core import limits, text
from bot.rules.core.errors import Amendable, Refusal
from bot.rules.model.item import Item
from bot.rules.model.plan import Plan
from bot.rules.model.spells import Spell
from bot.rules.reading import itemnames
from bot.rules.reading.request import Request
from bot.rules.resources.items import Items, charges, cost_in
from bot.rules.resources.spellbook import need_allowed
from bot.rules.systems import nomagic
from bot.rules.systems.base import SUCCESS, AnySystem

MOST_OFFERED = 4
_FREE = {"Cast it free": "free"}


def least_level(spell: Spell) -> int:
    """The caster level at which a spell usually opens."""
    return min(limits.MAX_LEVEL, max(1, 2 * spell.level - 1))


def _item_for(system: AnySystem, spell: Spell, typed: str) -> Item:
    items, name = system.body.items, system.sheet.name
    holders = {item.name: item for item in items.holding(spell)}
    found = [holders[each] for each in itemnames.matching(typed, holders)]
    if not found:
        if other := itemnames.matching(typed, items.parts()):
            problem = f"{other[0]} does not hold {spell.name}. `/items list` shows what does."
        else:
            problem = f"{name} has no item like “{typed}”. Record it with `/items add`."
        raise Amendable(f"{problem} Or add `free`, for one that is not tracked.", _FREE)
    charged = [item for item in found if item.left >= cost_in(item, spell)]
    if not charged:
        cost = text.count(cost_in(found[0], spell), "charge")
        fix = "A night's sleep refills it." if found[0].daily else "`/items edit left:` recharges it."
        raise Refusal(f"{spell.name} takes {cost}, and {found[0].name} has {charges(found[0])}. {fix}")
    if len({(item.spells == charged[0].spells, item.level, item.charges) for item in charged}) > 1:
        raise Refusal(f"Which item? Write {text.listed((f'`from {item.name}`' for item in charged), 'or')}.")
    return charged[0]


def plan(system: AnySystem, request: Request) -> Plan:
    spell = need_allowed(request.spell)
    if "free" in request.flags:
        made = system.new_plan(spell, request.level or (0 if system.sheet.castings else least_level(spell)))
        made.cost = "nothing: cast from a scroll or item"
    else:
        item = _item_for(system, spell, request.item)
        made, cost = system.new_plan(spell, item.level), cost_in(item, spell)
        made.system, made.spend = nomagic.NONE, {f"{Items.key} {item.name}": cost}
        made.cost = f"{text.count(cost, 'charge')} of {item.name}"
    made.outcome = SUCCESS
    return made


def offer_instead(system: AnySystem, spell: Spell) -> None:
    """They do not know the spell. Refuse with the other ways to cast it, if there are any to offer."""
    name, holders = system.sheet.name, system.body.items.holding(need_allowed(spell))[:MOST_OFFERED]
    if holders:
        ways = {f"From {item.name}": f"from {item.name}" for item in holders}
        raise Amendable(
            f"{name} does not know {spell.name}. Add {text.listed(map(text.code, ways.values()), 'or')}.", ways
        )
    if not system.sheet.castings:
        raise Amendable(
            f"{name} has no magic, and no item that holds {spell.name}. Use `/items add`, or add `free`.", _FREE
        )
