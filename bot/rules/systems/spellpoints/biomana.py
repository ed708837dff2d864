"""Biomana: one last spell, drawn from the caster's own life."""

from bot.rules.core import clock, text
from bot.rules.core.data import at
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model.plan import Plan
from bot.rules.reading.request import Request
from bot.rules.resources.scholar import percentile
from bot.rules.systems.spellpoints.state import SHOCK_PENALTY, Collapse, Overload, Subsystem


def _save(part: Subsystem) -> int:
    return at(part.calling.saves, part.caster.level - 1)


def _shock(part: Subsystem) -> int:
    """Return the chance, in per cent, of living through a failed save."""
    if part.bard:
        return 0
    *_, con_lost = part.calling.fatigue["Exhausted"]
    return at(part.tables.shock, part.caster.body.score("con") - con_lost - 1)


def draw(part: Subsystem, request: Request, plan: Plan, cost: int, points: int) -> None:
    """Check that the spell can be drawn, and say on the plan what it risks."""
    spell, name, level = request.spell, part.sheet.name, part.caster.level
    if not part.house.on("spellpoints.biomana"):
        raise Refusal("Biomana is off. A DM can use `/campaign set option:spellpoints.biomana value:on`.")
    if part.state.collapse:
        raise Refusal(f"{name}'s last Biomana spell is still running, and they cannot draw on Biomana again so soon.")
    if points:
        raise Refusal(f"Biomana needs an empty pool, and {name} has {points} left. Leave out `biomana`.")
    if request.numbers or "major" in request.flags:
        raise Refusal("A Biomana spell is cast at its normal cost. Leave out the extra points and levels.")
    if cost > level:
        raise Refusal(f"{spell.name} costs {cost}, and {name} can draw {level} from Biomana. Choose a cheaper spell.")
    longest = 10 * level // part.calling.levels_a_biomana_round
    if spell.phases() > longest:
        raise Refusal(
            f"{name}'s Biomana spell can take at most {longest / 10:g} rounds to cast. Choose a quicker spell."
        )
    fails = min(20, _save(part) + spell.level - 1) / 20
    plan.cost = f"{cost} from Biomana"
    plan.most_rounds = level - 1 if part.bard else level
    if plan.facts and (plan.facts.length or plan.facts.until_ended):
        plan.notes.append(f"A Biomana spell lasts {text.count(plan.most_rounds, 'round')} at most.")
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


def fate(part: Subsystem, collapse: Collapse) -> str:
    """Return what the collapse does, as words that begin with the caster's name."""
    if collapse.hours is None:
        return f"{part.sheet.name} dies"
    if collapse.hours:
        return f"{part.sheet.name} falls into a coma for {text.count(collapse.hours, 'hour')}"
    return f"{part.sheet.name} collapses"


def roll_collapse(part: Subsystem, circle: int, dice: Dice) -> list[str]:
    """Roll what will follow the spell, keep it until the spell ends, and return the rolls in words."""
    lines: list[str] = []
    collapse = part.state.collapse = Collapse(_coma_hours(part, circle, dice, lines), part.sheet.elapsed)
    return [*lines, f"When the spell ends, {fate(part, collapse)}."]


def fall(part: Subsystem) -> list[str]:
    """Let the collapse fall, if one is waiting, and return the news. A late one counts from when it was due."""
    collapse, part.state.collapse = part.state.collapse, None
    if collapse is None:
        return []
    news = f"The Biomana spell is over, and {fate(part, collapse)}."
    if collapse.hours is None:
        part.state.overload = Overload(dead=True)
        return [news]
    wakes = min(collapse.latest, part.sheet.elapsed) + collapse.hours * clock.HOUR
    days = 0 if part.bard else collapse.hours
    part.state.overload = Overload(wakes, wakes + days * clock.DAY)
    worse = "" if part.bard else f", and AC, saves and movement are {SHOCK_PENALTY} worse"
    mending = f"They stay so for {text.count(days, 'day')} after waking. Then each" if days else "Each"
    return [news, f"STR, DEX and CON drop to 1{worse}. {mending} day of rest gives back 1 point."]
