"""A cast: read the line, plan it, roll, pay and log."""

from collections.abc import Sequence

from bot.rules.actions.dm import modifiers
from bot.rules.actions.homebrew import lookup
from bot.rules.core import text
from bot.rules.core.dice import Sum
from bot.rules.core.errors import Amendable, Choice, Refusal
from bot.rules.model.audience import ALL, DMS
from bot.rules.model.entries import Cast, Entry, Privacy
from bot.rules.model.plan import Plan
from bot.rules.model.sheet import Sheet
from bot.rules.reading import castline
from bot.rules.reading.request import Request
from bot.rules.reading.tokens import TARGET, Grammar
from bot.rules.session import access, answers, finding, inbox, journal, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS, timers
from bot.rules.systems.base import SUCCESS, AnyMagic
from bot.rules.systems.houserules import TABLE_KINDS
from bot.rules.views import castpost, rolls
from bot.rules.views.cards import Card

_NEEDS_PRIVACY = "That cast needs a private reply, and a mention has none. Use `/cast`."
_WORDS = {name: {**system.words, **castline.SHARED} for name, system in SYSTEMS.items()}
_EVERY_WORD = {word: form for words in _WORDS.values() for word, form in words.items()}
_KEYWORDS = {*TARGET, *_EVERY_WORD}


def grammar(magic: AnyMagic) -> Grammar:
    unit = magic.house.options.get("unit", "")
    return Grammar(magic.title, _WORDS[magic.name], _EVERY_WORD, unit, magic.catalog, magic.knows)


def _names_caster(session: Session, name: str, rest: str) -> bool:
    """Whether a colon follows a caster's name, right or wrong: not so in `power word: kill` or `sleep at guard: 2`."""
    if "#" in name:
        return False
    if finding.named(session, name):
        return True
    if _KEYWORDS.intersection(name.lower().split()[1:]):
        return False
    words = rest.split()
    return not name or not any(lookup.exact(session, " ".join([name, *words[:more]])) for more in range(3))


def addressed(session: Session, line: str, caster: str | None) -> tuple[Sheet, str]:
    """The caster that a clean line is for, and the line without their name."""
    name, colon, rest = line.partition(":")
    if colon and _names_caster(session, name, rest):
        sheet = finding.find(session, name or caster)
        if caster and finding.find(session, caster) is not sheet:
            raise Refusal("The line names one caster and `caster:` another. Keep one.")
        return access.control(session, sheet), rest.strip()
    return access.control(session, finding.find(session, caster)), line


def planned(session: Session, magic: AnyMagic, request: Request) -> Plan:
    """The one plan behind `/cast`, `/odds` and autocomplete. It changes nothing."""
    spell = request.spell
    magic.ready()
    if "free" in request.flags:
        plan = magic.new_plan(magic.allowed(spell))
        plan.outcome, plan.cost = SUCCESS, "nothing: cast from a scroll or item"
        return plan
    magic.known(spell)
    request.cost_mods = modifiers.as_mods(modifiers.on_spell(session, magic.sheet, spell, "cost"))
    plan = magic.plan(request)
    if plan.check:
        plan.check.mods += modifiers.as_mods(modifiers.on_spell(session, magic.sheet, spell, "roll"))
    else:
        plan.notes += [f"There is no roll for {mod.value:+} {mod.label} to change." for mod in request.mods]
    return plan


def score(session: Session, cast: Cast) -> None:
    """Work out the outcome from the plan and its dice, then roll whatever that needs and has not been rolled."""
    plan = cast.plan
    cast.outcome = (
        SYSTEMS[plan.system].outcome(plan.check, sum(cast.faces), plan.check.modifier()) if plan.check else plan.outcome
    )
    result = castpost.meaning(cast)
    if result.table and result.table not in cast.rolls:
        kind = TABLE_KINDS[result.table]
        if table := session.house.table(result.table, kind):
            cast.rolls[result.table] = f"{kind.title} {rolls.drawn(table.roll(session.dice))}"
    for label, dice in plan.effects if result.works else ():
        if f"{label} {dice}" not in cast.rolls:
            cast.rolls[f"{label} {dice}"] = rolls.working(Sum.read(dice).roll(session.dice))


