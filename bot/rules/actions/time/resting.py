"""One caster's timers and hit points."""

from bot.rules.actions.dm import modifiers
from bot.rules.core import clock, text
from bot.rules.core.errors import Refusal
from bot.rules.model.entries import Button
from bot.rules.model.sheet import Sheet
from bot.rules.session import access, finding, journal
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.systems.base import Act, AnyMagic

_VERBS = {"sleep": "sleeps", "study": "studies"}


def announce(session: Session, magic: AnyMagic, act: Act) -> None:
    """Log what a caster did. If it started a timer, say what that will give."""
    sheet, timer = magic.sheet, magic.sheet.timer
    magic.settle()
    lines, buttons = list(act.lines), []
    if timer and not timer.entry:
        timer.entry, timer.started = session.draft.next_number, session.now
        ends = {
            "players": "",
            "dm": "A DM passes the time.",
            "real": f"It runs in real time, and ends <t:{session.now + 60 * timer.length}:R>.",
        }
        lines += [f"After {clock.span(timer.length)}: {timers.promise(magic)}", ends[session.options["timers"]]]
        buttons = [Button("Pass the time", f"wait:{sheet.id}:{timer.entry}")]
    journal.record(
        session, journal.post_entry(session, "act", f"{sheet.name} {act.title}", lines, sheet, buttons=buttons)
    )


def rest(session: Session, time: str, kind: str, caster: str | None) -> None:
    magic, minutes = access.caster(session, caster), clock.duration(text.unhinted(time))
    if kind not in magic.rest_kinds():
        kinds = text.listed((f"`kind:{each}`" for each in magic.rest_kinds()), "or")
        instead = magic.rest_advice.get(kind, "")
        raise Refusal(f"`kind:{kind}` does nothing for {magic.sheet.name} now. Use {kinds}. {instead}".strip())
    magic.idle()
    mods = modifiers.as_mods([row for row in modifiers.on_caster(session, magic.sheet) if not row[1].hidden])
    lines = magic.begin_rest(kind, mods, session.dice)
    magic.start(kind, minutes)
    announce(session, magic, Act(_VERBS.get(kind, f"{kind}s"), [*lines, f"Now: {magic.summary()}"]))


def _running(session: Session, sheet: Sheet) -> AnyMagic:
    if access.control(session, sheet).timer is None:
        raise Refusal(f"{sheet.name} has no timer running. Start one with `/rest`.")
    return access.take_up(session, sheet)


def _wait(session: Session, sheet: Sheet) -> None:
    magic, rule = _running(session, sheet), session.options["timers"]
    if (timer := magic.sheet.timer) and not session.is_dm and rule != "players":
        when = f"Timers run in real time here, and this one ends <t:{timer.started + 60 * timer.length}:R>."
        raise Refusal(f"{when if rule == 'real' else 'Only a DM passes the time here.'} `/wake` ends it now.")
    announce(session, magic, Act("passes the time", [*timers.finish(magic), magic.summary()]))


def wait(session: Session, caster: str | None) -> None:
    _wait(session, finding.find(session, caster))


def wait_by_button(session: Session, caster: int, entry: int) -> None:
    sheet = finding.seen(session, caster)
    if sheet is None or not access.control(session, sheet).timer or (sheet.timer and sheet.timer.entry != entry):
        raise Refusal("That timer has ended. `/status` shows how things stand.")
    _wait(session, sheet)


def wake(session: Session, caster: str | None) -> None:
    magic = _running(session, finding.find(session, caster))
    announce(session, magic, Act("stops", [*timers.cut_short(magic), magic.summary()]))


def hp(session: Session, change: str, caster: str | None) -> None:
    magic = access.caster(session, caster)
    sheet = magic.sheet
    before = magic.hp()
    asked = text.changed(before, change, "`-3`, `+2` or `=10`")
    sheet.set_hp(asked)
    if sheet.hp == before:
        raise Refusal(f"{sheet.name} is at {sheet.health()} already. To change the maximum, use `/caster edit hp:`.")
    lines = [f"{before} → {sheet.health()}" + (f" ({-asked} past zero)" if asked < 0 else "")]
    if asked < before:
        lines += timers.cut_short(magic)
    announce(session, magic, Act("is hurt" if asked < before else "is healed", lines))
