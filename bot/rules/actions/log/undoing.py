"""`/undo`: who may take back what. The store does the taking back."""

from bot.rules.actions.casting import applying, casting, itemcasts
from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.model import effects, runningspell
from bot.rules.model.audience import ALL, Audience, Line, narrowed
from bot.rules.model.entries import Button, Entry, EntryKind, Post
from bot.rules.model.rows import CASTERS, CHANNELS, RUNNING, check_counts
from bot.rules.model.sheet import CLOCK
from bot.rules.session import access, answers, history, journal, reconciling, running, secrecy
from bot.rules.session.history import Past
from bot.rules.session.session import Session
from bot.rules.systems import nomagic
from bot.rules.views import cards, castpost, sheets
from bot.rules.views.cards import Card
from bot.store import chunks
from bot.store.draft import RowChange
from bot.store.log import MOST_ROWS, Logged

_PUT_RIGHT = "Put things right with `/dm adjust` or `/caster edit`."
_VERBS = {"undo": "Undone", "redo": "Brought back", "refund": "Refunded"}


def _permit(session: Session, past: Past) -> None:
    """Refuse unless the asker may undo this entry, and it is of a kind that can be undone."""
    entry = past.entry
    number, sheet = entry.number, session.sheet(entry.caster)
    if not session.is_dm:
        changed_hands = sheet and sheet.owner != entry.actor and entry.kind != "apply"
        if entry.actor != session.who.user or entry.as_dm or changed_hands:
            raise Refusal(f"#{number} is not yours to undo. Ask a DM.")
        if entry.dice or (entry.cast and entry.cast.plan.seems):
            raise Refusal(
                f"Dice were rolled for #{number}, so only a DM can take it back. Ask for `/undo entry:{number}`."
            )
        if entry.reserved:
            access.need_sheet_rights(session)
    if entry.imported:
        raise Refusal(f"#{number} was imported, so it cannot be undone. Use `/dm adjust` or `/caster edit`.")
    if past.logged.undo is None:
        fix = "Use `/campaign delete`." if entry.kind == "start" else _PUT_RIGHT
        raise Refusal(f"#{number} cannot be undone. {fix}")


def _counts_since(session: Session, past: Past, changes: list[RowChange]) -> list[RowChange]:
    """Return the entry's changes to counts that have changed again. Other running spells never block an undo.

    Nor does a spell that has ended, where there are hit points to give back.
    """
    moved = session.draft.passed_over(changes) if past.entry.counted else []
    if not past.logged.undone and session.draft.binding(changes):
        return [each for each in moved if session.draft.get(RUNNING, each.key)]
    return moved


async def _built_on(session: Session, past: Past) -> list[int] | None:
    """Return the later entries that changed the same rows, as far as they can be named, or None if there are none.

    A round counts only against an entry that moved a clock.
    """
    logged = _to_revert(past)
    own = logged.changes
    blocked = [*session.draft.blocked(own), *_counts_since(session, past, own)]
    changes = blocked or [each for each in own if each.kind == CASTERS.name and CLOCK in each.fields()]
    named = await session.history.touching(changes, logged.number, history.MOST_NAMED) if changes else []
    return named if named or blocked else None


async def _later(session: Session, past: Past) -> list[int] | None:
    """Return the entries in the way of undoing this one or bringing it back, or None if nothing is in the way."""
    amendments = (await history.original(session, past)).in_force("amend")
    numbers = {each.number for each in amendments if each.number > past.entry.number}
    built = await _built_on(session, past)
    return sorted(numbers.union(built or ()), reverse=True) if numbers or built is not None else None


def _has_run(session: Session, past: Past, rows: list[RowChange]) -> bool:
    """Return whether the cast's spell has ended on somebody, or has dealt a round's damage."""
    number = past.entry.number
    now = {held.key: held for held in running.stored(session, entries=[number])}
    started = [each.key for each in rows if each.left and runningspell.read_key(each.key)[0] == number]
    has_dealt = any(held.row.each and (held.left is None or held.left != held.row.seconds) for held in now.values())
    return has_dealt or not now.keys() >= set(started)


