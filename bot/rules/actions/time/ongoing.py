"""`/ongoing`: listing what runs, ending it, and keeping track of a torch or a poison."""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct, structs

from bot.rules.actions import completion
from bot.rules.core import clock, limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS, INNER, Audience, Line, led, narrowed
from bot.rules.model.entries import Post
from bot.rules.model.runningspell import RunningRow, RunningSpell
from bot.rules.model.sheet import Sheet
from bot.rules.reading import hiding, labelled
from bot.rules.session import access, answers, consequences, finding, journal, running, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import houserules
from bot.rules.views import rolls, runninglines
from bot.rules.views.cards import Card

_NO_END = ("untilended", "ended", "forever", "permanent", "untildispelled")
_NUMBERED = re.compile(r"(?:#([0-9]{1,10})\b ?)?(.*)")


async def _by_holder(session: Session, spells: list[RunningSpell]) -> list[Line]:
    """Return a line for each character, as this reader knows them, and under it one for each of these spells."""
    dm, length = session.viewer.dm, houserules.round_seconds(session.house)
    under = dict[tuple[bool, int, str], list[str]]()
    aims = await running.aims(session)
    for held in spells:
        name = runninglines.name_of(held, held.holder, dm)
        place = (held.holder.npc, held.holder.id, name) if name else (True, 2**63, runninglines.SOMEONE.capitalize())
        under.setdefault(place, []).append(runninglines.on_holder(held, length, aims, dm))
    return [line for place in sorted(under) for line in (led(place[2]), *map(Line, under[place]))]


async def listing(session: Session, caster: str | None) -> Card:
    spells = running.in_view(session)
    if caster:
        sheet = finding.find(session, caster)
        spells = [held for held in spells if _is_about(session, held, sheet, held.holder, held.caster)]
    shown = await _by_holder(session, spells)
    return answers.show_unguarded(
        session, "Running", shown or ["Nothing. `/ongoing add` keeps track of a torch or a potion."]
    )


def _is_about(session: Session, held: RunningSpell, sheet: Sheet, *roles: Sheet | None) -> bool:
    """Return whether the asker may know that the character has one of these parts in it."""
    return any(each and each.id == sheet.id for each in roles) and (session.viewer.dm or held.is_known(sheet))


def _holders(session: Session, typed: str) -> list[Sheet]:
    if found := finding.listed(session, finding.with_names(session, typed)):
        return found
    raise Refusal("Name a character with `on:`, like `on:Grunt`.")


def _on(session: Session, spells: Iterable[RunningSpell], holders: list[Sheet]) -> list[RunningSpell]:
    ids = {sheet.id for sheet in holders}
    return [held for held in spells if held.holder.id in ids and (session.viewer.dm or held.is_known(held.holder))]


def _own_part(session: Session, held: RunningSpell) -> Sheet | None:
    """Return the asker's character who cast it or holds it."""
    return next((each for each in (held.caster, held.holder) if each and each.owner == session.who.user), None)


def may_change(session: Session, held: RunningSpell) -> bool:
    """Return whether the asker may end the spell, change it or use its count."""
    return session.is_dm or (not held.row.from_npc and _own_part(session, held) is not None)


def _need_changeable(session: Session, spells: list[RunningSpell]) -> list[RunningSpell]:
    if allowed := [held for held in spells if may_change(session, held)]:
        return allowed
    row = spells[0].row
    who = "a DM" if row.from_npc else "its caster, its target or a DM"
    raise Refusal(f"Only {who} can end or change that {row.name}. Ask them.")


def need_one(session: Session, spells: list[RunningSpell], fix: str) -> None:
    """Refuse spells that more than one entry started."""
    groups = runninglines.by_entry(spells)
    if len(groups) > 1:
        which = [f"#{group[0].entry} {runninglines.what(group, session.viewer.dm)}" for group in groups]
        raise Refusal(f"That could be {text.some(which, runninglines.MOST_NAMED)}. {fix}")


def log(
    session: Session, spells: list[RunningSpell], title: str, told: list[Line], to: Audience, *, counted: bool = False
) -> None:
    """Record a change to these spells. What a DM typed is private if it may name a stranger or give an NPC's time."""
    first = spells[0]
    actor = first.caster if to == INNER else None if session.is_dm else _own_part(session, first)
    entry = journal.new_entry(session, "ongoing", actor)
    entry.post, entry.proxy = Post(title, narrowed(told, to), to), False
    entry.counted = counted
    tells_more = any(held.row.from_npc or not held.is_known(held.holder) for held in spells)
    secrecy.hide_typed(session, DMS if session.is_dm and tells_more else ALL)
    if to != INNER:
        consequences.touch(entry, spells)
    journal.record(session, entry, typed_about=None)


