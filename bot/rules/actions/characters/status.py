"""`/status` and `/party`."""

from collections.abc import Iterator

from bot.rules.actions.characters import items
from bot.rules.actions.dm import modifiercommands
from bot.rules.core import clock
from bot.rules.model.audience import ALL, DMS, GAP, INNER, NOBODY, PUBLIC, Line, led, narrowed
from bot.rules.model.entries import Post
from bot.rules.session import access, answers, finding, running, secrecy
from bot.rules.session.session import Session
from bot.rules.systems.character import Character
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
    magic = [*(line for system in character.systems for line in system.status()), sheets.timer(character)]
    private = (
        "Their numbers are private." if secrecy.guard(session, sheet, "body") != ALL else "Their magic is private."
    )
    shown = [
        *secrecy.about(session, sheet, [parts.pop("health")] if sheet.max_hp else [], "body"),
        *secrecy.about(session, sheet, character.magic()),
        secrecy.withheld(session, sheet, words=private),
        *running.on_sheet(session, sheet),
        GAP,
        *secrecy.about(session, sheet, [*magic, *modifiercommands.lines_for(session, sheet)]),
        GAP,
        *items.lines_for(session, sheet),
        GAP,
        *secrecy.about(
            session, sheet, [parts.get(part, "") for part in ("calling", "scores", "gear", "health")], "body"
        ),
        GAP,
        *narrowed([sheets.veil(sheet)], INNER, sheet.id),
    ]
    title = sheet.name + (" (retired)" if sheet.retired else "") + (" (NPC)" if sheet.npc else "")
    if share:
        return _shared(session, Post(title, shown, ALL if sheet.is_met else DMS), sheet.id)
    return answers.show(session, title, shown)


def _member(session: Session, character: Character) -> Iterator[Line]:
    """Their name and HP, and below it their magic."""
    sheet = character.sheet
    known = ALL if sheet.is_met else DMS
    kind = " · NPC" if sheet.npc else f" · {sheets.calling(sheet, systems=False).lower()}"
    with_hp = secrecy.guard(session, sheet, "body") if sheet.max_hp else NOBODY
    yield led(sheet.name, f"{kind} · {character.body.hp}", with_hp, sheet.id)
    yield led(sheet.name, kind, known & ~with_hp, sheet.id)
    yield from secrecy.about(session, sheet, [*character.magic(), sheets.doing(sheet)])
    yield Line("Their numbers are private.", known & ~secrecy.guard(session, sheet), caster=sheet.id)


def party(session: Session, share: bool) -> Card | Reply:
    lines, spells = [Line(clock.date(session.date()))], running.by_holder(session, running.current(session))
    for sheet in sorted(session.sheets(), key=lambda sheet: sheet.npc):
        if not sheet.retired:
            lines += [GAP, *_member(session, access.read(session, sheet)), *spells.get(sheet.id, [])]
    if not session.party():
        lines += [GAP, Line("No casters yet. Make one with `/caster create`.")]
    title = session.house.option("name")
    return _shared(session, Post(title, lines)) if share else answers.show(session, title, lines)
