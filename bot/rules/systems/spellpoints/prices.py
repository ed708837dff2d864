"""What a Spellpoints cast costs."""

from math import ceil

from bot.rules.model.plan import Plan
from bot.rules.model.spells import Spell
from bot.rules.reading.request import Request
from bot.rules.resources.pool import CHEAPER, Pool
from bot.rules.resources.scholar import in_own_school, is_opposed
from bot.rules.systems.spellpoints.grimoire import is_priestly
from bot.rules.systems.spellpoints.state import Subsystem

CANTRIP = "cantrip"
MOST_DOUBLINGS = 30  # Far beyond any pool.


class Prices(Subsystem):
    def is_spelltrip(self, spell: Spell) -> bool:
        """Return whether the spell is Cantrip, under the Spelltrips rule."""
        return spell.key == CANTRIP and self.house.on("spellpoints.spelltrips")

    def is_only_effect(self, request: Request) -> bool:
        """Return whether the cast is a Major Effect from a Cantrip that is still running."""
        return "major" in request.flags and self.house.is_running(self.sheet, request.spell.name)

    def base_cost(self, spell: Spell) -> tuple[int, str]:
        """Return the cost of a first cast, and the word for a spell that is dearer than most."""
        if self.is_spelltrip(spell):
            return 1 if spell.cost is None else spell.cost, ""
        base = self.house.cost("spellpoints.cost", spell, 2 * spell.level)
        if is_priestly(spell):
            return ceil(3 * base / 2), "priest spell"
        if is_opposed(self.caster.casting, spell):
            return 2 * base, "opposition"
        return base, ""

    def _terms(self, request: Request) -> dict[str, int]:
        """Return the parts of the cost before any doubling, by label. The first may have no label."""
        spell, rule = request.spell, self.house.option("spellpoints.repeat")
        casts = self.state.casts.get(spell.name, 0)
        base, dear = self.base_cost(spell)
        repeats = max(0, casts - 1) if in_own_school(self.caster.casting, spell) else casts
        if self.is_spelltrip(spell):
            free = self.house.option("spellpoints.spelltrips") == "free" or self.is_only_effect(request)
            base, repeat = (0, 0) if free else (base, min(casts, 1))
        elif dear or rule == "double":
            repeat = base * 2 ** min(repeats, MOST_DOUBLINGS) - base
        else:
            repeat = spell.level * repeats if rule == "add" else 0
        return {
            dear: base,
            "repeat": repeat,
            "casting high": spell.level * request.number("lvl"),
            "extra": request.number("sp"),
            "Major Effect": 1 if "major" in request.flags else 0,
        }

    def charge(self, request: Request, plan: Plan, pool: Pool, *, packed: bool, cogitating: bool) -> None:
        """Put the whole cost and its working on the plan, or refuse what the pool cannot pay."""
        terms = {label: points for label, points in self._terms(request).items() if points}
        cost = sum(terms.values())
        working = " + ".join(f"{points} {label}".rstrip() for label, points in terms.items()) or "0"
        doubled = {"outside the book": not packed, "Cogitation Day": cogitating}
        doublings = [f" x2 {label}" for label, applies in doubled.items() if applies and cost]
        if doublings:
            cost *= 2 ** len(doublings)
            working = (f"({working})" if len(terms) > 1 else working) + "".join(doublings)
        can_draw = self.house.on("spellpoints.biomana") and not pool.points
        pool.charge(plan, cost, working, request.cost_mods, "Add `biomana`, or `/rest` first." if can_draw else CHEAPER)
        if doublings:
            plan.cost += f" = {plan.spend[pool.key]}"
