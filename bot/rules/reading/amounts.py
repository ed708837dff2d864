"""A change to hit points: a direction, an amount that may be dice, and a reason."""

from msgspec import Struct

from bot.rules.core import limits
from bot.rules.core.dice import Sum
from bot.rules.core.errors import Refusal
from bot.rules.reading import labelled
from bot.rules.reading.labelled import pattern

_HOW = "Write the amount and then any reason, like `-3`, `+1d8 potion` or `=10`."
_CHANGE = pattern(
    r"(?:(?P<sign>[-+=])|(?P<hurt>(?:takes?|took|los[et]s?|damage|minus) )|(?P<healed>(?:heal(?:s|ed)?|plus) ))?"
    r" ?(?P<amount>(?:(?<==)-|(?<== )-)?(?:[0-9(]|d[0-9%]).*)"
)
_UNIT = pattern(r"^(?:hps?|hit ?points?|points?|pts?)\b(?: of\b)?[ ,:.-]*")
_TEMPORARY = pattern(r"(?:temp(?:orary)?|thp)\b\.?(?: ?(?:hps?|hit ?points?|points?|pts?)\b)?[ ,:-]*")
_OTHER_UNIT = pattern(r"(?:[cseg]p|pp|mp|xp|gold|mana|spell ?points?|str|dex|con|int|wis|cha|levels?)(?: damage)?$")
_MAXIMUM = pattern(r"(?:to )?max(?:imum)?\b(?: ?hps?\b| hit ?points\b|$)")
_HURT, _HEALED = pattern(r"(?:\w+ )?(?:damage|dmg)\b(?! heal)"), pattern(r"heal(?:ing|ed)?$")
_SEVERAL_HITS = pattern(r"^[0-9]+[^-+0-9]*- ?[0-9]", r"[a-z], [0-9]+ [a-z]", r"[a-z] x ?[0-9]")  # `-3 -4`, `-6 bite x2`


class HpChange(Struct, frozen=True):
    sign: str  # `-`, `+` or `=`, for the whole amount.
    amount: Sum
    reason: str = ""
    temporary: bool = False  # Temporary hit points: `+5 temp`.


def read(typed: str, why: str = "") -> HpChange:
    """Read a change like `-2d6+1 the ogre's club`, `+1d8 potion`, `=10`, `5 damage` or `+5 temp`.

    `why` is a reason that was given apart, so no number in it is added to the amount.
    """
    match = _CHANGE.fullmatch(labelled.cleaned(typed))
    if not match:
        raise Refusal(_HOW)
    amount, label = labelled.read(match["amount"], _HOW)
    reason = _UNIT.sub("", f"{label} {labelled.cleaned(why)}".strip()).strip(".")
    limits.POINTS.check(max(amount.most, -amount.least))
    if not amount.count and "%" in match["amount"]:
        raise Refusal(f"Give a number of hit points, and not a percentage. {_HOW}")
    if _OTHER_UNIT.match(reason):
        raise Refusal(f"This command changes hit points, and not “{reason}”. {_HOW}")
    if _MAXIMUM.match(reason):
        raise Refusal("To change the maximum hit points, use `/caster edit hp:`.")
    if temp := _TEMPORARY.match(reason):
        return HpChange(match["sign"] or ("-" if match["hurt"] else "+"), amount, reason[temp.end() :], temporary=True)
    said = "-" if match["hurt"] or _HURT.match(reason) else "+" if match["healed"] or _HEALED.match(reason) else ""
    sign = match["sign"] or said
    if not sign or said not in ("", sign):
        raise Refusal(f"Say which way: `-{amount}` takes away, `+{amount}` adds, and `={amount}` sets it.")
    if _SEVERAL_HITS.search(match["amount"]) or (sign == "=" and "/" in match["amount"]):  # `=10/14`
        raise Refusal(f"Give just one amount, and add up several hits first. {_HOW}")
    return HpChange(sign, amount, reason)
