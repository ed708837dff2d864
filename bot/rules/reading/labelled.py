"""One sum of dice, and the words before, between and after its terms."""

import re

from bot.rules.core import numberwords
from bot.rules.core.dice import Sum
from bot.rules.core.errors import Refusal
from bot.rules.core.notation import NUMBER, POOL
from bot.rules.core.text import clean

HOW = "Write a sum of dice and numbers, then what it is for, like `2d6+1 save vs poison`."
DIE = r"[0-9]*d[0-9%]"


def pattern(*alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(alternatives), re.IGNORECASE)


_PUNCTUATION = " #,;:.!-"
_ORDINAL = r"[0-9]+(?:st|nd|rd|th)\b"
_OPERAND = rf"(?:\( ?[-+]?)*(?:{POOL}|(?!{_ORDINAL}){NUMBER})(?: ?\))*"
_OPERATOR = r"(?:[-+*/×÷]|(?<![a-z])x|(?<=k[hl])x)"
_RUN = pattern(rf"(?:(?P<joint>(?:\) ?)*{_OPERATOR}) ?|(?<![\w#])){_OPERAND}(?: ?{_OPERATOR} ?{_OPERAND})*")
_ASIDE = pattern(  # Brackets that hold words.
    rf"(?<![-+*/×÷])(?<![-+*/×÷] )\((?![^()]*{DIE})(?=[^()]*[a-z]{{2}})[^()]*\)",
    rf"\[(?![^\[\]]*{DIE})[^\[\]]*\]",
)
_COUNTS_THINGS = pattern("%", rf"[a-z ]+: ?{DIE}")  # After a number: `30% chance`, `2 attacks: 1d20`.
_NAMES_A_THING = pattern(r"\b(?:an?|the|my|his|her|their|its|ac|dc|thac0|vs\.?|includes?|including|incl\.?) $")

