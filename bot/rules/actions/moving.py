"""Moving a caster to another campaign in the server. Both campaigns change in one transaction."""

from copy import deepcopy

from bot.rules import inbox, timers
from bot.rules.actions import roster, spellbook
from bot.rules.cards import Card
from bot.rules.core.audience import ALL, narrowed
from bot.rules.core.errors import Refusal
from bot.rules.core.sheet import Sheet
from bot.rules.rows import CASTERS, Question
from bot.rules.session import Session


def _carry(source: Session, target: Session, sheet: Sheet) -> None:
    magic = source.act(sheet)
    told = timers.cut_short(magic)
    copy = deepcopy(magic.sheet)
    copy.id, copy.revealed, copy.veiled = target.draft.next_number, False, copy.veiled or magic.private()
    roster.admit(target, copy)
    leaving = source.draft_entry("move", f"{sheet.name} leaves for {target.options['name']}", told, magic.sheet)
    source.draft.drop(CASTERS, str(sheet.id))
    arrived = target.read(copy)
    lines = spellbook.refile(arrived)
    arrived.settle()
    target.draft.put(CASTERS, str(copy.id), copy)
    arriving = target.draft_entry(
        "move", f"{sheet.name} arrives from {source.options['name']}", [arrived.summary(), *lines], copy
    )
    arriving.remarks = narrowed([f"Played by <@{copy.owner}>." if copy.owner else ""], ALL)
    arriving.pings = target.player_of(copy)
    leaving.twin, arriving.twin = (target.id, arriving.number), (source.id, leaving.number)
    for session, entry in (source, leaving), (target, arriving):
        entry.as_dm, entry.proxy = True, False
        session.record(entry)


async def move(session: Session, channel: int, parent: int, caster: str | None) -> Card | None:
    """With no `channel`, as for a forum, `parent` finds the campaign and the post goes to its oldest channel."""
    sheet, store = session.control(session.find(caster)), session.store
    found = await store.campaign_in(channel) or await store.campaign_in(parent)
    target = await session.join(found, channel) if found != session.id else None
    if target is None:
        raise Refusal("Choose a channel of another campaign in this server.")
    if target.is_dm:
        target.key = None  # The command's id goes to the campaign where it was given.
        _carry(session, target, sheet)
        return None
    if sheet.npc:
        raise Refusal("Only a DM of both campaigns can move an NPC. Ask the other DM to add you with `/campaign dm`.")
    request = session.id, sheet.id, sheet.owner
    if any(question.move == request for _, question in inbox.open_questions(target)):
        raise Refusal(f"{sheet.name} has asked already. Their DM answers in `/dm inbox`.")
    calling = f"a level {sheet.level} {sheet.caster_class} of {session.options['name']}"
    player = f" (<@{sheet.owner}>)" if sheet.owner else ""
    asked = f"{sheet.name}{player}, {calling}, asks to join."
    number = target.draft.next_number
    inbox.ask(target, Question(number, asked, move=request))
    lines, buttons = [asked, "A DM accepts here, or in `/dm inbox`."], inbox.buttons_for(target, number)
    entry = target.draft_entry("dm", f"{sheet.name} asks to join", lines, buttons=buttons)
    entry.pings = target.dms().mentions()
    target.record(entry)
    return session.show("Asked", [f"{sheet.name} stays here until a DM of <#{target.channel}> accepts."])


async def accept(session: Session, entry: int, place: int = 0) -> None:
    request = inbox.take(session, entry, place).move
    if request is None:
        raise Refusal(f"#{entry} is not a request to join. `/dm inbox` shows what is open.")
    source = await session.join(request[0])
    sheet = source and source.sheet(request[1])
    if not source or not sheet or sheet.retired or sheet.npc or sheet.owner != request[2]:
        raise Refusal(f"That caster has left, retired or changed hands. Close it with `/dm inbox close:{entry}`.")
    inbox.drop_for(session, entry)
    source.key = None
    _carry(source, session, sheet)
