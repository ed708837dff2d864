"""`/ongoing`: listing what runs, ending it, and keeping track of a torch or a poison."""

import re
from collections import Counter
from collections.abc import Iterable

from bot.rules.actions import completion
from bot.rules.core import clock, limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS, INNER, Audience, Line, led, narrowed
from bot.rules.model.entries import Post
from bot.rules.model.runningspell import RunningRow, RunningSpell
from bot.rules.model.sheet import Sheet
from bot.rules.session import access, answers, consequences, finding, history, journal, running, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import houserules
from bot.rules.views import rolls, runninglines
from bot.rules.views.cards import Card

MOST_AIMS = 30  # Targets whose words are looked up in the log, for one view.
_NO_END = ("untilended", "ended", "forever", "permanent", "untildispelled")
_NUMBERED = re.compile(r"(?:#([0-9]{1,10})\b ?)?(.*)")


async def _by_holder(session: Session, spells: list[RunningSpell]) -> list[Line]:
    """A line for each character, as this reader knows them, and under it one for each of these spells."""
    dm, length = session.viewer.dm, houserules.round_seconds(session.house)
    under = dict[tuple[bool, int, str], list[str]]()
    aimed = await history.several(session, [held.entry for held in spells if held.row.aim][-MOST_AIMS:])
    aims = {number: cast.target for number, past in aimed.items() if (cast := past.cast)}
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
    """Whether the asker may know that the character has one of these parts in it."""
    return any(each and each.id == sheet.id for each in roles) and (session.viewer.dm or held.is_known(sheet))


def _holders(session: Session, typed: str) -> list[Sheet]:
    if found := finding.listed(session, finding.with_names(session, typed)):
        return found
    raise Refusal("Name a character with `on:`, like `on:Grunt`.")


def _on(session: Session, spells: Iterable[RunningSpell], holders: list[Sheet]) -> list[RunningSpell]:
    ids = {sheet.id for sheet in holders}
    return [held for held in spells if held.holder.id in ids and (session.viewer.dm or held.is_known(held.holder))]


def _own_part(session: Session, held: RunningSpell) -> Sheet | None:
    """The asker's character who cast it or holds it."""
    return next((each for each in (held.caster, held.holder) if each and each.owner == session.who.user), None)


def _may_change(session: Session, held: RunningSpell) -> bool:
    return session.is_dm or (not held.row.from_npc and _own_part(session, held) is not None)


def _need_changeable(session: Session, spells: list[RunningSpell]) -> list[RunningSpell]:
    if allowed := [held for held in spells if _may_change(session, held)]:
        return allowed
    row = spells[0].row
    who = "a DM" if row.from_npc else "its caster, its target or a DM"
    raise Refusal(f"Only {who} can end or change that {row.name}. Ask them.")


def _need_one(session: Session, spells: list[RunningSpell], fix: str) -> None:
    groups = runninglines.by_entry(spells)
    if len(groups) > 1:
        which = [f"#{group[0].entry} {runninglines.what(group, session.viewer.dm)}" for group in groups]
        raise Refusal(f"That could be {text.some(which, runninglines.MOST_NAMED)}. {fix}")


def _log(session: Session, spells: list[RunningSpell], title: str, told: list[Line], to: Audience) -> None:
    """For no wider an audience than the spell's. What a DM typed may hold a stranger's name or an NPC's time."""
    first = spells[0]
    actor = first.caster if to == INNER else None if session.is_dm else _own_part(session, first)
    entry = journal.new_entry(session, "ongoing", actor)
    entry.post, entry.proxy = Post(title, narrowed(told, to), to), False
    tells_more = any(held.row.from_npc or not held.is_known(held.holder) for held in spells)
    secrecy.hide_typed(session, DMS if session.is_dm and tells_more else ALL)
    if to != INNER:
        consequences.touch(entry, spells)
    journal.record(session, entry, typed_about=None)


def end(session: Session, name: str, on: str | None) -> None:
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
    found = _need_changeable(session, found)
    _need_one(session, found, f"Say which with `on:`, or by number, like `name:#{found[0].entry}`.")
    consequences.end(session, found)
    row = found[0].row
    _log(session, found, f"{runninglines.what(found, row.to == DMS)} ends", [], row.to)


