"""Running spells, in words. Each line has its audience, so it can be posted as well as shown."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from bot.rules.core import clock, text
from bot.rules.core.dice import Rolled
from bot.rules.model.audience import ALL, DMS, PLAYERS, Line
from bot.rules.model.runningspell import TEMPORARY_HP, RunningSpell
from bot.rules.model.sheet import Sheet
from bot.rules.views import factlines

SOMEONE = "someone"
MOST_NAMED = 6
MOST_FACES = 24  # Of one round's roll, that are shown.

Words = Callable[[bool], str]  # For a DM, or else for a player. Nothing, to tell them nothing.


def told(held: RunningSpell, words: Words) -> list[Line]:
    """Return the words for the spell's audience: one line, or two where a DM may know more."""
    to, by, whole, part = held.row.to, held.row.by, words(True), words(False)
    versions = [(whole, to)] if whole == part else [(whole, to & DMS), (part, to & PLAYERS)]
    return [Line(said, audience, caster=0 if to == ALL else by) for said, audience in versions if said and audience]


def by_entry(spells: Iterable[RunningSpell]) -> list[list[RunningSpell]]:
    """Group the spells by the entry that started them, so that a cast on several characters is told once."""
    found: dict[int, list[RunningSpell]] = {}
    for held in spells:
        found.setdefault(held.entry, []).append(held)
    return list(found.values())


def together(spells: Iterable[RunningSpell]) -> list[list[RunningSpell]]:
    """Group the spells by entry, time left and count. An NPC's are never parted, which would tell of those."""
    found: dict[object, list[RunningSpell]] = {}
    for held in spells:
        found.setdefault((held.entry, None if held.row.from_npc else (held.left, held.row.used)), []).append(held)
    return list(found.values())


def name_of(held: RunningSpell, sheet: Sheet | None, dm: bool) -> str:
    """Return the character's name, or nothing if the reader may not link them to the spell."""
    return sheet.name if sheet and (dm or held.is_known(sheet)) else ""


def holders(group: Sequence[RunningSpell], dm: bool) -> str:
    """Return the names of the characters whom these spells are on. A stranger is `someone`."""
    names = dict.fromkeys(name_of(held, held.holder, dm) for held in group)
    return text.some([*filter(None, names), *([SOMEONE] if "" in names else [])], MOST_NAMED)


def what(group: Sequence[RunningSpell], dm: bool) -> str:
    """Return `Haste on Grunt and Dave`, or of one that its caster keeps, `Dave's Shield` or `Dave's Web (#12)`."""
    first = group[0]
    if first.row.aim or (len(group) == 1 and first.row.by == first.holder.id and not first.row.added):
        whose = name_of(first, first.holder, dm)
        return (f"{whose}'s " if whose else "") + first.row.name + (f" (#{first.entry})" if first.row.aim else "")
    return f"{first.row.name} on {holders(group, dm)}"


def time_left(held: RunningSpell, round_seconds: int, dm: bool) -> str:
    """Return the spell's time left, or nothing for a player if it is an NPC's."""
    if held.row.from_npc and not dm:
        return ""
    if held.left is None:
        return "until ended"
    if held.row.in_rounds:
        return clock.exact_span(held.left, round_seconds)
    if held.left > clock.HOUR * clock.MINUTE_SECONDS:
        return clock.span(clock.Length(held.left).minutes)
    return clock.exact_span(held.left)


def count_left(held: RunningSpell, dm: bool) -> str:
    """Return `6 left` or `5 temporary HP`. A count is as private as its spell's time."""
    row = held.row
    if not row.count or (row.from_npc and not dm):
        return ""
    return f"{row.count_left} temporary HP" if row.temporary and row.name != TEMPORARY_HP else f"{row.count_left} left"


def state(held: RunningSpell, round_seconds: int, dm: bool) -> str:
    """Return its count, its damage and its time, as far as it has them: `6 left`, `1d4 damage a round · 2 rounds`."""
    row, count = held.row, count_left(held, dm)
    each = f"{row.each} damage a round" if row.each and (dm or not row.from_npc) else ""
    time = "" if count and held.left is None else time_left(held, round_seconds, dm)
    return " · ".join(filter(None, [count, each, time]))


def mark(held: RunningSpell) -> str:
    """Return `secret` for a spell that not everyone can see."""
    return "" if held.row.to == ALL else "secret"


def on_holder(held: RunningSpell, round_seconds: int, aims: Mapping[int, str], dm: bool) -> str:
    """Return `Haste · 9 rounds · from Dave`, to go under its holder's name. `aims` are targets' words, by entry."""
    row, source = held.row, name_of(held, held.caster, dm)
    aim = f" on {aims.get(held.entry) or f'another (#{held.entry})'}" if row.aim else ""
    origin = f"from {source}" if source and row.by != held.holder.id else ""
    return " · ".join(filter(None, [row.name + aim, state(held, round_seconds, dm), origin, mark(held)]))


def with_holders(group: Sequence[RunningSpell], round_seconds: int, dm: bool) -> str:
    """Return `Haste on Grunt and Odo · 9 rounds`."""
    times = dict.fromkeys(state(held, round_seconds, dm) for held in group)
    return " · ".join(filter(None, [what(group, dm), " or ".join(times), mark(group[0])]))


def news(lead: str, spells: Iterable[RunningSpell], *, timed: bool = False) -> list[Line]:
    """Return lines like `Ended: Haste on Grunt`. `timed` news of an NPC's spell is for DMs, since it tells its time."""

    def words(group: list[RunningSpell], dm: bool) -> str:
        if timed and group[0].row.from_npc and not dm:
            return ""
        return " · ".join(filter(None, [f"{lead}: {what(group, dm)}", mark(group[0])]))

    lines = [line for group in by_entry(spells) for line in told(group[0], partial(words, group))]
    for line in lines:
        line.lead = len(lead) + 1
    return lines


def dealt(held: RunningSpell, rolled: Rolled, rounds: int, total: int) -> list[Line]:
    """Return lines like `Bleeding on Gar: 5 damage (1d4 for 2 rounds: 3, 2)`. Players see no NPC's dice."""
    faces = f": {', '.join(map(str, rolled.faces))}" if 0 < len(rolled.faces) <= MOST_FACES else ""
    changed = f", then {factlines.CHANGED[held.row.strength]}" if total != rolled.total else ""
    working = f" ({rolled.dice}{f' for {rounds:,} rounds' if rounds > 1 else ''}{faces}{changed})"

    def words(dm: bool) -> str:
        shown = working if dm or not held.row.from_npc else ""
        return " · ".join(filter(None, [f"{what([held], dm)}: {total} damage{shown}", mark(held)]))

    return told(held, words)


def unrolled(held: RunningSpell, rounds: int) -> list[Line]:
    """Return lines that say what damage a longer step of time has passed over."""

    def words(dm: bool) -> str:
        size = f"{held.row.each} damage a round for {text.count(rounds, 'round')}"
        size = size if dm or not held.row.from_npc else "its damage each round"
        return " · ".join(filter(None, [f"Not rolled: {what([held], dm)}, {size}", mark(held)]))

    return told(held, words)


def ahead(names: list[str], seconds: int, round_seconds: int) -> str:
    """Return `Gar is 3 rounds ahead in time.`"""
    in_rounds = seconds % round_seconds == 0 and seconds <= factlines.SHORT * round_seconds
    span = clock.exact_span(seconds, round_seconds if in_rounds else 0)
    return f"{text.some(names, MOST_NAMED)} {'is' if len(names) == 1 else 'are'} {span} ahead in time."
