"""`/odds` with its controls: choosing a cast's target and modifiers, and then casting it."""

from collections.abc import Mapping
from zlib import crc32

from msgspec import structs

from bot.rules.actions.casting import addressing, casting, cautions, odds, planning, recent, rewriting
from bot.rules.actions.taps import fixes, pages, typed
from bot.rules.actions.taps.extras import Extras
from bot.rules.core import limits, text
from bot.rules.core.errors import Amendable, Choice, Lacking, Refusal, unless_refused
from bot.rules.model.audience import GAP, Line
from bot.rules.model.plan import Plan
from bot.rules.model.sheet import Sheet
from bot.rules.reading import castline
from bot.rules.reading.request import Request
from bot.rules.reading.tokens import joined
from bot.rules.session import access, controls, finding
from bot.rules.session.session import Session
from bot.rules.systems import forecast
from bot.rules.systems.base import AnySystem
from bot.rules.views.cards import Card, Field, Menu, Reply, note

CHANGED = "The cost or the odds have changed, so nothing was cast. Press Cast again if you still want to."

_OTHER_WORDS = "#"  # No target can begin so, as it would start the note.
_NO_TARGET = "##"
_FIELDS = [
    Field("target", "Target", "the ogre, or Gar and Pip", limits.LINE.most),
    Field("more", "Other modifiers, as you would type them", "with sulphur, hurt 3", limits.LINE.most),
    Field("note", "A note for the post", "Take that!", limits.LINE.most),
]


class Aim:
    """A cast line, read for a copy of its character who has stopped whatever they were doing."""

    def __init__(self, session: Session, sheet: Sheet, line: str) -> None:
        self.session, self.sheet = session, sheet
        self.character = access.read_unguarded(session, sheet)
        self.system, self.request = planning.read(session, self.character, line)
        told, self.wasted = cautions.break_off(self.character)
        self.interrupts = bool(told)

    def plan(self) -> Plan:
        self.character.need_able()
        return planning.as_seen(self.session, self.system, self.request)

    def written(self, request: Request, read_from: str = "") -> str:
        return rewriting.written(self.session, self.character, self.system, request, read_from)


def _terms(system: AnySystem, plan: Plan) -> str:
    """Return a checksum of the cost and odds that were shown."""
    shown = plan.spell, plan.cost, plan.spend, forecast.chances(system, plan), plan.effects
    return f"{crc32(repr(shown).encode()):x}"


async def _targets(aim: Aim, line: str, page: int) -> list[Menu]:
    session, now = aim.session, aim.request.target
    present = [sheet for sheet in finding.in_view(session) if not sheet.retired]
    hints = {sheet.name: "" if sheet.is_met else "The players have not met them" for sheet in present}
    hints |= {"the party": ""} if len(session.party()) > 1 else {}
    lately = [now, *(each.target for each in await recent.casts(session, aim.character))]
    words = dict.fromkeys(target for target in lately if target and target not in hints)
    first = [controls.option(session, "Other words…", _OTHER_WORDS, hint="Type a target, a modifier or a note")]
    first += [controls.option(session, "No target", _NO_TARGET)] if now else []
    first += [controls.option(session, target, target, chosen=target == now) for target in words]
    named = [controls.option(session, name, name, hint=hint, chosen=name == now) for name, hint in hints.items()]
    return pages.menus(
        session,
        [pages.ready("Targets", [*first, *named])],
        prompt="Choose a target",
        pick=lambda place: ("target", aim.sheet.id, line, place),
        turn=("odds", aim.sheet.id, line),
        page=page,
        rows=2,
    )


def _question(session: Session, sheet: Sheet, refusal: Refusal, lines: Mapping[str, str]) -> Card:
    """Return a refusal that has ways to go on, each of which shows its own odds."""
    card = note(str(refusal))
    card.buttons = [controls.button(session, label, "odds", sheet.id, line) for label, line in lines.items()]
    return card


