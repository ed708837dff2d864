"""Biomana: one last spell, drawn from the caster's own life."""

from bot.rules.core import clock, text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.core.plan import Plan, Request
from bot.rules.systems.base import at
from bot.rules.systems.scholar import percentile
from bot.rules.systems.spellpoints.caster import SHOCK_PENALTY, TABLES, Caster, Overload


def _save(caster: Caster) -> int:
    return at(caster.calling.saves, caster.sheet.level - 1)


def _shock(caster: Caster) -> int:
    """The chance to live through a failed save."""
    if caster.bard:
        return 0
    return at(TABLES.shock, caster.score("con") - caster.calling.fatigue["Exhausted"][2] - 1)


def draw(caster: Caster, request: Request, plan: Plan, cost: int) -> None:
    """Check that the spell can be drawn, and say on the plan what it risks."""
    spell, name, level = request.spell, caster.sheet.name, caster.sheet.level
    if not caster.on("biomana"):
        raise Refusal("Biomana is off. A DM can use `/campaign set option:spellpoints.biomana value:on`.")
    if caster.points():
        raise Refusal(f"Biomana needs an empty pool, and {name} has {caster.points()} left. Leave out `biomana`.")
    if request.numbers or "major" in request.flags:
        raise Refusal("A Biomana spell is cast at its normal cost. Leave out the extra points and levels.")
    if cost > level:
        raise Refusal(f"{spell.name} costs {cost}, and {name} can draw {level}. Choose a cheaper spell.")
    longest = 10 * level // caster.calling.levels_a_biomana_round
    if spell.phases() > longest:
        raise Refusal(f"{name} can hold Biomana for {longest / 10:g} rounds of casting. Choose a quicker spell.")
    fails = min(20, _save(caster) + spell.level - 1) / 20
    plan.cost = f"{cost} from Biomana"
    plan.notes.append(f"It lasts {text.count(level - caster.bard, 'round')} at most.")
    plan.warning = f"Biomana has a {text.percent(fails * (100 - _shock(caster)) / 100)} chance of death for {name}."


def overload(caster: Caster, circle: int, dice: Dice) -> list[str]:
    """Roll what follows the spell."""
    name, now, face = caster.sheet.name, caster.sheet.elapsed, dice.roll(20)
    saved = face - circle >= _save(caster)
    lines = [f"Save vs paralyzation, d20: {face} - {circle} against {_save(caster)}: {'made' if saved else 'failed'}."]
    lives, hours = saved, (caster.sheet.level + circle) * caster.bard
    if not saved and not caster.bard:
        lives, roll = percentile(_shock(caster), dice)
        lines.append(f"System shock, {roll}: {'survived' if lives else 'failed'}.")
        if lives:
            hours = dice.roll(4) + circle
            lines.append(f"Coma, d4: {hours - circle} + {circle}.")
    if not lives:
        caster.state.overload = Overload(dead=True)
        return [*lines, f"When the spell ends, {name} dies."]
    wakes = now + hours * clock.HOUR
    frail_days = 0 if caster.bard else hours
    caster.state.overload = Overload(wakes, wakes + frail_days * clock.DAY)
    coma = f"falls into a coma for {text.count(hours, 'hour')}" if hours else "collapses"
    worse = "" if caster.bard else f", and AC, saves and movement are {SHOCK_PENALTY} worse"
    after = f" They stay so for {text.count(frail_days, 'day')} after waking." * bool(frail_days)
    return [
        *lines,
        f"When the spell ends, {name} {coma}. STR, DEX and CON drop to 1{worse}.{after} Each day of rest gives back 1.",
    ]
