"""A cast: read the line, plan it, roll, pay and log."""

from collections.abc import Sequence

from bot.rules.actions.casting import addressing, cautions, planning, recent
from bot.rules.actions.homebrew import editing
from bot.rules.actions.taps import fixes
from bot.rules.core import text
from bot.rules.core.dice import Sum
from bot.rules.core.errors import Amendable, Choice, Lacking, Refusal
from bot.rules.model import effects
from bot.rules.model.audience import ALL
from bot.rules.model.entries import Cast, Entry, EntryKind, Privacy
from bot.rules.model.gauge import Gauge
from bot.rules.model.plan import Plan
from bot.rules.model.rows import Question
from bot.rules.model.sheet import Sheet
from bot.rules.reading import castline
from bot.rules.reading.request import Request
from bot.rules.resources.pool import Pool
from bot.rules.session import access, answers, finding, inbox, journal, modifiers, reconciling, running, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS, houserules
from bot.rules.systems.base import AnySystem
from bot.rules.systems.character import Character
from bot.rules.systems.houserules import TABLE_KINDS
from bot.rules.views import castpost
from bot.rules.views.cards import Card


def score(session: Session, cast: Cast) -> None:
    """Work out the outcome from the plan and its dice, then roll whatever that needs and has not been rolled."""
    plan, was = cast.plan, cast.outcome
    cast.outcome = (
        SYSTEMS[plan.system].outcome(plan.check, sum(cast.faces), plan.check.modifier()) if plan.check else plan.outcome
    )
    result = castpost.meaning(cast)
    if cast.outcome != was:  # A DM's effect lapses with the outcome that it was for.
        cast.strength = castpost.suggestion(cast) if plan.follows_advice else ""
    if result.table and result.table not in cast.draws:
        table = session.house.table(result.table, TABLE_KINDS[result.table])
        if table:
            cast.draws[result.table] = table.roll(session.dice)
    for label, dice in plan.effects if result.works else ():
        if not cast.rolled(label, dice):
            cast.rolls.append(Sum.read(dice).roll(session.dice, label))
    if result.works and plan.facts and not cast.lasts:
        cast.lasts = effects.roll_time(plan, session.dice, houserules.round_seconds(session.house))


def _privacy(session: Session, sheet: Sheet, request: Request) -> Privacy:
    if "secret" in request.flags:
        return "secret" if sheet.is_met else "unseen"
    if sheet.npc:
        return "npc"
    if secrecy.guard(session, sheet, "body") != ALL:
        return "guarded"
    cost = secrecy.guard(session, sheet) & (secrecy.guard(session, sheet, "items") if request.item else ALL)
    return "open" if cost == ALL else "discreet"


def _targets(session: Session, caster: Sheet, request: Request, plan: Plan) -> list[int]:
    """Return the characters whom it is cast on. Whoever drinks a healing potion need not say for whom."""
    if request.target:
        return finding.targeted(session, caster.id, request.target)
    return [caster.id] if request.item and effects.roles(plan.effects).heals else []


def _clocks(session: Session, caster: Sheet, cast: Cast) -> dict[int, int]:
    """Return the time on the clocks of its caster and targets, if a cure or a save could come too late."""
    if not (effects.roles(cast.plan.effects).heals or (cast.targets and effects.save_negates(cast.plan))):
        return {}
    return {
        sheet.id: running.clock_of(session, sheet) for sheet in (caster, *map(session.sheet, cast.targets)) if sheet
    }


def gauges(system: AnySystem, plan: Plan) -> list[Gauge]:
    """Return the pool, if there is one, and whatever else the plan spends."""
    ledger = system.ledger()  # Paying may have changed a maximum.
    found = [ledger.gauge(Pool.key)] if Pool.key in ledger.resources else []
    for address in plan.spend:
        if address != Pool.key and (gauge := ledger.gauge(address)) not in found:
            found.append(gauge)
    return found