_SPOKEN = {"plus": "+", "minus": "-", "times": "*", "multiplied by": "*", "divided by": "/"}
_REWORDED = [
    *((pattern(rf"\b{words} (?=[0-9(]|d[0-9%])"), f"{sign} ") for words, sign in _SPOKEN.items()),
    (pattern(r"(^|[-+*(] ?)([0-9]+) d ?(?=[0-9%])"), r"\1\2d"),  # `2 d6`
    (pattern(r"\+ ?(?=-[0-9])", r"\\(?=\*)"), ""),  # `+-1`, `\*`
    (pattern(r"^percentiles?(?: dice| die)?$"), "d100"),
    (pattern(r"\(((?:keep|drop) [^()]*)\)"), r"\1"),
    (pattern(rf"\+ ?([a-z]{{3,}}):? ({POOL})"), r"+ \2 \1"),  # `+ fire 2d6`
]
_TWO_WAYS = {  # Arithmetic that people also write for something else, by its fix.
    "If that `-` is a minus, put no space after it. If not, put a word before the number.": pattern(
        r"[0-9][-+][0-9]+(?: [a-z ]+)? - [0-9]+ [a-z]",  # `1d8+3 - 2 hands`
        r" - [0-9]+'",  # `d20 - 10' pole`
        rf"^- {DIE}",  # `roll — 1d6`
    ),
    "For a minus, write `1d20-2`. For a label, put a word before the number.": pattern(r" -- [0-9]"),
    "To divide it all, write `(2d6+3)/2`. For two rolls, `d20+10, d20+5`.": pattern(r"d[0-9]+ ?[-+] ?[0-9]+/[0-9]"),
    "Write the number of dice like `3d6`.": pattern(rf"\b(?!one\b){numberwords.SPELT} d[0-9%]"),
}
_HIDDEN = {  # What a label cannot hold, by its fix.
    "To roll a die again on its top face, write `4d6!`. Dice cannot explode on any other face.": pattern(
        r"^(?:i?e$|(?:i?e|xo)[0-9]+\b)"
    ),
    "I do not compare, count or reroll dice, so leave it out. A number to beat can be words, like `vs 15`.": pattern(
        r"[<>=≤≥]+ ?-?[0-9]+",
        r"\bre-?roll\w* (?:any |all )?(?:[0-9]|ones)\w*",
        r"\b(?:i?r[ora]?|m[ia]|c[sf])[0-9]+\b",  # Other bots' rerolls, minimums and successes.
        r"^(?:t|tn|f)[0-9]+\b",  # Their target numbers and failures, straight after the dice.
    ),
    "Write it once, straight after its dice: `4d6kh3`, `3d6!` or `1d20+5 adv`.": pattern(
        r"\b(?:keep|drop|take|pick|use|choose) (?:the )?(?:high|low|best|worst)(?:er|est)?\b",
        r"\b(?:highest|lowest|(?:best|worst) of|(?:keep|drop) [0-9]+|k[0-9]+|[kd][hl][0-9]*)\b",
        r"^\(?(?:high(?:er)?|low(?:er)?|best|worst|[hl]|[bw][0-9]+)\)?$",
        r"\b(?:(?:dis)?adv|dis|with (?:dis)?advantage)\b",
        r"^explod\w+|^p[0-9]+\b",
    ),
    "Write it as arithmetic, like `8d6/2` or `(1d8+3)*2`, or as repeats, like `3#d20`.": pattern(
        r"\b(?:halved?|doubled|tripled|squared)\b",
        r"^(?:half|double|triple)(?: damage| dmg| of)?$",  # But `save for half` is a label.
        rf"\b(?:times|(?:divided|multiplied) by) {numberwords.SPELT}",
        r"\b(?:twice|thrice|[0-9]+ times|[0-9]+x|(?:rr|repeat) [0-9]+)\b",
        r"\b(?:min|max)(?:imum)?(?: of)? ?[0-9]+",
        r"(?:\bper|/) ?(?:caster )?(?:level|lvl)\b",
    ),
    "If it counts, put it in the sum, like `2d6+1`. If not, leave it out.": pattern(
        rf"(?<![a-z]){DIE}\w*|\b[0-9]+df?\b",
        rf"(?:[-+*/^]|\bx) ?(?!{_ORDINAL})\(?[0-9]+",
        r"(?:(?<![0-9])\+|[×÷]) ?\w*",  # But `need 14+` is a label.
        rf"\b(?:plus|minus) \w+|(?:^and|^&|\b(?:add|subtract|less|mod|bonus)) (?:[0-9]+|{numberwords.SPELT})",
        rf"^-{numberwords.SPELT}",
        r"(?<=[a-z] )(?:and|&) [0-9]+ [a-z]+",  # `2d6 fire and 3 cold`, but not `goblins 1 and 2`.
    ),
}
_DANGLING = pattern(  # What cannot come straight after a term.
    r"[.,][0-9]",
    r"-[a-z]|\*| ?[/^+]| ?[*x] | ?[-*x] ?$",
    r" ?[^\w (\[#,;:.'\"-]+ ?[0-9]",  # Some other sign, and a number.
    r"(?![a-z]{3,}\b|[gschx]p\b|ft\b)\w",  # Letters, unless they are a word or a unit.
)


def need_plain(label: str) -> None:
    """Refuse a label that holds dice, an amount or an operator, since the roll would leave it out."""
    for fix, hidden in _HIDDEN.items():
        if match := hidden.search(label):
            raise Refusal(f"“{match[0].strip()}” would not count in the roll, because it is read as a label. {fix}")


def cleaned(typed: str) -> str:
    """Clean a line of dice as `text.clean` does, except that a long dash stays a pause and is no minus."""
    return clean(re.sub(r"(?<=[0-9%!)]) ?[—―] ?(?=[0-9]+ [^\W\d])", " -- ", typed))