def find(session: Session, name: str, on: str | None) -> list[RunningSpell]:
    """Return the running spells of this name or number that the asker may change. Refuse if there are none."""
    typed, spells = text.unhinted(name), running.in_view(session)
    match = _NUMBERED.fullmatch(typed)
    assert match
    number, word = int(match[1] or 0), text.key(match[2])
    spells = _on(session, spells, _holders(session, on)) if on else spells
    spells = [held for held in spells if number in (0, held.entry) and (number or word)]
    found = [held for held in spells if word == text.key(held.row.name)] or [
        held
        for held in spells
        if any(text.key(part).startswith(word) for part in (held.row.name, *held.row.name.split()))
    ]
    if not found:
        raise Refusal(f"Nothing called “{typed}” is running{' on them' if on else ''}. `/ongoing list` shows what is.")
    return _need_changeable(session, found)


def end(session: Session, name: str, on: str | None) -> None:
    """End a running spell, on everyone that the asker may end it for or only on those named."""
    found = find(session, name, on)
    need_one(session, found, f"Say which with `on:`, or by number, like `name:#{found[0].entry}`.")
    consequences.end(session, found)
    row = found[0].row
    log(session, found, f"{runninglines.what(found, row.to == DMS)} ends", [], row.to)


def _again(session: Session, name: str, holders: list[Sheet], *, named: bool, hidden: bool) -> list[RunningSpell]:
    """Return what runs under that name already. Without `on:`, that takes in whomever the asker cast it on."""
    alike = [held for held in running.in_view(session) if text.key(held.row.name) == text.key(name)]
    if named or holders:
        cast = [] if named else [held for held in alike if held.row.by == holders[0].id and not held.row.added]
        alike = list({held.key: held for held in (*_on(session, alike, holders), *cast)}.values())
    secret, plain = [held for held in alike if held.row.to != ALL], [held for held in alike if held.row.to == ALL]
    found = secret if hidden else plain or secret
    if len({held.holder.id for held in found}) < len(found) or not named or (found and found[0].row.to != ALL):
        need_one(session, found, "Say whose with `on:`, or end one with `/ongoing end`.")
    return found


def _audience(session: Session, holders: list[Sheet], *, hidden: bool) -> Audience:
    if session.is_dm:
        return DMS if hidden or not any(sheet.is_met for sheet in holders) else ALL
    return INNER if hidden else ALL


class Details(Struct):
    """What `/ongoing add` was told of a thing. A field that is None was left out."""

    length: clock.Length | None
    endless: bool  # `lasts:until ended`.
    count: int | None
    each: str | None


def _read_each(typed: str) -> str:
    """Return the dice of `each:`, or nothing for `none`."""
    typed = text.clean(typed)
    if text.key(typed) in ("none", "off", "0"):
        return ""
    if typed.startswith("+") or "heal" in typed.lower():
        raise Refusal("`each:` is damage, like `each:1d4`. For healing, use `/hp` each round.")
    dice, _ = labelled.read(typed.removeprefix("-"), "Give `each:` as dice of damage, like `each:1d4`.")
    limits.EACH_DICE.check(dice.count)
    limits.POINTS.check(dice.most)
    return dice.text


def _start(session: Session, name: str, details: Details, holders: list[Sheet], to: Audience) -> None:
    added = Counter(held.holder.id for held in _on(session, running.in_view(session), holders) if held.row.added)
    for sheet in holders:
        access.need_in_play(sheet)
        limits.ADDED.check(added[sheet.id] + 1)
    own, length = [sheet for sheet in holders if sheet.owner == session.who.user], details.length
    by = 0 if session.is_dm else (own[0] if own else access.controlled(session, None)).id
    seconds, in_rounds = (length.seconds, length.in_rounds) if length else (None, False)
    row = RunningRow(
        name, by, 0, seconds, to, in_rounds=in_rounds, added=True, count=details.count or 0, each=details.each or ""
    )
    for npc in False, True:
        some = [sheet for sheet in holders if sheet.npc == npc]
        consequences.start(
            session, session.draft.next_number, structs.replace(row, from_npc=npc and session.is_dm), some
        )