def resolve(
    session: Session, character: Character, system: AnySystem, request: Request, plan: Plan, told: Sequence[str]
) -> Cast:
    """Roll the check and pay for the cast. `score` then works out what came of it."""
    sheet, check = character.sheet, plan.check
    cast = Cast(
        plan,
        sheet.name,
        "",
        privacy=_privacy(session, sheet, request),
        target=request.target,
        targets=_targets(session, sheet, request, plan),
        npc=sheet.npc,
        note=request.note,
        guessed=request.guessed,
    )
    cast.clocks = _clocks(session, sheet, cast)
    if check:
        plan.follows_advice = system.applies_effects()
        cast.faces = [session.dice.roll(check.sides) for _ in range(check.dice)]
        modifiers.use_on_spell(session, sheet, request.spell, "roll", system)
    if request.cost_mods and system.is_priced(plan):
        modifiers.use_on_spell(session, sheet, request.spell, "cost", system)
    cast.free, is_own = "free" in request.flags, "free" not in request.flags and not request.item
    if not sheet.npc and (cast.privacy == "secret" or plan.disguise):
        secrecy.veil(sheet)
    ledger = system.ledger()
    ledger.pay(plan.spend)
    after = system.after_cast(request, session.dice) if is_own else ()
    for each in character.systems if is_own else ():
        each.saw_cast(request.spell)
    cast.told = list(filter(None, (*session.notes, *told, *after)))
    character.normalize()
    if is_own:
        cast.left, cast.condition = gauges(system, plan), system.condition()
    else:
        cast.left = list(map(ledger.gauge, plan.spend))
    plan.warning = ""
    if sheet.npc:
        sheet.revealed |= cast.privacy != "unseen"
    if castpost.shown(cast).spell == ALL:
        editing.reveal(session, request.spell.key)
    return cast


def cast_entry(session: Session, kind: EntryKind, sheet: Sheet | None, cast: Cast, target: int = 0) -> Entry:
    """Return a new entry that holds this cast: its own, or an amendment of `target`."""
    entry = journal.new_entry(session, kind, sheet, target)
    entry.cast = cast
    return entry


def _ask(session: Session, sheet: Sheet, title: str, why: str, lines: dict[str, str]) -> Card:
    return answers.offer(session, title, [why], {label: ("cast", str(sheet.id), line) for label, line in lines.items()})


def cast_line(session: Session, sheet: Sheet, line: str, *, secret: bool = False) -> Card | None:
    """Cast the line for this character, or return the question that must be answered first."""
    character = access.take_up(session, sheet)
    line = castline.with_modifier(line, "secret") if secret else line  # So that every button's line has it too.
    try:
        system, request = planning.read(session, character, line)
    except Choice as choice:
        return _ask(session, sheet, "Which did you mean?", str(choice), choice.lines)
    if secret:  # An open quotation mark could have swallowed the word.
        request.flags.add("secret")
    if session.who.aloud and request.is_hidden():
        raise Refusal(cautions.NEEDS_PRIVACY)
    told, wasted = cautions.break_off(character)
    try:
        character.need_able()
        plan = planning.planned(session, system, request)
    except Amendable as fix:
        return _ask(session, sheet, "Not cast yet", str(fix), castline.amended(line, request, fix))
    except Lacking as lacking:
        return fixes.for_cast(session, sheet, line, lacking)
    if "confirm" not in request.flags and (warning := cautions.warning(session, character, system, plan, wasted)):
        confirmed = {"Confirm": castline.with_modifier(line, "confirm")}
        question = _ask(session, sheet, "Are you sure?", f"{warning} Press Confirm, or add `confirm`.", confirmed)
        if wasted or cautions.sure_failure(system, plan):
            question.buttons += fixes.for_doubtful_cast(session, sheet, line)
        return question
    cast = resolve(session, character, system, request, plan, told)
    score(session, cast)
    entry = cast_entry(session, "cast", character.sheet, cast)
    entry.line = line
    reconciling.reconcile(session, reconciling.CastState(entry, cast), entry)
    inbox.ask_about(session, entry.number, cast)
    if cast.free and not session.may_edit_sheets():
        inbox.ask(session, Question(entry.number, f"{sheet.name} cast {plan.spell} free, as from a scroll or item."))
    if castpost.could_change(cast) and castpost.shown(cast).numbers == ALL and not castpost.has_hidden(cast):
        entry.pings = session.dms().mentions()
    journal.record(session, entry)
    return None


async def cast(session: Session, spell: str, caster: str | None = None, secret: bool = False) -> Card | None:
    """Cast a typed line, or with `again` the character's last one."""
    sheet, line = addressing.addressed(session, text.unhinted(finding.with_names(session, spell)), caster)
    return cast_line(session, sheet, await recent.cast_line(session, sheet, line), secret=secret)


def cast_offered(session: Session, caster: str, line: str) -> Card | None:
    """Cast the line that a pressed button holds."""
    session.typed = f"/cast spell:{line}"
    return cast_line(session, access.control(session, finding.offered(session, caster)), line)