def read(text: str, how: str = HOW) -> tuple[Sum, str]:
    """Return the sum and its label. If words stand between the terms, the label is the whole text."""
    for words, plain in _REWORDED:
        text = words.sub(plain, text)
    for fix, unclear in _TWO_WAYS.items():
        if unclear.search(text):
            raise Refusal(f"“{text}” can be read in two ways. {fix}")
    spans = _spans(text)
    if not spans:
        raise Refusal(how)
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    before, *between, after = gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    for gap in gaps:
        need_plain(gap.strip(_PUNCTUATION.replace("-", "")))
    if any(map(_DANGLING.match, gaps[1:])):
        raise Refusal(f"I cannot tell where the sum ends in “{text}”. {how}")
    sums = " ".join(text[start:end] for start, end in spans)
    if any(gap.strip(_PUNCTUATION) for gap in between):
        return Sum.as_written(sums), text
    label = " ".join(filter(None, (before.strip(_PUNCTUATION), after.lstrip(_PUNCTUATION + "%").rstrip(" ,;:"))))
    return Sum.read(sums), label[1:-1] if _ASIDE.fullmatch(label) else label


def _spans(text: str) -> list[tuple[int, int]]:
    """Return where the arithmetic is. A number that stands among words is part of the label."""
    spans: list[tuple[int, int]] = []
    for run in _RUN.finditer(_ASIDE.sub(lambda aside: "_" * len(aside[0]), text)):
        start, end = run.span()
        gap = text[spans[-1][1] if spans else 0 : start]
        worded = bool(gap.strip(_PUNCTUATION))
        if run[0].strip("() ").replace(",", "").isdecimal() and (worded or _COUNTS_THINGS.match(text, end)):
            if re.match(rf" {DIE}", text[end:], re.IGNORECASE) and text[end + 1] in "dD":
                raise Refusal(f"Is {run[0]} the number of dice? Write it like `2d6`, or put a colon after the label.")
            continue
        if spans:
            _need_joined(run, gap, text, text[spans[0][0] : spans[-1][1]])
        elif worded and re.match(rf"- {DIE}", run[0], re.IGNORECASE):  # `Attack - 1d20`
            start += 2
        elif worded and re.match(r"-|[0-9]+ ?-", run[0]):
            raise Refusal(f"Is the `-` in “{run[0]}” a minus? Put the dice first, or a colon after the label.")
        spans.append((start, end))
    return spans


def _need_joined(run: re.Match[str], gap: str, text: str, so_far: str) -> None:
    """Refuse arithmetic after words if it may be another roll, or a name like `my +1 sword`."""
    has_dice, rest = re.search(DIE, run[0], re.IGNORECASE), text[run.end() :].strip(_PUNCTUATION)
    if re.fullmatch(r"\(?[0-9]+-[0-9]+\)?", run[0]):
        raise Refusal(f"“{run[0]}” would not count as a range. Write a range like `1 to 2`.")
    if not run["joint"] or (has_dice and run[0].startswith("- ") and gap.strip()):
        raise Refusal(
            f"Is “{run[0]}” part of the sum? Join it with its sign, like `2d6+1` or `1d20-1d4`, "
            "or put a comma between two rolls."
        )
    has_bonus = re.search(r"[-+] ?[0-9]+(?![0-9d])", so_far, re.IGNORECASE)
    may_be_a_name = gap.lower().endswith(("with ", "using ")) if rest else has_bonus and gap.strip(_PUNCTUATION)
    hyphenated = run["joint"] == "-" and gap[-1:].isalpha()
    if not has_dice and run["joint"] in "+-" and (may_be_a_name or hyphenated or _NAMES_A_THING.search(gap)):
        raise Refusal(
            f"Does “{run[0]}” count? If so, put it beside the dice, like `2d6+1`. If not, leave out its sign."
        )


def has_dice(typed: str) -> bool:
    return bool(re.search(POOL, typed, re.IGNORECASE))