async def _need_unspent(session: Session, past: Past) -> None:
    """Refuse a player's undo of a cast that has been applied, saved against, counted from or used to its end."""
    number, cast = past.entry.number, past.entry.cast
    if session.is_dm or cast is None:
        return
    uses = past.in_force("apply")
    rows = [each for each in past.logged.changes if each.kind == RUNNING.name]
    if rows and effects.roles(cast.plan.effects).count:
        since = await history.fetch_many(session, await session.history.touching(rows, number, MOST_ROWS))
        uses += [each.entry for each in since.values() if each.entry.counted]
    if not uses and _has_run(session, past, rows):
        raise Refusal(f"#{number} has done its work already. Ask a DM for `/undo entry:{number}`.")
    if uses:
        known = [f"#{each.number}" for each in uses if each.typed_to == ALL]
        first = f"Undo {text.some(known)} first, or ask" if len(known) == len(uses) else "Ask"
        raise Refusal(f"#{number} has taken effect already. {first} a DM for `/undo entry:{number}`.")


async def _can_be_reached(session: Session, entry: Entry, later: list[int]) -> bool:
    """Return whether undoing later entries would free this one. An erasure leaves entries that nobody can undo."""
    if not later or not session.history.is_recent(entry.number):
        return bool(later)
    return (await session.history.stuck(entry.number)).isdisjoint([entry.number, *later])


def _sequel(session: Session, kind: EntryKind, entry: Entry, lines: list[str]) -> Entry:
    """Return an undo, redo or refund of this entry, no more public than the entry was."""
    post, sheet, lead = cards.post_of(entry), session.sheet(entry.caster), f"{_VERBS[kind]} #{entry.number}"
    sequel = journal.new_entry(session, kind, sheet, entry.number)
    sequel.caster = entry.caster
    details = narrowed(secrecy.about(session, sheet, lines), post.to) if sheet else []
    if sheet and entry.cast and entry.cast.plan.system == nomagic.NONE:
        details = secrecy.about(session, sheet, details, "items")
    if entry.kind == "amend":
        sequel.post = Post(f"{lead} · The DM amends #{entry.target}", details, Audience(entry.header().audience))
        sequel.root = entry.target
        session.corrections.add(entry.target)
    else:
        sequel.post = cards.headed(lead, post, details)
    if entry.kind == "apply" and kind == "undo" and entry.typed_to == ALL:  # Its cast gets its button back.
        session.corrections.add(entry.target)
    session.corrections.add(entry.number)
    return sequel


def _tell_outcome(session: Session, sequel: Entry, amendment: Entry, original: Past) -> None:
    """Say where a cast stands once its latest amendment is undone or brought back."""
    without = [original.entry, *(each for each in original.in_force("amend") if each != amendment)][-1].cast
    assert without and amendment.cast
    now = without if sequel.kind == "undo" else amendment.cast
    sequel.remarks = [Line(f"#{amendment.target} stands as {now.outcome}.")]
    if not castpost.meaning(now).works:
        sequel.remarks += original.to_take_back()
    if without.outcome != amendment.cast.outcome:
        sequel.pings = journal.player_of(session, session.sheet(amendment.caster))


def _to_revert(past: Past) -> Logged:
    """Return the entry whose changes are reverted: this one or, to bring it back, the one that undid it."""
    return (past.every("undo")[-1] if past.logged.undone else past).logged


async def _rewind(session: Session, past: Past) -> None:
    """Undo the entry, or bring it back if it is undone."""
    entry, changes = past.entry, _to_revert(past).changes
    if sheet := session.sheet(entry.caster):
        secrecy.mind_guard(session, sheet)
    await chunks.over_rows(len(changes), session.draft.revert, changes)
    if not session.draft.all(CHANNELS):
        raise Refusal("That would leave the campaign with no channel. `/campaign link` another first.")
    check_counts(session.draft.all)
    session.refresh()
    sheet = session.sheet(entry.caster)
    touched = sheet and any(change.kind == CASTERS.name for change in changes)
    lines = sheets.remaining(access.read_unguarded(session, sheet)) if sheet and touched else []
    sequel = _sequel(session, "redo" if past.logged.undone else "undo", entry, lines)
    if entry.kind == "amend":
        _tell_outcome(session, sequel, entry, await history.original(session, past))
    if sequel.kind == "undo":
        sequel.remarks += [*past.to_take_back(), *past.drains()]
        assert sequel.post
        sequel.post.buttons = [Button("Redo", f"redo:{sequel.number}")]
    await reconciling.after_rewind(session, entry, sequel, changes)
    channel = await history.beside(session, entry.number)
    await chunks.over_rows(session.draft.count_open(), journal.record, session, sequel, rewinds=True, channel=channel)


