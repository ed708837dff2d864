"""`/undo`: who may take back what. The store does the taking back."""

from bot.rules import cards, history
from bot.rules.cards import Card
from bot.rules.core import text
from bot.rules.core.audience import ALL, narrowed
from bot.rules.core.errors import Refusal
from bot.rules.entries import Button, Entry, Post
from bot.rules.rows import CASTERS, CHANNELS
from bot.rules.session import Session
from bot.store.log import Logged

MOST_NAMED = 8


def _permit(session: Session, entry: Entry, logged: Logged) -> None:
    number, sheet = entry.number, session.sheet(entry.caster)
    if not session.is_dm:
        if entry.actor != session.who.user or entry.as_dm or (sheet and sheet.owner != entry.actor):
            raise Refusal(f"#{number} is not yours to undo. Ask a DM.")
        if entry.dice or (entry.cast and entry.cast.plan.seems):
            raise Refusal(
                f"Dice were rolled for #{number}, so only a DM can take it back. Ask for `/undo entry:{number}`."
            )
    if entry.imported:
        raise Refusal(f"#{number} was imported, so it cannot be undone. Use `/dm adjust` or `/caster edit`.")
    if logged.undo is None:
        fix = (
            "Use `/campaign delete`."
            if entry.kind == "start"
            else "Put things right with `/dm adjust` or `/caster edit`."
        )
        raise Refusal(f"#{number} cannot be undone. {fix}")


async def _later(session: Session, entry: Entry, logged: Logged) -> list[str] | None:
    """The entries that depend on this one, as far as they can be named, or None if none does."""
    numbers = []
    if entry.kind == "amend":
        numbers = [
            each.number for each in await history.standing(session, entry.target, "amend") if each.number > entry.number
        ]
    blocked = session.draft.blocked(logged.changes)
    if blocked:
        numbers += await session.history.touching(blocked, entry.number, MOST_NAMED)
    return [f"#{number}" for number in sorted(set(numbers), reverse=True)] if numbers or blocked else None


def _sequel(session: Session, kind: str, verb: str, entry: Entry, lines: list[str]) -> Entry:
    """An entry about an earlier one, and no more public than that was."""
    post, sheet, lead = cards.post_of(entry), session.sheet(entry.caster), f"{verb} #{entry.number}"
    sequel = session.entry(kind, sheet, entry.number)
    sequel.caster = entry.caster
    details = narrowed(session.about(sheet, lines), post.to) if sheet else []
    sequel.post = Post(f"{lead} · {post.title}", details, post.to, post.cover and f"{lead} · {post.cover}")
    sequel.typed_to = ALL if post.cover else post.to
    session.corrections |= {entry.number, *[entry.target] * bool(entry.cast and entry.target)}
    return sequel


def _rewind(session: Session, kind: str, verb: str, entry: Entry, logged: Logged) -> None:
    if sheet := session.sheet(entry.caster):
        session.mind_guard(sheet)
    session.draft.revert(logged.changes)
    if not session.draft.all(CHANNELS):
        raise Refusal("That would leave the campaign with no channel. `/campaign link` another first.")
    session.refresh()
    sheet = session.sheet(entry.caster)
    touched = sheet and any(change.kind == CASTERS.name for change in logged.changes)
    lines = [session.read(sheet).summary(), sheet.health() * bool(sheet.max_hp)] if sheet and touched else []
    session.record(_sequel(session, kind, verb, entry, lines), rewinds=True)


async def _refund(session: Session, entry: Entry) -> None:
    sheet, cast = session.sheet(entry.caster), (await history.as_it_stands(session, entry.number))[0].cast
    if entry.kind != "cast" or not cast or not cast.plan.spend or not sheet or sheet.system != cast.plan.system:
        raise Refusal(f"#{entry.number} has no cost that can be refunded. A DM can use `/dm adjust`.")
    if await history.standing(session, entry.number, "refund"):
        raise Refusal(f"#{entry.number} is refunded already. `/log` shows when.")
    if not session.is_dm:
        raise Refusal(f"Only a DM can refund a cast. Ask for `/undo entry:{entry.number} refund:true`.")
    magic = session.edit(sheet)
    for what, amount in cast.plan.spend.items():
        magic.adjust(what, amount)
    magic.settle()
    lines = ["The cast stands, and its cost is given back.", " · ".join(filter(None, magic.receipt(cast.plan)))]
    session.record(_sequel(session, "refund", "Refunded", entry, lines))


async def _redo(session: Session, undo: Entry, logged: Logged) -> None:
    entry, target = await history.fetch(session, undo.target)
    _permit(session, entry, target)
    if not target.undone or (await history.sequels(session, entry.number, "undo"))[-1][0].number != undo.number:
        raise Refusal(f"#{undo.number} no longer stands. `/log entry:{entry.number}` shows how things are.")
    amended = await history.standing(session, entry.target, "amend") if entry.kind == "amend" else []
    orphaned = entry.cast and entry.target and (await history.fetch(session, entry.target))[1].undone
    if session.draft.blocked(logged.changes) or orphaned or any(each.number > entry.number for each in amended):
        raise Refusal(
            f"Too much has changed since #{undo.number} to bring #{entry.number} back. Use the command again."
        )
    _rewind(session, "redo", "Brought back", entry, logged)


async def _latest(session: Session, caster: str | None) -> int:
    whose = session.control(session.find(caster), retired=True).id if caster else 0
    latest = await session.history.latest(caster=whose, actor=0 if session.is_dm else session.who.user)
    if latest is None:
        raise Refusal("There is nothing recent to undo. Give `entry:` with a number from `/log`.")
    return latest.number


async def undo(session: Session, number: int | None, caster: str | None = None, refund: bool = False) -> Card | None:
    entry, logged = await history.fetch(session, number or await _latest(session, caster))
    if entry.kind == "redo":
        _permit(session, entry, logged)
        entry, logged = await history.fetch(session, entry.target)
    _permit(session, entry, logged)
    if entry.kind == "undo":
        await _redo(session, entry, logged)
    elif logged.undone:
        raise Refusal(f"#{entry.number} is undone already. To bring it back, undo the entry that undid it.")
    elif refund:
        await _refund(session, entry)
    elif (later := await _later(session, entry, logged)) is None:
        _rewind(session, "undo", "Undone", entry, logged)
    else:
        paid = entry.kind == "cast" and bool(entry.cast and entry.cast.plan.spend)
        lines = [
            f"Later entries depend on it{': ' * bool(later)}{text.listed(later)}. Undo those first, newest first.",
            f"Or a DM can leave it standing and refund its cost, with `/undo entry:{entry.number} refund:true`." * paid,
        ]
        buttons = [Button("Refund the cost", f"refund:{entry.number}")] * (paid and session.is_dm)
        return session.show(f"#{entry.number} cannot be undone yet", lines, buttons)
    return None
