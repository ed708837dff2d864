"""`/undo`: who may take back what. The store does the taking back."""

import asyncio

from bot.rules.actions.casting import casting
from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import Audience, Line, narrowed
from bot.rules.model.entries import Button, Entry, EntryKind, Post
from bot.rules.model.plan import Plan
from bot.rules.model.rows import CASTERS, CHANNELS, check_counts
from bot.rules.model.sheet import CLOCK
from bot.rules.session import access, answers, history, journal, running, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import houserules, layman
from bot.rules.systems.base import AnySystem
from bot.rules.systems.character import Character
from bot.rules.views import cards, castpost, sheets
from bot.rules.views.cards import Card
from bot.store.log import Logged

_PUT_RIGHT = "Put things right with `/dm adjust` or `/caster edit`."
_VERBS = {"undo": "Undone", "redo": "Brought back", "refund": "Refunded"}


def _permit(session: Session, entry: Entry, logged: Logged) -> None:
    number, sheet = entry.number, session.sheet(entry.caster)
    if not session.is_dm:
        if (
            entry.actor != session.who.user
            or entry.as_dm
            or (sheet and sheet.owner != entry.actor and entry.kind != "apply")
        ):
            raise Refusal(f"#{number} is not yours to undo. Ask a DM.")
        if entry.dice or (entry.cast and entry.cast.plan.seems):
            raise Refusal(
                f"Dice were rolled for #{number}, so only a DM can take it back. Ask for `/undo entry:{number}`."
            )
        if entry.reserved:
            access.need_sheet_rights(session)
    if entry.imported:
        raise Refusal(f"#{number} was imported, so it cannot be undone. Use `/dm adjust` or `/caster edit`.")
    if logged.undo is None:
        fix = "Use `/campaign delete`." if entry.kind == "start" else _PUT_RIGHT
        raise Refusal(f"#{number} cannot be undone. {fix}")


async def _built_on(session: Session, logged: Logged) -> list[int] | None:
    """The later entries that changed the same rows, as far as they can be named, or None if nothing is in the way.

    A round counts only against an entry that moved a clock.
    """
    blocked = session.draft.blocked(logged.changes)
    changes = blocked or [each for each in logged.changes if each.kind == CASTERS.name and CLOCK in each.fields()]
    named = await session.history.touching(changes, logged.number, history.MOST_NAMED) if changes else []
    return named if named or blocked else None


async def _later(session: Session, entry: Entry, logged: Logged) -> list[int] | None:
    """The entries that depend on this one, as far as they can be named, or None if none does."""
    amendments = await history.standing(session, entry.target or entry.number, "amend") if entry.cast else []
    numbers = {each.number for each in amendments if each.number > entry.number}
    built = await _built_on(session, logged)
    return sorted(numbers.union(built or ()), reverse=True) if numbers or built is not None else None


async def _can_be_reached(session: Session, entry: Entry, later: list[int]) -> bool:
    """Whether undoing later entries would free this one. An erasure leaves entries that nobody can undo."""
    if not later or not session.history.is_recent(entry.number):
        return bool(later)
    return (await session.history.stuck(entry.number)).isdisjoint([entry.number, *later])


def _sequel(session: Session, kind: EntryKind, entry: Entry, lines: list[str]) -> Entry:
    """An entry about an earlier one, and no more public than that was."""
    post, sheet, lead = cards.post_of(entry), session.sheet(entry.caster), f"{_VERBS[kind]} #{entry.number}"
    sequel = journal.new_entry(session, kind, sheet, entry.number)
    sequel.caster, sequel.typed_to = entry.caster, Audience(entry.header().audience)
    details = narrowed(secrecy.about(session, sheet, lines), post.to) if sheet else []
    if sheet and entry.cast and entry.cast.plan.system == layman.NONE:
        details = secrecy.about(session, sheet, details, "items")
    if entry.kind == "amend":
        sequel.post = Post(f"{lead} · The DM amends #{entry.target}", details, sequel.typed_to)
        sequel.root = entry.target
        session.corrections.add(entry.target)
    else:
        sequel.post = Post(
            f"{lead} · {post.title}", details, post.to, post.cover and f"{lead} · {post.cover}", secret=post.secret
        )
    session.corrections.add(entry.number)
    return sequel


async def _tell_outcome(session: Session, sequel: Entry, amendment: Entry) -> None:
    """Say where a cast stands once its latest amendment is undone or brought back."""
    earlier = [each for each in await history.standing(session, amendment.target, "amend") if each != amendment]
    without = earlier[-1].cast if earlier else (await history.fetch(session, amendment.target))[0].cast
    assert without and amendment.cast
    now = without if sequel.kind == "undo" else amendment.cast
    sequel.remarks = [Line(f"#{amendment.target} stands as {now.outcome}.")]
    if not castpost.meaning(now).works:
        sequel.remarks += await history.to_take_back(session, amendment.target)
    if without.outcome != amendment.cast.outcome:
        sequel.pings = journal.player_of(session, session.sheet(amendment.caster))


