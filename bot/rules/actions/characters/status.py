"""`/status` and `/party`."""

from collections.abc import Mapping

from msgspec import structs

from bot.rules.actions.dm import modifiercommands
from bot.rules.core import clock
from bot.rules.model.audience import ALL, GAP, PUBLIC, Line, Viewer, led, visible
from bot.rules.model.entries import Post
from bot.rules.model.sheet import Sheet
from bot.rules.session import access, answers, running, secrecy
from bot.rules.session.answers import MY_CHARACTER
from bot.rules.session.session import Session
from bot.rules.views import cards
from bot.rules.views.cards import Card, Notice, Reply

Section = tuple[str, list[Line]]  # A heading, or none for the lines at the top, and what goes under it.


def _with_own(session: Session, public: Card | None, own: Card | None) -> Reply:
    """Post what everyone may see, and privately show the asker whatever more they may."""
    notice = Notice(structs.replace(public, buttons=[MY_CHARACTER]), session.id, session.channel) if public else None
    return Reply(public=notice, private=own if own != public else None)


async def _sections(session: Session, sheet: Sheet) -> list[Section]:
    view = access.read(session, sheet)
    private = "numbers are" if secrecy.guard(session, sheet, "body") != ALL else "magic is"
    return [
        ("", [*view.health(), *view.magic(), *view.withheld(f"Their {private} private.")]),
        ("Running", running.on_sheet(session, sheet, await running.aims(session))),
        ("Magic and rest" if sheet.castings else "Rest", view.details()),
        ("The DM's modifiers", secrecy.about(session, sheet, modifiercommands.lines_for(session, sheet))),
        ("Items and powers", view.items()),
        ("Character", view.profile()),
        ("Kept secret", view.veil()),
    ]


def _card(sheet: Sheet, sections: list[Section], viewer: Viewer) -> Card:
    """Return the sheet for one reader. A heading is left out with the last of its lines."""
    lines: list[Line] = []
    for heading, under in sections:
        if shown := visible(under, viewer, sheet.id):
            lines += [led(heading), *shown] if heading else shown
    return Card(sheet.name + (" (retired)" if sheet.retired else "") + (" (NPC)" if sheet.npc else ""), lines)


async def card(session: Session, sheet: Sheet) -> Card:
    """Return as much of the character's sheet as the asker may see."""
    return _card(sheet, await _sections(session, sheet), session.viewer)


async def shared(session: Session, sheet: Sheet) -> Reply:
    """Post the character's sheet, less whatever is secret."""
    sections = await _sections(session, sheet)
    public = _card(sheet, sections, PUBLIC) if sheet.is_met else None
    return _with_own(session, public, _card(sheet, sections, session.viewer))


def party_parts(session: Session, aims: Mapping[int, str]) -> tuple[Post, list[list[Line]]]:
    """Return the top of `/party`, and each character's lines apart, so that the live board can leave some out."""
    top = [Line(clock.date(session.date())), *running.ahead(session)]
    spells = running.by_holder(session, running.current(session), aims)
    if not session.party():
        top += [GAP, Line("Nobody has a character yet. Make one with `/caster create`.")]
    characters = []
    for sheet in sorted(session.sheets(), key=lambda sheet: sheet.npc):
        if not sheet.retired:
            view = access.read(session, sheet)
            lines = [GAP, *view.heading(), *view.magic(), *view.doing(), *view.withheld("Their numbers are private.")]
            characters.append(lines + spells.get(sheet.id, []))
    return Post(session.house.option("name"), top), characters


async def party(session: Session, share: bool) -> Card | Reply:
    post, characters = party_parts(session, await running.aims(session))
    post.lines += [line for lines in characters for line in lines]
    own = answers.show_unguarded(session, post.title, post.lines)
    return _with_own(session, cards.card(post, PUBLIC), own) if share else own
