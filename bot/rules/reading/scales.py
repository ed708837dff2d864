"""A house rule's figures as a DM types or pastes them: a list by level, or a formula."""

import re
from collections.abc import Collection

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.core.formulas import Formula, Scale
from bot.rules.model.sheet import SCORES

_IN_FULL = "strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"
_PLAIN = [
    (re.compile(r"^=|\.$"), ""),
    (re.compile(r"\b(?:caster |spell )?(?:levels?|lvl)\b"), "level"),
    *((re.compile(rf"\b{name}\b"), name[:3]) for name in _IN_FULL),
    (re.compile(r"×|(?<![a-z])x|\bper\b|(?<=[0-9]) ?(?=level|\()"), "*"),
    (re.compile(r"÷"), "/"),
]
_LIST = re.compile(r"[0-9][0-9,; |]*")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+")


def read(
    typed: str,
    names: Collection[str] = ("level", *SCORES),
    limit: limits.Limit = limits.POINTS,
    top_level: int = limits.MAX_LEVEL,
) -> Scale:
    """Read a list by level, or a formula in these names. Refuse one that could pass the limit at any level."""
    typed = text.unhinted(typed)
    plain = typed.lower().strip("{}[] ")
    for written, meant in _PLAIN:
        plain = written.sub(meant, plain)
    scale = Scale(_values(plain, limit)) if _LIST.fullmatch(plain) else Scale(formula=_formula(plain, typed, names))
    if unknown := sorted(scale.names.difference(names)):
        usable = f"A formula here can use {text.listed(map(text.code, names))}." if names else "Give one number."
        raise Refusal(f"“{unknown[0]}” means nothing here. {usable}")
    scores = dict.fromkeys(SCORES, (0, limits.MAX_SCORE))
    most = max(scale.most(level, scores) for level in range(1, top_level + 1))
    if scale.formula and most <= 0:
        raise Refusal(f"“{typed}” is never more than 0. Check its signs, or write `0`.")
    limit.check(max((most, *scale.values)))
    return scale


def _formula(plain: str, typed: str, names: Collection[str]) -> Formula:
    try:
        formula = Formula.read(plain)
    except ValueError:
        formula = None
    if not formula or not formula.names:  # `1-3-5` and `1/3/5` are lists gone wrong, and `-3` is no amount.
        raise Refusal(
            f"“{typed}” is not a list or a formula. Write whole numbers of 0 or more, like `1, 3, 5`, or use "
            f"{', '.join(names)}, whole numbers, + - *, min, max, and / by a number other than 0, like `3*level/2`."
        )
    if fraction := re.search(r"(?<![*/0-9])([0-9]+)/([0-9]+)\*", str(formula)):
        raise Refusal(f"`{fraction[0][:-1]}` would round down first. Divide last, like `3*level/2`.")
    return formula


def _values(pasted: str, limit: limits.Limit) -> tuple[int, ...]:
    """Read a list of numbers. Where spaces part them, a comma with no space after it marks thousands."""
    chunks = [chunk.strip(",") for chunk in re.findall(r"[0-9][0-9,]*", pasted)]
    values: list[str] = []
    for chunk in chunks:
        whole = chunk.replace(",", "")
        if _THOUSANDS.fullmatch(chunk) and (len(chunks) > 1 or len(whole) == 4 or chunk.endswith(",000")):
            values.append(whole)
            continue
        parts = chunk.split(",")
        in_order = "" not in parts and parts == sorted(parts, key=int)
        may_be_one = _THOUSANDS.fullmatch(chunk) and len(parts) == 2 and int(whole) <= limit.most
        if may_be_one or "" in parts or (not in_order and re.search(r",[0-9]{3}\b", chunk)):
            raise Refusal(f"Which commas in “{chunk}” part the values? Put a space after each of those: `800, 1,500`.")
        values += parts
    if any(len(value) > 1 and value.startswith("0") for value in values):
        raise Refusal("A number cannot begin with 0, or hold a space. Write the list like `800, 1,000`.")
    return tuple(map(int, values))