def _change(session: Session, held: RunningSpell, details: Details) -> None:
    """Change what was given, and leave the rest."""
    fields, length = dict[str, object](), details.length
    if length or details.endless:
        if held.row.awaited and not session.is_dm:
            raise Refusal(f"The rules limit how long that {held.row.name} lasts, so only a DM can change its time.")
        fields |= {"began": running.clock_of(session, held.holder) if length else 0, "on_npc": held.holder.npc}
        fields |= {"seconds": length and length.seconds, "in_rounds": bool(length and length.in_rounds)}
    if details.count:
        fields |= {"count": details.count, "used": 0}
    if details.each is not None:
        fields["each"] = details.each
    consequences.change(session, held, **fields)


def add(
    session: Session,
    *,
    name: str,
    lasts: str | None,
    on: str | None,
    hidden: bool,
    count: int | None = None,
    each: str | None = None,
) -> None:
    """Start tracking something, or change the time, count or damage of what runs under that name already."""
    name, wished = hiding.read_name(text.unhinted(name))
    name, hidden = text.name(name, limits.LABEL), hidden or wished
    own = finding.active(session) if session.is_dm else finding.find(session, None)
    holders = _holders(session, on) if on else [own] if own else []
    old = _again(session, name, holders, named=bool(on), hidden=hidden)
    taken = {held.holder.id for held in old}
    new = [sheet for sheet in holders if sheet.id not in taken] if on or not old else []
    if not old and not new:
        raise Refusal("Say whom it is on, like `on:Grunt` or `on:the party`.")
    if old and not (lasts or count or each):
        raise Refusal(
            f"{old[0].row.name} is running already. To change its time, give `lasts:`, like `lasts:3 rounds`."
        )
    endless = text.key(text.unhinted(lasts or "")) in _NO_END
    length = session.read_length(lasts) if lasts and not endless else None
    details = Details(length, endless, count, _read_each(each) if each else None)
    old = _need_changeable(session, old) if old and not on else [_need_changeable(session, [held])[0] for held in old]
    to = old[0].row.to if old else _audience(session, holders, hidden=hidden)
    if old and lasts:  # What it replaced must not come back if its time is cut.
        consequences.drop(session, running.replaced_by(session, old))
    for held in old:
        _change(session, held, details)
    if new:
        _start(session, old[0].row.name if old else name, details, new, to)
    keys, number = {held.key for held in old}, session.draft.next_number
    spells = [held for held in running.stored(session) if held.key in keys or held.entry == number]
    of_npcs = any(held.row.from_npc for held in spells)
    to = DMS if of_npcs and not new else to
    state = runninglines.state(spells[0], houserules.round_seconds(session.house), dm=True)
    title, rolled = runninglines.what(spells, to == DMS), rolls.rolled_time(length) if length else []
    if of_npcs and to != DMS:
        told = narrowed([*rolled, state if count or each else f"Lasts {state}."], DMS)
    else:
        title, told = f"{title} · {state}", narrowed(rolled, ALL)
    log(session, spells, title, told, to, counted=bool(old and count))


def choices(session: Session, spells: Iterable[RunningSpell], typed: str) -> completion.Choices:
    """Suggest these spells, newest first, and by number where a name is not enough."""
    groups = runninglines.by_entry(spells)
    called = Counter(text.key(group[0].row.name) for group in groups)

    def choice(group: list[RunningSpell]) -> tuple[str, str]:
        first = group[0]
        number = f"#{first.entry} " if called[text.key(first.row.name)] > 1 else ""
        return number + first.row.name, runninglines.holders(group, session.viewer.dm)

    return completion.matching(typed, map(choice, reversed(groups)))


def names(session: Session, typed: str) -> completion.Choices:
    """Suggest what the asker may end."""
    return choices(session, (held for held in running.in_view(session) if may_change(session, held)), typed)


def names_to_add(session: Session, typed: str) -> completion.Choices:
    """Suggest what the asker could change, and then a torch and a lantern."""
    known = [held.row.name for held in running.in_view(session) if may_change(session, held)]
    return completion.matching(typed, ((name, "") for name in dict.fromkeys([*reversed(known), "Torch", "Lantern"])))