async def _rewind(session: Session, kind: EntryKind, entry: Entry, logged: Logged) -> None:
    """Take back what `logged` did: it is the entry itself, or to bring the entry back, the one that undid it."""
    if sheet := session.sheet(entry.caster):
        secrecy.mind_guard(session, sheet)
    await asyncio.to_thread(session.draft.revert, logged.changes)  # An import may have changed thousands of rows.
    if not session.draft.all(CHANNELS):
        raise Refusal("That would leave the campaign with no channel. `/campaign link` another first.")
    check_counts(session.draft.all)
    session.refresh()
    sheet = session.sheet(entry.caster)
    touched = sheet and any(change.kind == CASTERS.name for change in logged.changes)
    lines = sheets.remaining(access.read(session, sheet)) if sheet and touched else []
    sequel = _sequel(session, kind, entry, lines)
    if entry.kind == "amend":
        await _tell_outcome(session, sequel, entry)
    if entry.kind == "cast" and kind == "undo":
        sequel.remarks += await history.to_take_back(session, entry.number)
    await running.after_rewind(session, entry, sequel, logged.changes)
    channel = await history.beside(session, entry.number)
    await asyncio.to_thread(journal.record, session, sequel, rewinds=True, channel=channel)


async def _rewind_twin(session: Session, kind: EntryKind, entry: Entry) -> None:
    """Both halves of a move go together, so that a caster is never in two campaigns, or in none."""
    other = await session.join(entry.twin[0]) if entry.twin else None
    if other is None or entry.twin is None:
        return
    if not other.is_dm:  # Or a visit to one's own campaign would be a free look at the caster's secrets.
        raise Refusal("A move is undone only by a DM of both campaigns. Use `/caster move` to ask for a move back.")
    twin, logged = await history.fetch(other, entry.twin[1])
    if kind == "redo":
        logged = (await history.sequels(other, twin.number, "undo"))[-1][1]
    if logged.undo is None or other.draft.blocked(logged.changes):
        there = other.house.option("name")
        raise Refusal(f"That caster has been played in {there} since #{entry.number}. Use `/caster move` there.")
    other.key, other.typed = None, ""
    await _rewind(other, kind, twin, logged)


def _payer(character: Character, plan: Plan) -> AnySystem | None:
    if plan.system == layman.NONE:
        return layman.of(character.body, character.house, houserules.edition(character.house))
    return character.payer_of(plan)


async def _refund(session: Session, entry: Entry) -> None:
    entry, _ = await history.as_it_stands(session, entry.number)
    sheet, cast = session.sheet(entry.caster), entry.cast
    payer = _payer(access.edit(session, sheet), cast.plan) if sheet and cast and cast.plan.spend else None
    if entry.kind != "cast" or not cast or not payer:
        raise Refusal(f"#{entry.number} has no cost that can be refunded. A DM can use `/dm adjust`.")
    if await history.standing(session, entry.number, "refund"):
        raise Refusal(f"#{entry.number} is refunded already. `/log` shows when.")
    if not session.is_dm:
        raise Refusal(f"Only a DM can refund a cast. Ask for `/undo entry:{entry.number} refund:true`.")
    payer.ledger().refund(cast.plan.spend)
    payer.settle()
    left = castpost.left(casting.gauges(payer, payer.ledger(), cast.plan), payer.condition())
    lines = ["The cast stands, and its cost is given back.", left]
    journal.record(
        session, _sequel(session, "refund", entry, lines), channel=await history.beside(session, entry.number)
    )


async def _redo(session: Session, undo: Entry, logged: Logged) -> None:
    entry, target = await history.fetch(session, undo.target)
    _permit(session, entry, target)
    if not target.undone or (await history.sequels(session, entry.number, "undo"))[-1][0].number != undo.number:
        raise Refusal(f"#{undo.number} no longer stands. `/log entry:{entry.number}` shows how things are.")
    amended = await history.standing(session, entry.target, "amend") if entry.kind == "amend" else []
    orphaned = entry.cast and entry.target and (await history.fetch(session, entry.target))[1].undone
    is_blocked = await _built_on(session, logged) is not None
    if is_blocked or orphaned or any(each.number > entry.number for each in amended):
        raise Refusal(
            f"Too much has changed since #{undo.number} to bring #{entry.number} back. Use the command again."
        )
    await _rewind_twin(session, "redo", entry)
    await _rewind(session, "redo", entry, logged)


async def _latest(session: Session, caster: str | None) -> int:
    whose = access.controlled(session, caster, retired=True).id if caster else 0
    latest = await session.history.latest(caster=whose, actor=0 if session.is_dm else session.who.user)
    if latest is None:
        raise Refusal("There is nothing recent to undo. Give `entry:` with a number from `/log`.")
    return latest.number


async def _blocked(session: Session, entry: Entry, later: list[int]) -> Card:
    title, buttons = f"#{entry.number} cannot be undone", []
    if await _can_be_reached(session, entry, later):
        title += " yet"
        lines = [f"Later entries depend on it: {text.listed(f'#{n}' for n in later)}. Undo those first, newest first."]
    else:
        lines = [f"What it changed has changed again, too long ago or in a way that cannot be undone. {_PUT_RIGHT}"]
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
    entry, logged = await history.fetch(session, number or await _latest(session, caster))
    if entry.kind == "redo":
        _permit(session, entry, logged)
        entry, logged = await history.fetch(session, entry.target)
    _permit(session, entry, logged)
    history.check_caster(session, entry, caster if number else None)
    if entry.kind == "undo" and not refund:
        await _redo(session, entry, logged)
    elif logged.undone:
        raise Refusal(f"#{entry.number} is undone already. To bring it back, undo the entry that undid it.")
    elif refund:
        await _refund(session, entry)
    elif (later := await _later(session, entry, logged)) is None:
        await _rewind_twin(session, "undo", entry)
        await _rewind(session, "undo", entry, logged)
    else:
        return await _blocked(session, entry, later)
    return None
