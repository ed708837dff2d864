"""`/status` and `/party`."""

from bot.rules.actions.dm import modifiers
from bot.rules.core import armor, clock
from bot.rules.core.schools import SCHOOLS
from bot.rules.model.audience import ALL, DMS, PUBLIC, Line, led, narrowed
from bot.rules.model.entries import Post
from bot.rules.model.sheet import ENCUMBRANCE, SCORES
from bot.rules.session import access, answers, finding, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.systems.base import AnyMagic
from bot.rules.views import cards
from bot.rules.views.cards import Card, Notice, Reply


def _calling(magic: AnyMagic) -> str:
    sheet = magic.sheet
    kind = (
        SCHOOLS.specialists[sheet.school].title
        if sheet.school and sheet.caster_class == "wizard"
        else sheet.caster_class
    )
    return f"Level {sheet.level} {kind}, {magic.title}"


def particulars(magic: AnyMagic) -> dict[str, str]:
    """The parts of a sheet, each as one line."""
    sheet = magic.sheet
    gear = [
        armor.show(sheet.armor, sheet.armor_plus),
        "shield" if sheet.shield else "",
        f"{ENCUMBRANCE[sheet.encumbrance]} encumbrance" if sheet.encumbrance else "",
        "no spellbook to hand" if not sheet.book else "",
    ]
    player = "an NPC" if sheet.npc else f"played by <@{sheet.owner}>" if sheet.owner else "with no player"
    return {
        "who": f"{sheet.name}, {player}" + (", retired" if sheet.retired else ""),
        "calling": _calling(magic),
        "scores": " · ".join(f"{name.upper()} {sheet.scores[name]}" for name in SCORES if name in sheet.scores),
        "magic": magic.summary(),
        "health": sheet.health(),
        "gear": ", ".join(filter(None, gear)).capitalize(),
    }


def _doing(magic: AnyMagic) -> str:
    timer = magic.sheet.timer
    return f"{timers.name(magic, timer)}, {clock.span(timers.left(magic))} to go" if timer else ""


def _shared(session: Session, post: Post, caster: int = 0) -> Reply:
    """The post as everyone may see it, and privately whatever more the asker may."""
    public, own = cards.card(post, PUBLIC, caster), cards.card(post, session.viewer, caster)
    notice = Notice(public, session.id, session.channel) if public else None
    return Reply(public=notice, private=own if own != public else None)


def status(session: Session, share: bool, caster: str | None) -> Card | Reply:
    magic = access.take_up(session, finding.find(session, caster))
    sheet, parts = magic.sheet, particulars(magic)
    lines = [
        *(parts[part] for part in ("magic", "health", "calling", "scores", "gear")),
        *magic.status(),
        f"Timer: {_doing(magic)}. Then {timers.promise(magic)}" if sheet.timer else "",
        *modifiers.lines_for(session, sheet),
        "Others see none of this until their next full sleep." if sheet.veiled else "",
    ]
    guard = secrecy.guard(session, sheet)
    shown = [*secrecy.about(session, sheet, lines), Line("Their numbers are private.", ALL & ~guard, caster=sheet.id)]
    title = sheet.name + (" (retired)" if sheet.retired else "") + (" (NPC)" if sheet.npc else "")
    if share:
        return _shared(session, Post(title, shown, DMS if sheet.npc and not sheet.revealed else ALL), sheet.id)
    return answers.show(session, title, shown)


def party(session: Session, share: bool) -> Card | Reply:
    lines = narrowed([clock.date(session.date())], ALL)
    for sheet in sorted(session.sheets(), key=lambda sheet: (sheet.npc, sheet.id)):
        if not sheet.retired:
            magic = access.take_up(session, sheet) if sheet.timer else access.read(session, sheet)
            parts = [magic.summary(), sheet.health() if sheet.max_hp else "", _doing(magic)]
            kind = "NPC" if sheet.npc else _calling(magic).lower()
            lines += secrecy.about(session, sheet, [led(sheet.name, f" ({kind}): {' · '.join(filter(None, parts))}")])
            if not sheet.npc or sheet.revealed:
                lines.append(led(sheet.name, f" ({kind}): private", ALL & ~secrecy.guard(session, sheet), sheet.id))
    if not session.party():
        lines.append(Line("No casters yet. Make one with `/caster create`."))
    title = session.options["name"]
    return _shared(session, Post(title, lines)) if share else answers.show(session, title, lines)
