"""`/status` and `/party`."""

from bot.rules.actions.characters import items
from bot.rules.actions.dm import modifiers
from bot.rules.core import clock
from bot.rules.model.audience import ALL, DMS, PUBLIC, Line, led, narrowed
from bot.rules.model.entries import Post
from bot.rules.session import access, answers, finding, ongoing, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.views import cards, sheets
from bot.rules.views.cards import Card, Notice, Reply


def _shared(session: Session, post: Post, caster: int = 0) -> Reply:
    """The post as everyone may see it, and privately whatever more the asker may."""
    public, own = cards.card(post, PUBLIC, caster), cards.card(post, session.viewer, caster)
    notice = Notice(public, session.id, session.channel) if public else None
    return Reply(public=notice, private=own if own != public else None)


def status(session: Session, share: bool, caster: str | None) -> Card | Reply:
    stored = finding.find(session, caster)
    secrecy.mind_guard(session, stored)
    character = access.read(session, stored)
    sheet, parts = character.sheet, sheets.particulars(character)
    magic = [
        *(line for system in character.systems for line in system.status()),
        f"Timer: {sheets.doing(sheet)}. Then {timers.promise(character)}" if sheet.timer else "",
        *modifiers.lines_for(session, sheet),
        sheets.veil(sheet),
    ]
    private = (
        "Their numbers are private." if secrecy.guard(session, sheet, "body") != ALL else "Their magic is private."
    )
    shown = [
        *secrecy.about(session, sheet, [parts["magic"]]),
        *secrecy.about(session, sheet, [parts[part] for part in ("health", "calling", "scores", "gear")], "body"),
        *secrecy.about(session, sheet, magic),
        *items.lines_for(session, sheet),
        *ongoing.lines(session, cast_on_others=True).get(sheet.id, []),
        Line(private, ALL & ~secrecy.guard(session, sheet), caster=sheet.id),
    ]
    title = sheet.name + (" (retired)" if sheet.retired else "") + (" (NPC)" if sheet.npc else "")
    if share:
        return _shared(session, Post(title, shown, DMS if sheet.npc and not sheet.revealed else ALL), sheet.id)
    return answers.show(session, title, shown)


def party(session: Session, share: bool) -> Card | Reply:
    lines, running = narrowed([clock.date(session.date())], ALL), ongoing.lines(session)
    for sheet in sorted(session.sheets(), key=lambda sheet: (sheet.npc, sheet.id)):
        if not sheet.retired:
            character = access.read(session, sheet)
            parts = [*sheets.standing(character), sheets.doing(character.sheet)]
            kind = "NPC" if sheet.npc else sheets.calling(sheet).lower()
            lines += secrecy.about(session, sheet, [led(sheet.name, f" ({kind}): {' · '.join(filter(None, parts))}")])
            if not sheet.npc or sheet.revealed:
                hp = f" · {character.body.hp}" if sheet.max_hp and secrecy.guard(session, sheet, "body") == ALL else ""
                lines.append(led(sheet.name, f" ({kind}): private{hp}", ALL & ~secrecy.guard(session, sheet), sheet.id))
            lines += running.get(sheet.id, [])
    if not session.party():
        lines.append(Line("No casters yet. Make one with `/caster create`."))
    title = session.house.option("name")
    return _shared(session, Post(title, lines)) if share else answers.show(session, title, lines)
