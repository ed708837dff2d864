"""`/odds`: the exact chance of each outcome of a plan."""

from bot.rules.actions.casting import planning
from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import GAP, Line
from bot.rules.model.plan import Plan
from bot.rules.reading import castline
from bot.rules.reading.request import Request
from bot.rules.session import answers
from bot.rules.session.session import Session
from bot.rules.systems import forecast
from bot.rules.systems.base import AnySystem
from bot.rules.views import castpost, factlines, rolls
from bot.rules.views.cards import Card


def _gains(system: AnySystem, now: Plan, then: Plan) -> list[str]:
    """Return what differs in the second plan: chances, effect dice and scaled values."""
    before, after = forecast.chances(system, now), forecast.chances(system, then)
    gains = [
        f"{outcome} {text.percent(float(before.get(outcome, 0)))} → {text.percent(float(after.get(outcome, 0)))}"
        for outcome in reversed(list(system.spec.outcomes))
        if before.get(outcome) != after.get(outcome)
    ]
    gains += [f"{label} {dice}" for label, dice in then.effects if (label, dice) not in now.effects]
    if then.scaling != now.scaling:
        gains.append(then.scaling)
    if then.facts and then.facts != now.facts:
        gains.append(factlines.line(then.facts))
    return gains


def _one_more(session: Session, system: AnySystem, request: Request, now: Plan) -> str:
    if "sp" not in system.spec.words or "free" in request.flags or request.item:
        return ""
    try:
        then = planning.as_seen(session, system, castline.extended(request, "+1sp", planning.grammar(session, system)))
    except Refusal:
        return "One more point cannot go into this cast."
    gains = _gains(system, now, then)
    return f"With one more point: {', '.join(gains)}" if gains else "One more point would change nothing."


def _now(system: AnySystem, request: Request, plan: Plan) -> str:
    return " · ".join(map(str, map(system.ledger().gauge, plan.spend))) if request.item else system.line()


def card(session: Session, system: AnySystem, request: Request, plan: Plan, *, interrupts: bool) -> Card:
    """Return the plan's cost and odds. `interrupts` is whether the cast would end a timer."""
    now = _now(system, request, plan)
    chances, check = forecast.chances(system, plan), plan.check
    lines: list[Line | str] = [f"Read “{request.guessed}” as {plan.spell}." if request.guessed else ""]
    if check:
        label = check.dice_name()
        total = (
            Line(f"{label} needs at most", value=f"{check.modifier()}")
            if check.under
            else Line(f"Added to {label}", value=f"{check.modifier():+}")
        )
        lines += [*castpost.mod_rows(check, total.to), total]
    lines += [
        f"{text.bar(float(chance), 1, 10)} {outcome} {text.percent(float(chance))}"
        for outcome, chance in chances.items()
    ]
    lines += [
        GAP,
        "This can fail, and only the DM knows whether it will." if plan.seems and not session.viewer.dm else "",
        *(f"{label} {rolls.unrolled(dice)}" for label, dice in plan.effects),
        factlines.line(plan.facts) if plan.facts else "",
        plan.scaling,
        *plan.notes,
        plan.warning,
        GAP,
        f"Cost {plan.cost}",
        f"They have {now}" if now else "",
        "Casting now would end their rest or work early. These figures allow for that." if interrupts else "",
        _one_more(session, system, request, plan),
    ]
    return answers.show(session, f"Odds · {system.sheet.name}'s {plan.spell}", lines)
