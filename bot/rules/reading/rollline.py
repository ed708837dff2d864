"""The roll line: sums of dice among the words that label them. A label hides no dice, amount or operator."""

import re
from itertools import pairwise

from msgspec import Struct

from bot.rules.core import limits, numberwords, terms
from bot.rules.core.dice import Sum
from bot.rules.core.errors import Refusal
from bot.rules.core.notation import NUMBER, POOL
from bot.rules.core.terms import DiceGroup, Term
from bot.rules.reading import hiding, labelled
from bot.rules.reading.hiding import Secrecy, closed_up
from bot.rules.reading.labelled import DIE, pattern

_NOTE = pattern(rf"(?<![0-9])#(?![0-9])|#(?![0-9]| ?\(?{POOL})")
_EMPHASIS = pattern(r"(?<![\w)*])([*_~']{1,3})(?=[\w(])(.+?)(?<=[\w)%!])\1(?![\w(])")
_VERB = pattern(r"^(?:i |i'll |[/!])?(?:r|rolls?|rolling) (?:an? )?(?=[0-9(]|d[0-9%])", r"^a (?=d[0-9%])")
_WORD_BEFORE = pattern(r"(?<![0-9])[^\W\d]+ $")
_A_THING = pattern(r"\b(?:a|the|my|his|her|their|our|its|your|no|not|of) $")
_PARTINGS = (
    pattern(r"[;|]"),
    pattern(r",(?![0-9]{3}\b)|\. "),
    pattern(r" (?:and|then|&) "),
    pattern(r" (?=(?:[a-z]+:|damage|dmg) ?$)|(?<=to hit) $"),
)
_REPEAT = pattern(rf"(?:^|(?<=[^\W\d]) |: ?)([0-9]{{1,9}})(?: ?#|x(?!\()) ?(?=\(?{DIE})")
_TIMES = pattern(rf"[, ]+(?:([0-9]{{1,9}}|{numberwords.SPELT}) times|twice)\b(?! ?[0-9])")
_MAYBE_REPEAT = pattern(rf"^([0-9]{{1,2}})(?: x| ?×| times) ?(?=\(?{DIE})| [x×]([2-9])\b(?!,[0-9])")
_EDGE = pattern(
    r"(?:\b(?:with|at|w/) ?)?(?<![a-z])(?P<word>(?P<worse>dis)(?:adv(?:antage)?)?|adv(?:antage)?)(?![\w'-])\.?"
)
_SIGNED_D20 = pattern(r"^(?:[^0-9]*[ :]|[0-9]+[#x ] ?)?([-+])d20\b((?: ?[-+] ?[0-9d]+)*)")
_GOES_ON = pattern(rf" ?(?:[-+]|plus |minus )(?:{DIE}|{NUMBER})| ?\+")


class Roll(Struct, frozen=True):
    dice: Sum
    label: str = ""
    times: int = 1


class RollLine(Struct, frozen=True):
    rolls: list[Roll]
    secrecy: Secrecy


def read(line: str) -> RollLine:
    """Read a roll line. It must have been through `labelled.cleaned`."""
    body, *noted = _NOTE.split(line.replace("||", " "), maxsplit=1)
    body, secrecy = hiding.read(" ".join(_EMPHASIS.sub(r"\2", body).split()))
    note = "".join(noted).strip()
    labelled.need_plain(note)
    if secrecy != "secret" and (in_note := hiding.read(note)[1]) != "open":
        secrecy = in_note
    *rolls, last = map(_roll, _parts(_VERB.sub("", body)))
    rolls.append(Roll(last.dice, " ".join(filter(None, (last.label, note))), last.times))
    limits.ROLLS.check(sum(roll.times for roll in rolls))
    limits.DICE.check(sum(roll.times * roll.dice.count for roll in rolls))
    return RollLine(rolls, "secret" if "||" in line else secrecy)


def _parts(body: str) -> list[str]:
    """Return the text of each roll. Between two sums, the last of the strongest partings divides them."""
    parts, start = [], 0
    for one, other in pairwise(re.finditer(POOL, body, re.IGNORECASE)):
        found = (match for parting in _PARTINGS for match in [*parting.finditer(body, one.end(), other.start())][::-1])
        if cut := next((match for match in found if not _GOES_ON.match(body, match.end())), None):
            parts.append(body[start : cut.start()])
            start = cut.end()
    return [*parts, body[start:]]


def _roll(part: str) -> Roll:
    _need_our_advantage(part.strip())
    part, times = _without_repeat(part.strip().removeprefix("and ").removeprefix("then "))
    edge = _EDGE.search(part)
    if edge:
        before, after = part[: edge.start()], part[edge.end() :]
        spelt_out = edge[0].lower().rstrip(".").endswith("age") and edge.start("word") == edge.start()
        if _A_THING.search(before) or (spelt_out and _WORD_BEFORE.search(before)):
            raise Refusal(f"Is “{edge['word']}” for this roll? If so, write `adv` or `dis` after the dice.")
        part = closed_up(before, after)
    dice, label = labelled.read(part)
    if not dice.count:
        raise Refusal(labelled.HOW)
    return Roll(Sum.of(_with_edge(dice.term, -1 if edge["worse"] else 1)) if edge else dice, label, times)


def _need_our_advantage(part: str) -> None:
    """Refuse `+d20` and `-d20`, which other dice bots roll with advantage and disadvantage."""
    if match := _SIGNED_D20.search(part):
        rest, edge = f"d20{match[2]}", "adv" if match[1] == "+" else "dis"
        plain = f"`1{rest}`" if edge == "adv" else f"`-1{rest}`"
        raise Refusal(
            f"Other dice bots read `{match[1]}d20` as {'dis' * (edge == 'dis')}advantage. "
            f"For that, write `{rest} {edge}`. For a plain sum, write {plain}."
        )


def written(line: RollLine) -> str:
    """Return a line that makes these rolls."""
    parts = (f"{f'{roll.times}#' * (roll.times > 1)}{roll.dice} {roll.label}".strip() for roll in line.rolls)
    return "secret " * (line.secrecy == "secret") + "; ".join(parts)


def _without_repeat(part: str) -> tuple[str, int]:
    if match := _REPEAT.search(part) or _TIMES.search(part):
        times = numberwords.value(match[1] or "two")
        if not times:
            raise Refusal("That would roll nothing. Write repeats like `6#d20`.")
        return closed_up(part[: match.start()], part[match.end() :]), times
    if match := _MAYBE_REPEAT.search(part):
        dice, _ = labelled.read(_EDGE.sub("", closed_up(part[: match.start()], part[match.end() :])))
        count = match[1] or match[2]
        raise Refusal(f"For {count} separate rolls write `{count}#{dice}`, and to multiply one, `({dice})*{count}`.")
    return part, 1


def _with_edge(term: Term, keep: int) -> Term:
    """Give advantage to the roll's d20, or else to its only die. `2d20 adv` has the second die already."""
    parts, pools = terms.signed(term), terms.pools(term)
    meant = [pool for pool in pools if pool.sides == 20] or pools
    if (
        len(meant) != 1
        or meant[0] not in (DiceGroup(1, meant[0].sides), DiceGroup(2, 20))
        or (1, meant[0]) not in parts
    ):
        raise Refusal("`adv` and `dis` need one d20, or one die. For other dice say what to keep: `3d6kh2`, `2d8kl1`.")
    parts[parts.index((1, meant[0]))] = 1, DiceGroup(2, meant[0].sides, keep)
    return terms.series(parts)