async def _screen(aim: Aim, line: str, page: int) -> Card:
    session, sheet, plan = aim.session, aim.sheet, aim.plan()
    line = unless_refused(aim.written, aim.request, line) or line
    card = odds.card(session, aim.system, aim.request, plan, interrupts=aim.interrupts)
    name = typed.name_if_needed(session, sheet)
    card.lines = [Line(text.code(f"/cast {name}: {line}" if name else f"/cast {line}")), GAP, *card.lines]
    extras = Extras(session, aim.system, aim.request).options(plan)
    card.menus = await _targets(aim, line, page)
    card.menus += controls.menu(session, "Add modifiers", ("extras", sheet.id, line), extras, several=True)
    label = "Use" if plan.power else "Cast"
    card.buttons = [controls.button(session, label, "cast", sheet.id, "", _terms(aim.system, plan), line, main=True)]
    if aim.wasted or cautions.sure_failure(aim.system, plan):
        better = fixes.for_doubtful_cast(session, sheet, line)
        card.buttons = fixes.first_is_main([*better, *card.buttons])
    return card


async def show(session: Session, sheet: Sheet, line: str, page: str = "0") -> Card:
    """Return the odds of a cast line with its controls, or else what stands in its way."""
    try:
        aim = Aim(session, sheet, line)
        card = await _screen(aim, line, controls.number(page))
    except Choice as choice:
        card = _question(session, sheet, choice, choice.lines)
    except Amendable as fix:
        card = _question(session, sheet, fix, castline.amended(line, aim.request, fix))
    except Lacking as lacking:
        card = fixes.for_cast(session, sheet, line, lacking)
    card.buttons.append(controls.back(session, sheet))
    return card


async def odds_command(session: Session, spell: str, caster: str | None) -> Card:
    sheet, line = addressing.addressed(session, text.unhinted(finding.with_names(session, spell)), caster)
    return await show(session, sheet, await recent.cast_line(session, sheet, line))


async def set_target(session: Session, sheet: Sheet, line: str, page: str, target: str) -> Card | Reply:
    if target == _OTHER_WORDS:
        return Reply(form=controls.form(session, "Add to the cast", ("words", sheet.id, line), _FIELDS, "/odds"))
    aim = Aim(session, sheet, line)
    aimed = structs.replace(aim.request, target="" if target == _NO_TARGET else target)
    return await show(session, sheet, aim.written(aimed), page)


async def set_extras(session: Session, sheet: Sheet, line: str, *picks: str) -> Card:
    aim = Aim(session, sheet, line)
    return await show(session, sheet, aim.written(Extras(session, aim.system, aim.request).picked(picks)))


async def set_words(session: Session, sheet: Sheet, line: str, *, filled: Mapping[str, str]) -> Card:
    """Put the form's words into the line as they were typed, so that they are read as any typed line is."""
    target, more, note = (text.clean(finding.with_names(session, filled.get(field.name, ""))) for field in _FIELDS)
    aim = Aim(session, sheet, line)
    kept = structs.replace(aim.request, target="" if target else aim.request.target, note="")
    parts = [aim.written(kept), more, target and castline.aimed(target)]
    return await show(session, sheet, text.clean(joined(", ".join(filter(None, parts)), note or aim.request.note)))


async def cast(session: Session, sheet: Sheet, terms: str, line: str) -> Card | None:
    """Cast the line, unless its cost or odds are no longer those that were shown."""
    aim = unless_refused(Aim, session, sheet, line)
    if not (aim and (plan := unless_refused(aim.plan))) or _terms(aim.system, plan) != terms:
        card = await show(session, sheet, line)
        card.lines = [Line(CHANGED), GAP, *card.lines] if card.title else card.lines
        return card
    session.typed = typed.command(session, sheet, "/cast", {"spell": line})
    return casting.cast_line(session, sheet, line)
