"""Damage, healing and temporary hit points."""

from collections.abc import Sequence

from msgspec import Struct, structs

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS, INNER, OTHERS, Line, narrowed
from bot.rules.model.entries import Entry, EntryKind, Post
from bot.rules.model.sheet import Sheet
from bot.rules.reading import amounts, hiding, labelled
from bot.rules.session import access, answers, counts, finding, journal, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.views import rolls
from bot.rules.views.cards import Card

_RAISING = "A DM can bring them back by setting their hit points, with `/hp change:=1` and `caster:`."
_NEW_MAXIMUM = "To change the maximum, use `/caster edit hp:`."


class Blow(Struct, frozen=True):
    """A change to hit points, with its dice rolled."""

    sign: str  # `-` hurts, `+` heals and `=` sets.
    points: int
    spares: bool = False  # It leaves at least 1 hit point.
    temporary: bool = False  # It is to the temporary hit points that come from no spell.

    def applied(self, value: int) -> int:
        """Return the value after it. Dice that come to less than nothing turn no blow into a cure."""
        points = max(0, self.points)
        return {"-": value - points, "+": value + points, "=": self.points}[self.sign]


def _change_temporary(session: Session, entry: Entry, sheet: Sheet, blow: Blow, name: str) -> tuple[int, list[Line]]:
    access.read_unguarded(session, sheet).body.hp.need_tracked()
    held = counts.given_by_hand(session, sheet)
    before = held.row.count_left if held else 0
    after = max(0, blow.applied(before))
    limits.POINTS.check(after)
    counts.set_by_hand(session, entry, sheet, after)
    return after - before, secrecy.about(session, sheet, [f"{name}{before} → {after} temporary HP"], "body")


def _change(session: Session, entry: Entry, sheet: Sheet, blow: Blow, name: str) -> tuple[int, list[Line]]:
    """Change one character's hit points. Return how far they were asked to move, and lines that begin with `name`."""
    character = access.take_up(session, sheet)
    hp, notes, session.notes = character.body.hp, session.notes, []
    before, was_dead, absorbed = hp.need_tracked(), hp.is_dead, list[Line]()
    by = asked = blow.applied(before) - before
    if blow.sign == "-":
        damage, absorbed = counts.absorb(session, entry, character.sheet, -asked, name)
        by = -min(damage, max(0, before - 1)) if blow.spares else -damage
    if blow.sign == "=" and session.is_dm:
        hp.set(before + by)
    else:
        hp.change(by)
    past = hp.left - before - by
    line = f"{name}{before} → {hp}" + (f" ({past} past {hp.floor or 'zero'})" if past > 0 else "")
    death = f"{sheet.name} is dead. {_RAISING}" if hp.is_dead and (by > 0 or not was_dead) else ""
    if asked < 0:
        notes += timers.cut_short(character)
    return asked, [
        *secrecy.about(session, sheet, [line, death], "body"),
        *absorbed,
        *secrecy.about(session, sheet, notes),
    ]


def _title(names: list[str], moves: list[int], blow: Blow) -> str:
    who, is_one = text.some(names, 4), len(names) == 1
    if blow.temporary:
        return f"Temporary hit points for {who}"
    verb = (
        "hurt"
        if max(moves) <= 0 > min(moves)
        else "healed"
        if min(moves) >= 0 < max(moves)
        else "changed"
        if any(moves)
        else "unhurt"
    )
    return f"{who} {'is' if is_one else 'are'} {verb}"


