"""Format 1's casts, which kept their dice and cost as sentences. What cannot be read as numbers stays as text."""

import re
from itertools import takewhile

from bot.formats.plain import Old
from bot.rules.core.dice import Rolled
from bot.rules.core.tables import Drawn
from bot.rules.model.entries import Cast
from bot.rules.model.gauge import Gauge, Style
from bot.rules.model.plan import Check, Mod, Plan, Say
from bot.rules.systems import SYSTEMS

# A check left out its system's own bands. Each is an outcome, and but for the first, the total where it begins.
_BANDS: dict[str, list[tuple[str, int]]] = {
    "weaving": [("Backfire", 0), ("Fizzle", 0), ("Partial", 3), ("Normal", 6), ("Better", 22), ("Wow", 25)],
    "mana": [("Cosmic Horror", 0), ("Success + Cosmic Horror", 6), ("Chaos Burst", 8), ("Success", 10)],
}
_FREE = "nothing: cast from a scroll or item"
_APART = " · "

# How each of the systems' own notes began. Any other first note was the spell's scaling.
_NOTES = (
    "Cast at level ",
    "Chaos Conduit: ",
    "It may call for ",
    "It needs ",
    "Its duration is ",
    "No penalty for chaining",
    "There is no roll for ",
)

_DRAW = re.compile(r"[A-Za-z ]+ \((d[0-9]+): ([0-9]+)\) (.*)")
_WORKING = re.compile(r"(?:([-+() 0-9]+) = )?(-?[0-9]+)")
_SHARE = r"(?P<left>[0-9]+)/(?P<most>[0-9]+)"
_GAUGES: dict[Style, re.Pattern[str]] = {
    "bar": re.compile(rf"[▰▱]+ {_SHARE} (?P<label>\w+)"),
    "slots": re.compile(rf"level (?P<label>[0-9]+) slots {_SHARE}"),
    "share": re.compile(rf"{_SHARE} (?P<label>HP)"),
    "score": re.compile(r"(?P<label>STR|CON) (?P<left>[0-9]+)"),
    "stock": re.compile(r"(?P<left>[0-9]+) (?P<label>.+ dose)s? left"),
}


def _mod(label: str, value: int, origin: str = "rule", say: list[object] | None = None) -> Mod:
    return Mod(label, value, origin, Say(*say) if say else None)  # type: ignore[arg-type]


def _check(old: Old, system: str) -> Check:
    bands = old.get("bands") or _BANDS[system]
    outcomes = tuple(band[0] for band in bands)
    return Check(
        old["dice"],
        old["sides"],
        [_mod(*mod) for mod in old["mods"]],
        tuple(low for _, low in bands[1:]),
        () if outcomes == tuple(SYSTEMS[system].spec.outcomes) else outcomes,
        under=old.get("under", False),
    )


def _plan(old: Old) -> Plan:
    plan = Plan(**old)
    if "check" in old:
        plan.check = _check(old["check"], plan.system)
    if "disguise" in old:
        spell, told = old["disguise"]
        plan.disguise = spell, int(told.removeprefix("Spellcraft -"))
    if plan.notes and not plan.notes[0].startswith(_NOTES):
        plan.scaling, *plan.notes = plan.notes
    return plan


def _rolled(name: str, working: str) -> Rolled | None:
    """Read a roll from a name such as `Damage 3d6+2` and its working, such as `3 5 1 + 2 = 11`."""
    label, _, dice = name.rpartition(" ")
    match = _WORKING.fullmatch(working)
    if match is None or not label:
        return None
    count = sum(map(int, re.findall(r"([0-9]+)d", dice)))
    faces = list(map(int, re.findall(r"[0-9]+", match[1] or match[2])))[:count]
    return Rolled(dice, faces, int(match[2]), label) if len(faces) == count else None


def _gauge(words: str) -> Gauge | None:
    """Read a gauge, but only if it would be shown in the same words again."""
    for style, pattern in _GAUGES.items():
        if match := pattern.fullmatch(words):
            gauge = Gauge(style, match["label"], int(match["left"]), int(match.groupdict().get("most", 0)))
            return gauge if str(gauge) == words else None
    return None


def _read_receipt(cast: Cast, receipt: str) -> None:
    """Fill in the cast from its receipt: the cost, then any of a gauge, the caster's condition, and more gauges."""
    parts = receipt.removeprefix("Cost ").split(_APART)
    gauges = [None, *map(_gauge, parts[1:])]
    first = next((place for place, gauge in enumerate(gauges) if gauge), len(parts))
    end = len(parts) - len(list(takewhile(bool, reversed(gauges[first + 1 :]))))
    cast.plan.cost, cast.condition = _APART.join(parts[:first]), _APART.join(parts[first + 1 : end])
    cast.left = list(filter(None, [*gauges[first : first + 1], *gauges[end:]]))
    cast.free = cast.plan.cost == _FREE


def cast(stored: Old, *, npc: bool) -> Cast:
    """Convert a cast. `npc` is what its sheet says, which only a secret cast needs."""
    old = dict(stored)
    plan, rolls, receipt = _plan(old.pop("plan")), old.pop("rolls", {}), old.pop("receipt", "")
    new = Cast(plan, **old)
    new.npc = new.privacy in ("npc", "unseen") or (new.privacy == "secret" and npc)
    _read_receipt(new, receipt)
    for name, words in rolls.items():
        if rolled := _rolled(name, words):
            new.rolls.append(rolled)
        elif drawn := _DRAW.fullmatch(words):
            new.draws[name] = Drawn(drawn[1], int(drawn[2]), drawn[3])
        else:
            new.told.append(f"{name}: {words}")
    return new
