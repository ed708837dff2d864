"""One character's timers."""

from bot.rules.core import clock, text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model.entries import Button
from bot.rules.model.report import Report
from bot.rules.model.sheet import Rest, Sheet, Timer
from bot.rules.reading import durations
from bot.rules.session import access, finding, journal, modifiers
from bot.rules.session.session import Session
from bot.rules.systems import houserules, timers
from bot.rules.systems.base import AnySystem
from bot.rules.systems.character import Character
from bot.rules.systems.span import FULL_SLEEP
from bot.rules.views import rolls

_VERBS = {"sleep": "sleeps", "study": "studies"}


def announce(session: Session, character: Character, report: Report) -> None:
    """Log what a caster did. If it started a timer, say what that will give."""
    sheet, timer = character.sheet, character.sheet.timer
    character.normalize()
    lines, buttons = list(report.lines), []
    if timer and not timer.entry:
        timer.entry, timer.started = session.draft.next_number, session.now
        ends = {
            "players": "",
            "dm": "A DM passes the time.",
            "real": f"It runs in real time, and ends <t:{session.now + 60 * timer.length}:R>.",
        }
        lines += [
            f"After {clock.span(timer.length)}: {timers.promise(character)}"
            if character.systems
            else f"For {clock.span(timer.length)}.",
            ends[session.house.option("timers")],
        ]
        buttons = [Button("Pass the time", f"wait:{sheet.id}:{timer.entry}", main=True)]
    title = f"{sheet.name} {report.title}"
    entry = journal.post_entry(session, "play", title, lines, sheet, buttons=buttons, granted=report.granted)
    journal.record(session, entry)


def _students(character: Character) -> list[AnySystem]:
    """Return the castings whose systems have a study of their own, the one that has waited longest first."""
    students = (system for system in character.systems if system.last_study() is not None)
    return sorted(students, key=lambda system: system.last_study() or 0)


def _useless(character: Character, kind: Rest) -> Refusal:
    useful = ["sleep", *(each for system in character.systems for each in system.rests())]
    useful += ["study"] if _students(character) else []
    kinds = text.listed((f"`kind:{each}`" for each in dict.fromkeys(useful)), "or")
    instead = " ".join(dict.fromkeys(filter(None, (system.rest_advice(kind) for system in character.systems))))
    return Refusal(f"`kind:{kind}` does nothing for {character.sheet.name} now. Use {kinds}. {instead}".strip())


def begin(session: Session, character: Character, kind: Rest, minutes: int | None, dice: Dice) -> Report:
    """Start the character's rest, or their system's own study. With no `minutes`, it is as long as a full one."""
    served = [system for system in character.systems if kind in system.rests()]
    if not served and kind == "study" and _students(character):
        report = _students(character)[0].begin_study()
        if minutes not in (None, takes := timers.left(character.sheet)):
            report.lines = [*report.lines, f"This study takes {clock.span(takes)}, whatever time is given."]
        return report
    if not served and kind != "sleep":
        raise _useless(character, kind)
    minutes = minutes or max((system.full_rest(kind) for system in served), default=FULL_SLEEP)
    character.body.start(Timer(kind, minutes))
    mods = modifiers.as_mods([row for row in modifiers.on_caster(session, character.sheet) if not row[1].hidden])
    lines = [line for system in served for line in system.begin_rest(kind, mods, dice)]
    lines.append(f"Now: {character.summary()}" if character.systems else "")
    return Report(_VERBS.get(kind, f"{kind}s"), lines, [f"For {clock.span(minutes)}."])


def rest(session: Session, time: str | None, chosen: Rest | None, caster: str | None) -> None:
    """Start a rest of the length and kind that were typed."""
    caster, time = finding.split_name(session, time or "", caster)
    character, length = access.caster(session, caster), session.read_length(time) if time else None
    kind = (durations.rest_kind(length, chosen, houserules.RESTS) if length else chosen) or "sleep"
    report = begin(session, character, kind, length.minutes if length else None, session.dice)
    report.lines = [*(rolls.rolled_time(length) if length else ()), *report.lines]
    announce(session, character, report)


def _running(session: Session, sheet: Sheet) -> Character:
    if access.control(session, sheet).timer is None:
        raise Refusal(f"{sheet.name} has no timer running: they are not resting or working. Start a rest with `/rest`.")
    return access.take_up(session, sheet)


def _wait(session: Session, sheet: Sheet) -> None:
    character, rule = _running(session, sheet), session.house.option("timers")
    if (timer := character.sheet.timer) and not session.is_dm and rule != "players":
        when = f"Timers run in real time here, and this one ends <t:{timer.started + 60 * timer.length}:R>."
        raise Refusal(f"{when if rule == 'real' else 'Only a DM passes the time here.'} `/wake` stops it early.")
    announce(session, character, Report("passes the time", [*timers.finish(character), character.summary()]))


def wait(session: Session, caster: str | None) -> None:
    """Pass the time to the end of a character's timer."""
    _wait(session, finding.find(session, caster))


def wait_by_button(session: Session, caster: int, entry: int) -> None:
    """Pass the time of the timer that this entry started, if it is still running."""
    sheet = finding.seen(session, caster)
    if sheet is None or not access.control(session, sheet).timer or (sheet.timer and sheet.timer.entry != entry):
        raise Refusal("That timer has ended. `/status` shows the character as they are now.")
    _wait(session, sheet)


def wake(session: Session, caster: str | None) -> None:
    """End a character's timer now, with credit for the time that has passed."""
    character = _running(session, finding.find(session, caster))
    announce(session, character, Report("stops", [*timers.cut_short(character), character.summary()]))