def entry_for(
    session: Session, kind: EntryKind, sheets: Sequence[Sheet], blow: Blow, why: Sequence[Line | str]
) -> Entry:
    """Deal the blow to each of them, and return its entry. The table sees `why`, unless a DM does it to NPCs alone."""
    one = sheets[0] if len(sheets) == 1 else None
    players = [sheet for sheet in sheets if not (sheet.npc and session.is_dm)]
    entry, to = journal.new_entry(session, kind, one), ALL if players else DMS
    lines, moves = narrowed(why, ALL), []
    for sheet in sheets:
        name = "" if one else f"{sheet.name}: "
        by, told = (_change_temporary if blow.temporary else _change)(session, entry, sheet, blow, name)
        lines += told
        moves.append(by)
        if secrecy.guard(session, sheet, "body") == INNER:
            lines.append(Line(f"{sheet.name}'s HP are private.", OTHERS, caster=sheet.id))
    entry.post = Post(_title([sheet.name for sheet in players or sheets], moves, blow), narrowed(lines, to), to)
    entry.proxy = False  # Wounds mostly come from the DM, so it goes without saying.
    entry.gist = len(why) + (1 if one else 0)
    entry.touched = [] if one else [sheet.id for sheet in players]
    return entry


def _need_change(session: Session, sheet: Sheet, blow: Blow) -> None:
    """Refuse a fixed amount that would change nothing."""
    hp = access.read_unguarded(session, sheet).body.hp
    before = hp.need_tracked()
    if blow.temporary:
        held = counts.given_by_hand(session, sheet)
        if max(0, blow.applied(points := held.row.count_left if held else 0)) == points:
            raise Refusal(f"{sheet.name} has {points} temporary HP from `/hp` already. `/ongoing use` takes a spell's.")
    elif hp.is_dead and not (blow.sign == "=" and session.is_dm):
        raise Refusal(f"{sheet.name} is dead. {_RAISING}")
    elif not (blow.sign == "-" and blow.points and counts.temporary_hp(session, sheet)):
        hp.set(blow.applied(before))
        if hp.left == before:
            advice = "They can go no lower." if blow.sign == "-" and blow.points else _NEW_MAXIMUM
            raise Refusal(f"{sheet.name} is at {hp} already. {advice}")


def _deal(session: Session, sheets: list[Sheet], change: amounts.HpChange) -> None:
    """Roll the amount once, for all who are named."""
    rolled = change.amount.roll(session.dice)
    blow = Blow(change.sign, rolled.total, temporary=change.temporary)
    if len(sheets) == 1 and not rolled.faces:
        _need_change(session, sheets[0], blow)
    amount = f"{change.sign}{rolls.told(rolled) if rolled.faces else rolled.total}"
    is_plain = not (rolled.faces or change.reason) and all(secrecy.guard(session, s, "body") != INNER for s in sheets)
    why = [] if is_plain else [" · ".join(filter(None, [amount, change.reason]))]
    journal.record(session, entry_for(session, "play", sheets, blow, why), typed_about=None)


def _ask_whose(session: Session, typed: str, named: list[Sheet], own: Sheet | None) -> Card:
    names = text.some([sheet.name for sheet in named], 3)
    choices = {f"Change {names}": ("hp", typed, "", *(str(sheet.id) for sheet in named))}
    if own:
        choices[f"Change {own.name}, with that reason"] = "hp", typed, "reason", str(own.id)
    why = f"Whose hit points should change? Next time, put the name first, like `{named[0].name}: -4`."
    return answers.offer(session, "Which did you mean?", [why], choices)


def hp(session: Session, typed: str, caster: str | None, reason: str = "") -> Card | None:
    """Answer `/hp`. A reason that is only another character's name is asked about first."""
    caster, typed = finding.split_name(session, labelled.cleaned(finding.with_names(session, typed)), caster)
    sheets, change = access.several(session, caster), amounts.read(typed, reason)
    hiding.need_open(change.reason, "Leave the reason out, and tell your DM.")
    if not sheets and (named := finding.named_by_reason(session, change.reason)):
        own = finding.active(session)
        if [sheet.id for sheet in named] != [own and own.id]:
            return _ask_whose(session, typed, named, own)
    _deal(session, sheets or [access.controlled(session, None)], change)
    return None


def hp_offered(session: Session, typed: str, keeps_reason: str, *casters: str) -> None:
    """Change the hit points of the characters whom a pressed button names."""
    session.typed, change = f"/hp change:{typed}", amounts.read(typed)
    sheets = [access.controlled(session, finding.offered(session, caster)) for caster in casters]
    _deal(session, sheets, change if keeps_reason else structs.replace(change, reason=""))
