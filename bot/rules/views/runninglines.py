"""Running spells, in words. Each line has its audience, so it can be posted as well as shown."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from bot.rules.core import clock, text
from bot.rules.model.audience import ALL, DMS, PLAYERS, Line
from bot.rules.model.runningspell import RunningSpell
from bot.rules.model.sheet import Sheet

SOMEONE = "someone"
MOST_NAMED = 6

Words = Callable[[bool], str]  # For a DM, or else for a player. Nothing, to tell them nothing.


def told(held: RunningSpell, words: Words) -> list[Line]:
    """One line, or two where a DM may know more."""
    to, by, whole, part = held.row.to, held.row.by, words(True), words(False)
    versions = [(whole, to)] if whole == part else [(whole, to & DMS), (part, to & PLAYERS)]
    return [Line(said, audience, caster=0 if to == ALL else by) for said, audience in versions if said and audience]


def by_entry(spells: Iterable[RunningSpell]) -> list[list[RunningSpell]]:
    """One cast on several characters is told once."""
    found: dict[int, list[RunningSpell]] = {}
    for held in spells:
        found.setdefault(held.entry, []).append(held)
    return list(found.values())


def together(spells: Iterable[RunningSpell]) -> list[list[RunningSpell]]:
    """The same, parted where the time left differs. An NPC's are never parted, since that would tell of their times."""
    found: dict[tuple[int, bool, int | None], list[RunningSpell]] = {}
    for held in spells:
        found.setdefault((held.entry, held.row.from_npc, None if held.row.from_npc else held.left), []).append(held)
    return list(found.values())


def name_of(held: RunningSpell, sheet: Sheet | None, dm: bool) -> str:
    return sheet.name if sheet and (dm or held.is_known(sheet)) else ""


def holders(group: Sequence[RunningSpell], dm: bool) -> str:
    names = dict.fromkeys(name_of(held, held.holder, dm) for held in group)
    return text.some([*filter(None, names), *([SOMEONE] if "" in names else [])], MOST_NAMED)


def what(group: Sequence[RunningSpell], dm: bool) -> str:
    """`Haste on Grunt and Dave`, or of one that its caster keeps, `Dave's Shield` or `Dave's Web (#12)`."""
    first = group[0]
    if first.row.aim or (len(group) == 1 and first.row.by == first.holder.id and not first.row.added):
        whose = name_of(first, first.holder, dm)
        return (f"{whose}'s " if whose else "") + first.row.name + (f" (#{first.entry})" if first.row.aim else "")
    return f"{first.row.name} on {holders(group, dm)}"


def time_left(held: RunningSpell, round_seconds: int, dm: bool) -> str:
    if held.row.from_npc and not dm:
        return ""
    if held.left is None:
        return "until ended"
    if held.row.in_rounds:
        return clock.exact_span(held.left, round_seconds)
    if held.left > clock.HOUR * clock.MINUTE_SECONDS:
        return clock.span(clock.Length(held.left).minutes)
    return clock.exact_span(held.left)


def _mark(held: RunningSpell) -> str:
    return "" if held.row.to == ALL else "secret"


def on_holder(held: RunningSpell, round_seconds: int, aims: Mapping[int, str], dm: bool) -> str:
    """`Haste · 9 rounds · from Dave`, to go under its holder's name. `aims` are targets' words, by entry."""
    row, source = held.row, name_of(held, held.caster, dm)
    aim = f" on {aims.get(held.entry) or f'another (#{held.entry})'}" if row.aim else ""
    origin = f"from {source}" if source and row.by != held.holder.id else ""
    return " · ".join(filter(None, [row.name + aim, time_left(held, round_seconds, dm), origin, _mark(held)]))


def with_holders(group: Sequence[RunningSpell], round_seconds: int, dm: bool) -> str:
    """`Haste on Grunt and Odo · 9 rounds`."""
    times = dict.fromkeys(time_left(held, round_seconds, dm) for held in group)
    return " · ".join(filter(None, [what(group, dm), " or ".join(times), _mark(group[0])]))


def news(lead: str, spells: Iterable[RunningSpell], *, timed: bool = False) -> list[Line]:
    """`Ended: Haste on Grunt and Dave`. News that is `timed` would tell players how long an NPC's spell has left."""

    def words(group: list[RunningSpell], dm: bool) -> str:
        if timed and group[0].row.from_npc and not dm:
            return ""
        return " · ".join(filter(None, [f"{lead}: {what(group, dm)}", _mark(group[0])]))

    lines = [line for group in by_entry(spells) for line in told(group[0], partial(words, group))]
    for line in lines:
        line.lead = len(lead) + 1
    return lines
