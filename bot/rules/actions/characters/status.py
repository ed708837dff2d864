"""`/status` and `/party`."""

from bot.rules.actions.dm import modifiercommands
from bot.rules.core import clock
from bot.rules.model.audience import ALL, DMS, GAP, PUBLIC, Line, narrowed
from bot.rules.model.entries import Post
from bot.rules.session import access, answers, finding, running, secrecy
from bot.rules.session.session import Session
from bot.rules.views import cards
from bot.rules.views.cards import Card, Notice, Reply


def _shared(session: Session, post: Post, caster: int = 0) -> Reply:
    """The post as everyone may see it, and privately whatever more the asker may."""
    public, own = cards.card(post, PUBLIC, caster), cards.card(post, session.viewer, caster)
    notice = Notice(public, session.id, session.channel) if public else None
    return Reply(public=notice, private=own if own != public else None)


def status(session: Session, share: bool, caster: str | None) -> Card | Reply:
    sheet = finding.find(session, caster)
    view = access.read(session, sheet)
    private = "numbers are" if secrecy.guard(session, sheet, "body") != ALL else "magic is"
    shown = [
        *view.health(),
        *view.magic(),
        *view.withheld(f"Their {private} private."),
        *narrowed(running.on_sheet(session, sheet), ALL, sheet.id),
        GAP,
        *view.details(),
        *secrecy.about(session, sheet, modifiercommands.lines_for(session, sheet)),
        GAP,
        *view.items(),
        GAP,
        *view.profile(),
        GAP,
        *view.veil(),
    ]
    title = sheet.name + (" (retired)" if sheet.retired else "") + (" (NPC)" if sheet.npc else "")
    if share:
        return _shared(session, Post(title, shown, ALL if sheet.is_met else DMS), sheet.id)
    return answers.show(session, title, shown)


def party_parts(session: Session) -> tuple[Post, list[list[Line]]]:
    """Return the top of `/party`, and each character's lines apart, so that the live board can leave some out."""
    top, spells = [Line(clock.date(session.date()))], running.by_holder(session, running.current(session))
    if not session.party():
        top += [GAP, Line("No casters yet. Make one with `/caster create`.")]
    characters = []
    for sheet in sorted(session.sheets(), key=lambda sheet: sheet.npc):
        if not sheet.retired:
            view = access.read(session, sheet)
            lines = [GAP, *view.heading(), *view.magic(), *view.doing(), *view.withheld("Their numbers are private.")]
            characters.append(lines + spells.get(sheet.id, []))
    return Post(session.house.option("name"), top), characters


def party(session: Session, share: bool) -> Card | Reply:
    post, characters = party_parts(session)
    post.lines += [line for lines in characters for line in lines]
    return _shared(session, post) if share else answers.show_unguarded(session, post.title, post.lines)