async def _rewind_twin(session: Session, entry: Entry) -> None:
    """Undo or bring back the other half of a move, so that a character is never in two campaigns, or in none."""
    other = await session.join(entry.twin[0]) if entry.twin else None
    if other is None or entry.twin is None:
        return
    if not other.is_dm:  # Or a visit to one's own campaign would be a free look at the caster's secrets.
        raise Refusal("A move is undone only by a DM of both campaigns. Use `/caster move` to ask for a move back.")
    twin = await history.fetch(other, entry.twin[1])
    logged = _to_revert(twin)
    if logged.undo is None or other.draft.blocked(logged.changes):
        there = other.house.option("name")
        raise Refusal(f"That character has been played in {there} since #{entry.number}. Use `/caster move` there.")
    other.key, other.typed = None, ""
    await _rewind(other, twin)


async def _refund(session: Session, past: Past) -> None:
    entry, _ = past.as_it_stands()
    sheet, cast = session.sheet(entry.caster), entry.cast
    payer = access.edit(session, sheet).payer_of(cast.plan) if sheet and cast and cast.plan.spend else None
    if entry.kind != "cast" or not cast or not payer:
        raise Refusal(f"#{entry.number} has no cost that can be refunded. A DM can use `/dm adjust`.")
    if past.in_force("refund"):
        raise Refusal(f"#{entry.number} is refunded already. `/log` shows when.")
    if not session.is_dm:
        raise Refusal(f"Only a DM can refund a cast. Ask for `/undo entry:{entry.number} refund:true`.")
    plan = itemcasts.restocked(payer, cast.plan)
    payer.ledger().refund(plan.spend)
    payer.normalize()
    left = castpost.left(casting.gauges(payer, plan), payer.condition())
    lines = ["The cast stands, and its cost is given back.", left]
    channel = await history.beside(session, entry.number)
    journal.record(session, _sequel(session, "refund", entry, lines), channel=channel)


async def _need_redoable(session: Session, past: Past, undo: int) -> None:
    number = past.entry.number
    if not past.logged.undone or _to_revert(past).number != undo:
        raise Refusal(f"#{undo} no longer stands. `/log entry:{number}` shows how things are.")
    is_orphaned = past.entry.kind == "amend" and (await history.original(session, past)).logged.undone
    if is_orphaned or await _later(session, past) is not None:
        raise Refusal(f"Too much has changed since #{undo} to bring #{number} back. Use the command again.")
    if past.entry.kind == "apply":
        await applying.need_repeatable(session, past.entry)


async def _latest(session: Session, caster: str | None) -> int:
    whose = access.controlled(session, caster, retired=True).id if caster else 0
    latest = await session.history.latest(caster=whose, actor=0 if session.is_dm else session.who.user)
    if latest is None:
        raise Refusal("There is nothing recent to undo. Give `entry:` with a number from `/log`.")
    return latest.number


async def _blocked(session: Session, entry: Entry, later: list[int]) -> Card:
    """Return a card that says what stands in the way of the undo, and what else can be done."""
    title, buttons = f"#{entry.number} cannot be undone", []
    if await _can_be_reached(session, entry, later):
        title += " yet"
        lines = [f"Later entries depend on it: {text.listed(f'#{n}' for n in later)}. Undo those first, newest first."]
    else:
        lines = [f"A later entry changed the same things, and that entry is too old or cannot be undone. {_PUT_RIGHT}"]
    if entry.kind == "cast" and entry.cast and entry.cast.plan.spend:
        lines.append(
            f"Or a DM can leave it standing and refund its cost, with `/undo entry:{entry.number} refund:true`."
        )
        if session.is_dm:
            buttons.append(Button("Refund the cost", f"refund:{entry.number}"))
    if entry.kind == "apply":
        lines.append("Or leave it standing, and move the hit points back with `/hp`.")
    return answers.show(session, title, lines, buttons)


async def undo(session: Session, number: int | None, caster: str | None = None, refund: bool = False) -> Card | None:
    """Undo an entry, bring one back if `number` is an undo, or refund a cast. Return a card if something blocks it."""
    past = await history.fetch(session, number or await _latest(session, caster))
    _permit(session, past)
    history.check_caster(session, past.entry, caster if number else None)
    if past.entry.kind == "redo":
        _permit(session, past := await history.fetch(session, past.entry.target))
    entry = past.entry
    if entry.kind == "undo" and not refund:
        _permit(session, past := await history.fetch(session, entry.target))
        await _need_redoable(session, past, entry.number)
    elif past.logged.undone:
        raise Refusal(f"#{entry.number} is undone already. To bring it back, undo the entry that undid it.")
    elif refund:
        await _refund(session, past)
        return None
    elif (later := await _later(session, past)) is not None:
        return await _blocked(session, entry, later)
    else:
        await _need_unspent(session, past)
    await _rewind_twin(session, past.entry)
    await _rewind(session, past)
    return None