def _privacy(session: Session, sheet: Sheet, request: Request) -> Privacy:
    if "secret" in request.flags:
        return "unseen" if sheet.npc and not sheet.revealed else "secret"
    guard = secrecy.guard(session, sheet)
    return "open" if guard == ALL else "npc" if guard == DMS else "guarded"


def resolve(session: Session, magic: AnyMagic, request: Request, plan: Plan, told: Sequence[str]) -> Cast:
    sheet, check = magic.sheet, plan.check
    cast = Cast(
        plan,
        sheet.name,
        "",
        privacy=_privacy(session, sheet, request),
        target=request.target,
        note=request.note,
        guessed=request.guessed,
    )
    if check:
        cast.faces = [session.dice.roll(check.sides) for _ in range(check.dice)]
        modifiers.use(session, sheet, modifiers.on_spell(session, sheet, request.spell, "roll"))
    if "points" in plan.spend:
        modifiers.use(session, sheet, modifiers.on_spell(session, sheet, request.spell, "cost"))
    free = "free" in request.flags
    cast.told = [
        line for line in (*session.notes, *told, *(() if free else magic.pay(plan, request, session.dice))) if line
    ]
    magic.settle()
    cast.receipt = " · ".join(filter(None, [f"Cost {plan.cost}", *(() if free else magic.receipt(plan))]))
    plan.cost = plan.warning = ""
    if sheet.npc:
        sheet.revealed |= cast.privacy != "unseen"
    elif cast.privacy == "secret" or plan.disguise:
        sheet.veiled = True
    return cast


def cast_entry(session: Session, kind: str, sheet: Sheet | None, cast: Cast, target: int = 0) -> Entry:
    entry = journal.new_entry(session, kind, sheet, target)
    entry.cast, entry.typed_to = cast, castpost.shown(cast).numbers
    return entry


def _with(line: str, request: Request, modifier: str) -> str:
    """The line with one more modifier, or given none, with only the shared ones."""
    body, mark, note = line.partition("#")
    if modifier:
        return f"{body.rstrip(' .!')}, {modifier} {mark}{note}".strip()
    target = f'at "{request.target}"' if request.target else ""
    return " ".join([request.spell.name, *sorted(request.flags), target, mark + note]).strip()


def _ask(session: Session, sheet: Sheet, title: str, why: str, lines: dict[str, str]) -> Card:
    return answers.offer(session, title, [why], {label: ("cast", str(sheet.id), line) for label, line in lines.items()})


def cast_line(session: Session, sheet: Sheet, line: str) -> Card | None:
    magic = access.take_up(session, sheet)
    try:
        request = castline.parse(line, grammar(magic))
    except Choice as choice:
        return _ask(session, sheet, "Which did you mean?", str(choice), choice.lines)
    if session.who.aloud and (request.disguise or "secret" in request.flags):
        raise Refusal(_NEEDS_PRIVACY)
    told = timers.cut_short(magic)
    try:
        plan = planned(session, magic, request)
    except Amendable as fix:
        lines = {label: _with(line, request, modifier) for label, modifier in fix.modifiers.items()}
        return _ask(session, sheet, "Not cast yet", str(fix), lines)
    if plan.warning and "confirm" not in request.flags:
        if session.who.aloud:
            raise Refusal(_NEEDS_PRIVACY)
        return _ask(
            session,
            sheet,
            "Are you sure?",
            f"{plan.warning} Press Confirm, or add `confirm`.",
            {"Confirm": _with(line, request, "confirm")},
        )
    cast = resolve(session, magic, request, plan, told)
    score(session, cast)
    entry = cast_entry(session, "cast", magic.sheet, cast)
    inbox.ask_about(session, entry.number, cast)
    if entry.typed_to == ALL and not castpost.has_hidden(cast) and castpost.could_change(cast):
        entry.pings = session.dms().mentions()
    journal.record(session, entry)
    return None


def cast(session: Session, spell: str, caster: str | None = None) -> Card | None:
    return cast_line(session, *addressed(session, text.unhinted(finding.with_names(session, spell)), caster))


def cast_offered(session: Session, caster: str, line: str) -> Card | None:
    sheet = session.sheet(int(caster))
    if sheet is None:
        raise Refusal("That caster is gone. Use `/cast` again.")
    session.typed = f"/cast spell:{line}"
    return cast_line(session, access.control(session, sheet), line)
