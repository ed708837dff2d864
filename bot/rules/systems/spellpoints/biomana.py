"""Biomana: one last spell, drawn from the caster's own life."""

from bot.rules.core import clock, text
from bot.rules.core.data import at
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model.plan import Plan
from bot.rules.reading.request import Request
from bot.rules.resources.scholar import percentile
from bot.rules.systems.spellpoints.state import SHOCK_PENALTY, Overload, Subsystem


def _save(part: Subsystem) -> int:
    return at(part.calling.saves, part.caster.level - 1)


def _shock(part: Subsystem) -> int:
    """The chance to live through a failed save."""
    if part.bard:
        return 0
    *_, con_lost = part.calling.fatigue["Exhausted"]
    return at(part.tables.shock, part.caster.body.score("con") - con_lost - 1)


def draw(part: Subsystem, request: Request, plan: Plan, cost: int, points: int) -> None:
    """Check that the spell can be drawn, and say on the plan what it risks."""
    spell, name, level = request.spell, part.sheet.name, part.caster.level
    if not part.house.on("spellpoints.biomana"):
        raise Refusal("Biomana is off. A DM can use `/campaign set option:spellpoints.biomana value:on`.")
    if points:
        raise Refusal(f"Biomana needs an empty pool, and {name} has {points} left. Leave out `biomana`.")
    if request.numbers or "major" in request.flags:
        raise Refusal("A Biomana spell is cast at its normal cost. Leave out the extra points and levels.")
    if cost > level:
        raise Refusal(f"{spell.name} costs {cost}, and {name} can draw {level}. Choose a cheaper spell.")
    longest = 10 * level // part.calling.levels_a_biomana_round
    if spell.phases() > longest:
        raise Refusal(f"{name} can hold Biomana for {longest / 10:g} rounds of casting. Choose a quicker spell.")
    fails = min(20, _save(part) + spell.level - 1) / 20
    plan.cost = f"{cost} from Biomana"
    plan.notes.append(f"Its duration is {text.count(level - 1 if part.bard else level, 'round')} at most.")
    plan.warning = f"Biomana has a {text.percent(fails * (100 - _shock(part)) / 100)} chance of death for {name}."


def _coma_hours(part: Subsystem, circle: int, dice: Dice, lines: list[str]) -> int | None:
    """Roll the save and whatever it leads to, telling each roll in `lines`. None is death."""
    face = dice.roll(20)
    saved = face - circle >= _save(part)
    verdict = "made" if saved else "failed"
    lines.append(f"Save vs paralyzation, d20: {face} - {circle} against {_save(part)}: {verdict}.")
    if part.bard:
        return part.caster.level + circle if saved else None
    if saved:
        return 0
    lives, roll = percentile(_shock(part), dice)
    lines.append(f"System shock, {roll}: {'survived' if lives else 'failed'}.")
    if not lives:
        return None
    face = dice.roll(4)
    lines.append(f"Hours of coma, d4: {face} + {circle}.")
    return face + circle


def overload(part: Subsystem, circle: int, dice: Dice) -> list[str]:
    """Roll what follows the spell."""
    lines: list[str] = []
    name, hours = part.sheet.name, _coma_hours(part, circle, dice, lines)
    if hours is None:
        part.state.overload = Overload(dead=True)
        return [*lines, f"When the spell ends, {name} dies."]
    wakes = part.sheet.elapsed + hours * clock.HOUR
    frail_days = 0 if part.bard else hours
    part.state.overload = Overload(wakes, wakes + frail_days * clock.DAY)
    fate = f"falls into a coma for {text.count(hours, 'hour')}" if hours else "collapses"
    worse = "" if part.bard else f", and AC, saves and movement are {SHOCK_PENALTY} worse"
    stay = f" They stay so for {text.count(frail_days, 'day')} after waking." if frail_days else ""
    return [
        *lines,
        f"When the spell ends, {name} {fate}. STR, DEX and CON drop to 1{worse}.{stay} Each day of rest gives back 1.",
    ]
