"""`/odds`: the exact chance of each outcome of a plan."""

from bot.rules.actions.casting import casting
from bot.rules.core import text
from bot.rules.core.errors import Choice, Refusal
from bot.rules.model.audience import Line
from bot.rules.model.plan import Plan
from bot.rules.reading import castline
from bot.rules.reading.request import Request
from bot.rules.session import access, answers
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.systems.base import AnyMagic
from bot.rules.views import castpost
from bot.rules.views.cards import Card


def _as_seen(session: Session, magic: AnyMagic, request: Request) -> Plan:
    """The plan, less whatever is the DM's secret."""
    plan = casting.planned(session, magic, request)
    if not session.viewer.dm:
        plan.outcome = plan.seems or plan.outcome
        if plan.check:
            plan.check.mods = [mod for mod in plan.check.mods if mod.origin != "hidden"]
    return plan


def _gains(magic: AnyMagic, request: Request, now: Plan, then: Plan) -> list[str]:
    """What differs in the second plan: chances, effect dice and scaled values."""
    before, after = magic.chances(now), magic.chances(then)
    gains = [
        f"{outcome} {text.percent(float(before.get(outcome, 0)))} → {text.percent(float(after.get(outcome, 0)))}"
        for outcome in magic.outcomes
        if before.get(outcome) != after.get(outcome)
    ]
    gains += [f"{label} {dice}" for label, dice in then.effects if (label, dice) not in now.effects]
    if request.spell.scaling and then.notes[0] != now.notes[0]:
        gains.append(then.notes[0])
    return gains


def _one_more(session: Session, magic: AnyMagic, request: Request, now: Plan) -> str:
    if "sp" not in magic.words or "free" in request.flags:
        return ""
    try:
        then = _as_seen(session, magic, castline.extended(request, "+1sp", casting.grammar(magic)))
    except Refusal:
        return "One more point cannot go into this cast."
    gains = _gains(magic, request, now, then)
    return f"One more point: {', '.join(gains)}" if gains else "One more point would change nothing."


def _read(line: str, magic: AnyMagic) -> Request:
    """Where `/cast` would offer buttons, spell out the lines."""
    try:
        return castline.parse(line, casting.grammar(magic))
    except Choice as choice:
        raise Refusal(f"{choice} Try {text.listed(map(text.code, choice.lines.values()), 'or')}.") from None


def odds(session: Session, spell: str, caster: str | None) -> Card:
    sheet, line = casting.addressed(session, text.unhinted(spell), caster)
    magic = access.take_up(session, sheet)
    request = _read(line, magic)
    told = timers.cut_short(magic)
    plan = _as_seen(session, magic, request)
    chances, check = magic.chances(plan), plan.check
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
        "Only the DM knows for sure." if plan.seems and not session.viewer.dm else "",
        *(f"{label} {dice}" for label, dice in plan.effects),
        *plan.notes,
        plan.warning,
        f"Cost {plan.cost} · now {magic.summary()}",
        "Casting would end their timer early." if told else "",
        _one_more(session, magic, request, plan),
    ]
    return answers.show(session, f"Odds · {sheet.name}'s {plan.spell}", lines)
