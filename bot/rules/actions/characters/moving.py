"""Moving a character to another campaign in the server. Both campaigns change in one transaction."""

from copy import deepcopy

from bot.rules.actions.characters import items, roster, spellbook
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, INNER, narrowed
from bot.rules.model.rows import CASTERS, Question
from bot.rules.model.sheet import Sheet
from bot.rules.session import access, answers, inbox, journal, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.systems.character import Character
from bot.rules.views import sheets
from bot.rules.views.cards import Card


def _carry(source: Session, target: Session, sheet: Sheet) -> None:
    """Take the character out of one campaign and put them in the other, with an entry in each."""
    character = access.take_up(source, sheet)
    peeks = target.is_dm and sheet.owner == source.who.user and not source.is_dm
    if peeks and any(system.keeps_secrets() for system in character.systems):
        raise Refusal(
            f"{sheet.name} holds something that only the DMs of {source.house.option('name')} may know, such as how a "
            "field dose took, and you are a DM over there. Use it up or discard it first."
        )
    told = timers.cut_short(character)
    copy = deepcopy(character.sheet)
    copy.id, copy.revealed, copy.met_since = target.draft.next_number, False, 0
    copy.veiled = tuple(part for part in secrecy.PARTS if secrecy.guard(source, sheet, part) == INNER)
    roster.admit(target, copy)
    leaving = journal.post_entry(
        source, "move", f"{sheet.name} leaves for {target.house.option('name')}", told, character.sheet
    )
    source.draft.drop(CASTERS, str(sheet.id))
    arrived = Character(copy, target.house)
    lines = spellbook.refile_all(arrived)
    items.reveal_spells(target, copy)
    arrived.normalize()
    target.draft.put(CASTERS, str(copy.id), copy)
    arriving = journal.post_entry(
        target, "move", f"{sheet.name} arrives from {source.house.option('name')}", [arrived.summary(), *lines], copy
    )
    arriving.remarks = narrowed([f"Played by <@{copy.owner}>." if copy.owner else ""], ALL)
    arriving.pings = journal.player_of(target, copy)
    leaving.twin, arriving.twin = (target.id, arriving.number), (source.id, leaving.number)
    for session, entry in (source, leaving), (target, arriving):
        entry.as_dm, entry.proxy = True, False
        journal.record(session, entry)


async def move(session: Session, channel: int, parent: int, caster: str | None) -> Card | None:
    """Move the character to the campaign in that channel, or ask its DM to accept them.

    With no `channel`, as for a forum, `parent` finds the campaign and the post goes to its oldest channel.
    """
    sheet, store = access.controlled(session, caster), session.store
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
        raise Refusal(f"{sheet.name} has already asked to join. A DM of that campaign can accept in `/dm inbox`.")
    calling = f"a {sheets.calling(sheet, systems=False).lower()} of {session.house.option('name')}"
    player = f" (<@{sheet.owner}>)" if sheet.owner else ""
    asked = f"{sheet.name}{player}, {calling}, asks to join."
    number = target.draft.next_number
    inbox.ask(target, Question(number, asked, move=request))
    lines, buttons = [asked, "A DM accepts here, or in `/dm inbox`."], inbox.buttons_for(target, number)
    entry = journal.post_entry(target, "dm", f"{sheet.name} asks to join", lines, buttons=buttons)
    entry.pings = target.dms().mentions()
    journal.record(target, entry)
    return answers.show(
        session, "Asked to join", [f"{sheet.name} stays here until a DM of <#{target.channel}> accepts."]
    )


async def accept(session: Session, entry: int, place: int = 0) -> None:
    """Let in the character who asked to join in this entry."""
    request = inbox.take(session, entry, place).move
    if request is None:
        raise Refusal(f"#{entry} is not a request to join. `/dm inbox` shows what is open.")
    source = await session.join(request[0])
    sheet = source and source.sheet(request[1])
    if not source or not sheet or sheet.retired or sheet.npc or sheet.owner != request[2]:
        raise Refusal(f"That character has left, retired or changed hands. Close it with `/dm inbox close:{entry}`.")
    inbox.drop_for(session, entry)
    source.key = None
    _carry(source, session, sheet)
