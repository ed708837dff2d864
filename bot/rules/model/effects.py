"""What a cast's effects mean, which their labels say, and what they come to once a DM has had their say."""

import re
from functools import lru_cache

from msgspec import Struct, structs

from bot.rules.core import limits
from bot.rules.core.dice import Dice, Rolled
from bot.rules.model import facts
from bot.rules.model.entries import Cast
from bot.rules.model.facts import Lasting
from bot.rules.model.plan import HEALING, PLAIN_DAMAGE, Plan, Strength

Effect = tuple[str, str]  # A label and its dice.

ALL_HP = limits.POINTS.most  # Healing of this much is all that is missing.
EACH_ROUND, FIRST_TARGET, SHARED = "damage each round", "damage to the first target", "shared damage"
_TAKEN = {*PLAIN_DAMAGE, EACH_ROUND, FIRST_TARGET, SHARED, "damage drained to the caster", HEALING.lower()}
_TEMPORARY = {"temporary hit points", "temporary hp", "temp hp"}
_COUNTS = {"count", "uses", "attacks blocked", "images", "meteors", "points absorbed", "spell levels turned"}
_CAP = re.compile(r" \(at most ([0-9]{1,4})\)$")
_NEGATES = re.compile(r"negates(?! and)|disbelief|^vs\.? (?!.*half)", re.IGNORECASE)


class Roles(Struct, frozen=True):
    """Which of a cast's effects the bot acts on."""

    applied: Effect | None  # Its one plain damage or healing.
    on_a_save: Effect | None  # What a target takes in place of that, if they save.
    each_round: Effect | None
    count: Effect | None
    is_temporary: bool  # The count is of temporary hit points.
    heals: bool


def _bare(label: str) -> str:
    return _CAP.sub("", label).lower()


@lru_cache(maxsize=1024)
def roles(effects: tuple[Effect, ...]) -> Roles:
    """Return which of these effects the bot acts on, by their labels."""

    def only(labels: set[str]) -> Effect | None:
        found = [each for each in effects if _bare(each[0]) in labels]
        return found[0] if len(found) == 1 else None

    applied, temporary = only(_TAKEN), only(_TEMPORARY)
    telling = [applied] if applied else effects
    heals = bool(telling) and all(HEALING.lower() in label.lower() for label, _ in telling)
    count = temporary or only(_COUNTS)
    return Roles(applied, only({"damage on a save"}), only({EACH_ROUND}), count, bool(temporary), heals)


def is_applied_as(plan: Plan, label: str) -> bool:
    """Return whether the cast's plain damage has this label."""
    applied = roles(plan.effects).applied
    return applied is not None and _bare(applied[0]) == label


def has_trait(plan: Plan, trait: facts.Trait) -> bool:
    return plan.facts is not None and plan.facts.trait == trait


def is_shared(plan: Plan) -> bool:
    """Return whether its damage is shared out among its targets, and not dealt to each."""
    return has_trait(plan, "shared") or is_applied_as(plan, SHARED)


def save_negates(plan: Plan) -> bool:
    """Return whether a target who saves is not affected at all."""
    return plan.facts is not None and bool(_NEGATES.search(plan.facts.save))


def is_plain(label: str) -> bool:
    """Return whether an effect with this label is damage or healing that comes with no condition."""
    return _bare(label) in _TAKEN


def changes_hp(label: str) -> bool:
    """Return whether an effect with this label is damage or healing of any kind."""
    return is_plain(label) or "damage" in label.lower() or HEALING.lower() in label.lower()


def has_hp_dice(plan: Plan) -> bool:
    """Return whether `+2 a die` would change anything."""
    return any(changes_hp(label) and "d" in dice for label, dice in plan.effects)


def _scaled(amount: int, strength: Strength) -> int:
    return max(1, amount // 2) if strength == "half" else 2 * amount if strength == "double" else amount


def worth(rolled: Rolled, strength: Strength) -> int:
    """Return what a roll counts for, after the DM's effect and any `(at most 8)` in its label."""
    total, cap = rolled.total, _CAP.search(rolled.label)
    if total <= 0 or (total == ALL_HP and not rolled.faces):
        return total
    bonus = 2 * len(rolled.faces) if strength == "+2 a die" and changes_hp(rolled.label) else 0
    if not cap:
        return _scaled(total, strength) + bonus
    return min(int(cap[1]), _scaled(min(int(cap[1]), total), strength) + bonus)


def figure(cast: Cast, effect: Effect | None) -> int | None:
    """Return what this effect of the cast counts for, or None if it has not been rolled."""
    rolled = cast.rolled(*effect) if effect else None
    return max(0, worth(rolled, cast.strength)) if rolled else None


def roll_time(plan: Plan, dice: Dice, round_seconds: int) -> Lasting | None:
    """Roll how long the cast runs, if it does. Temporary hit points with no duration last until they are lost."""
    lasts = facts.lasting(plan.facts, dice, round_seconds) if plan.facts else None
    if lasts is None and plan.facts and roles(plan.effects).is_temporary:
        lasts = Lasting(None)
    return structs.replace(lasts, round_seconds=round_seconds) if lasts else None


def running_time(cast: Cast, lasts: Lasting | None) -> Lasting | None:
    """Return the time that was rolled, after the DM's effect and the plan's cap. None if the spell does not run."""
    if lasts and lasts.seconds and cast.strength:
        step = lasts.round_seconds if lasts.in_rounds and lasts.round_seconds else 1
        lasts = structs.replace(lasts, seconds=step * _scaled(lasts.seconds // step, cast.strength))
    if lasts and cast.plan.most_rounds is not None:
        most = cast.plan.most_rounds * lasts.round_seconds
        if lasts.seconds is None or lasts.seconds > most:
            return structs.replace(lasts, seconds=most, in_rounds=True) if most else None
    return lasts