def _again(session: Session, name: str, holders: list[Sheet], *, named: bool, hidden: bool) -> list[RunningSpell]:
    """What is running under that name already. Without `on:`, that takes in whomever the asker cast it on."""
    alike = [held for held in running.in_view(session) if text.key(held.row.name) == text.key(name)]
    if named or holders:
        cast = [] if named else [held for held in alike if held.row.by == holders[0].id and not held.row.added]
        alike = list({held.key: held for held in (*_on(session, alike, holders), *cast)}.values())
    secret, plain = [held for held in alike if held.row.to != ALL], [held for held in alike if held.row.to == ALL]
    found = secret if hidden else plain or secret
    if len({held.holder.id for held in found}) < len(found) or not named or (found and found[0].row.to != ALL):
        _need_one(session, found, "Say whose with `on:`, or end one with `/ongoing end`.")
    return found


def _audience(session: Session, holders: list[Sheet], *, hidden: bool) -> Audience:
    if session.is_dm:
        return DMS if hidden or not any(sheet.is_met for sheet in holders) else ALL
    return INNER if hidden else ALL


def _start(session: Session, name: str, length: clock.Length | None, holders: list[Sheet], to: Audience) -> None:
    added = Counter(held.holder.id for held in _on(session, running.in_view(session), holders) if held.row.added)
    for sheet in holders:
        access.need_in_play(sheet)
        limits.ADDED.check(added[sheet.id] + 1)
    own = [sheet for sheet in holders if sheet.owner == session.who.user]
    by = 0 if session.is_dm else (own[0] if own else access.controlled(session, None)).id
    seconds, in_rounds = (length.seconds, length.in_rounds) if length else (None, False)
    for npc in False, True:
        row = RunningRow(name, by, 0, seconds, to, in_rounds=in_rounds, added=True, from_npc=npc and session.is_dm)
        consequences.start(session, session.draft.next_number, row, [sheet for sheet in holders if sheet.npc == npc])


def _retime(session: Session, held: RunningSpell, length: clock.Length | None) -> None:
    began = running.clock_of(session, held.holder) if length else 0
    seconds, in_rounds = (length.seconds, length.in_rounds) if length else (None, False)
    consequences.change(session, held, began=began, seconds=seconds, in_rounds=in_rounds, on_npc=held.holder.npc)


def add(session: Session, *, name: str, lasts: str | None, on: str | None, hidden: bool) -> None:
    name = text.name(text.unhinted(name), limits.LABEL)
    own = finding.active(session) if session.is_dm else finding.find(session, None)
    holders = _holders(session, on) if on else [own] if own else []
    old = _again(session, name, holders, named=bool(on), hidden=hidden)
    taken = {held.holder.id for held in old}
    new = [sheet for sheet in holders if sheet.id not in taken] if on or not old else []
    if not old and not new:
        raise Refusal("Say whom it is on, like `on:Grunt` or `on:the party`.")
    if old and not lasts:
        raise Refusal(
            f"{old[0].row.name} is running already. To change its time, give `lasts:`, like `lasts:3 rounds`."
        )
    length = session.read_length(lasts) if lasts and text.key(text.unhinted(lasts)) not in _NO_END else None
    old = _need_changeable(session, old) if old and not on else [_need_changeable(session, [held])[0] for held in old]
    to = old[0].row.to if old else _audience(session, holders, hidden=hidden)
    for held in old:
        _retime(session, held, length)
    if new:
        _start(session, old[0].row.name if old else name, length, new, to)
    keys, number = {held.key for held in old}, session.draft.next_number
    spells = [held for held in running.stored(session) if held.key in keys or held.entry == number]
    of_npcs = any(held.row.from_npc for held in spells)
    to = DMS if of_npcs and not new else to
    time = runninglines.time_left(spells[0], houserules.round_seconds(session.house), dm=True)
    title, rolled = runninglines.what(spells, to == DMS), rolls.rolled_time(length) if length else []
    if of_npcs and to != DMS:
        told = narrowed([*rolled, f"Lasts {time}."], DMS)
    else:
        title, told = f"{title} · {time}", narrowed(rolled, ALL)
    _log(session, spells, title, told, to)


def names(session: Session, typed: str) -> completion.Choices:
    """For `end`: what the asker may end, by number where a name is not enough."""
    groups = runninglines.by_entry(held for held in running.in_view(session) if _may_change(session, held))
    called = Counter(text.key(group[0].row.name) for group in groups)

    def choice(group: list[RunningSpell]) -> tuple[str, str]:
        first = group[0]
        number = f"#{first.entry} " if called[text.key(first.row.name)] > 1 else ""
        return number + first.row.name, runninglines.holders(group, session.viewer.dm)

    return completion.matching(typed, map(choice, reversed(groups)))


def names_to_add(session: Session, typed: str) -> completion.Choices:
    known = [held.row.name for held in running.in_view(session) if _may_change(session, held)]
    return completion.matching(typed, ((name, "") for name in dict.fromkeys([*reversed(known), "Torch", "Lantern"])))
