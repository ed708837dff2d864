"""What a player is asked to confirm before a cast: one that is dangerous, cannot work, or wastes unfinished work."""

from bot.rules.core import clock
from bot.rules.core.errors import Refusal
from bot.rules.model.plan import Plan
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.systems.base import AnySystem
from bot.rules.systems.character import Character

NEEDS_PRIVACY = "That cast needs a private reply, and a mention has none. Use `/cast`."


def break_off(character: Character) -> tuple[list[str], str]:
    """End the caster's timer. Return what came of that, and a warning if its progress is lost.

    A system's own work is always lost. A rest is lost if it has begun and has earned nothing, except that a broken
    sleep can be taken up again.
    """
    timer = character.sheet.timer
    if timer is None:
        return timers.break_off(character), ""
    before, promised = character.summary(), timers.promise(character)
    told = timers.break_off(character)
    if not timer.casting and not (timer.done and timer.kind != "sleep" and before == character.summary() != promised):
        return told, ""
    left = clock.span(timer.length - timer.done)
    return told, (
        f"{character.sheet.name} has {left} of {timers.name(timer)} to go, and casting now loses what is unfinished. "
        "`/wait` finishes it first."
    )


def sure_failure(system: AnySystem, plan: Plan) -> str:
    """Return a warning if no roll could make the cast work. It goes by what the player knows, so no secret shows."""
    check, outcomes = plan.check, system.spec.outcomes
    if check is None:
        found = {plan.seems or plan.outcome}
    else:
        modifier, found = sum(mod.value for mod in check.mods if mod.origin != "hidden"), set()
        totals = range(check.dice, check.dice * check.sides + 1)
        for rolled in totals if check.under else reversed(totals):  # The best roll first, which nearly always works.
            if outcomes[outcome := system.outcome(check, rolled, modifier)].works:
                return ""
            found.add(outcome)
    if any(name not in outcomes or outcomes[name].works for name in found):
        return ""
    return f"This cast cannot work: it is sure to be a {' or a '.join(sorted(found))}. `/odds` shows why."


def warning(session: Session, character: Character, system: AnySystem, plan: Plan, wasted: str) -> str:
    """Return all that must be confirmed before this cast, or nothing. `wasted` comes from `break_off`."""
    if plan.warning and session.who.aloud:
        raise Refusal(NEEDS_PRIVACY)
    hp = character.body.hp
    down = f"{character.sheet.name} is at {hp}." if character.sheet.max_hp and hp.left <= 0 else ""
    return " ".join(filter(None, [down, wasted, sure_failure(system, plan), plan.warning]))
