"""Picking the spells for a piece of work: binding, preparing, memorizing or learning."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice

from bot.rules.actions.characters import spellbook, systemcommands
from bot.rules.actions.taps import pages, trials, typed
from bot.rules.core import clock, text
from bot.rules.core.errors import Refusal, unless_refused
from bot.rules.model.audience import GAP, Line
from bot.rules.model.sheet import Sheet
from bot.rules.model.spells import Spell
from bot.rules.session import access, answers, controls
from bot.rules.session.controls import MOST_OPTIONS, Command
from bot.rules.session.session import Session
from bot.rules.systems import TASKS, timers
from bot.rules.systems.base import AnySystem
from bot.rules.systems.character import Character
from bot.rules.systems.task import LEARN, Task
from bot.rules.views.cards import Card, Menu, Option

ROWS = 4  # Of a message's five. The last holds the buttons.


def as_list(picks: Sequence[str]) -> str:
    """Return the picks as they would be typed: `Sleep x2, Web`."""
    between = "; " if any("," in pick for pick in picks) else ", "
    return between.join(name if count == 1 else f"{name} x{count}" for name, count in Counter(picks).items())


class Job:
    """One task of one casting, and the spells that have been picked for it so far."""

    def __init__(self, session: Session, system: AnySystem, task: Task, then: str = "") -> None:
        """Begin with no picks. `then` is a cast line to offer again once the work is done."""
        self.session, self.system, self.task, self.then = session, system, task, then
        self.picks: list[str] = []
        self._verdicts: dict[Hashable, bool] = {}

    def command(self, name: str, *words: str | int) -> Command:
        return name, self.system.sheet.id, self.then, self.system.key, self.task.name, *words

    def allows(self, pick: str) -> bool:
        trial = as_list([*self.picks, pick])
        return bool(unless_refused(trials.with_task, self.session, self.system, self.task, trial))

    def _could_add(self, spell: Spell) -> bool:
        """Return whether the spell fits with the picks, going by one that is alike if that has been tried."""
        pick = self.task.adding(spell)
        kind = pick if pick in self.picks else self.task.alike(spell)
        if kind not in self._verdicts:
            self._verdicts[kind] = self.allows(pick)
        return self._verdicts[kind]

    def removable(self) -> list[str]:
        held = Counter(self.task.listed(self.system)) if self.task.listed else Counter()
        return [f"-{name}" for name in held if held[name] > self.picks.count(f"-{name}")]

    def making_room(self, spell: Spell) -> str:
        """Return how to fit the spell into a full list, if taking one spell out would do."""
        for pick in self.removable():
            swap = as_list([pick, self.task.adding(spell)])
            if unless_refused(trials.with_task, self.session, self.system, self.task, swap):
                line = text.command(self.task.command, {self.task.option: swap})
                return f"Their list is full, so take a spell out for it, like `{line}`."
        return ""

    def add(self, picks: Sequence[str]) -> list[str]:
        """Take each pick that fits with those before it, and return those that do not."""
        left_out: list[str] = []
        for pick in picks:
            (self.picks if pick in self.removable() or self.allows(pick) else left_out).append(pick)
        return left_out

    def _option(self, spell: Spell) -> Option | None:
        if not self._could_add(spell):
            return None
        hint = " · ".join(filter(None, [f"Level {spell.level}", self.system.book.mark(spell)]))
        return controls.option(self.session, spell.name, self.task.adding(spell), hint=hint)

    def groups(self) -> Iterator[pages.Group]:
        return pages.by_level(self.task.spells(self.system, as_list(self.picks)), self._option)

    def first_spell(self) -> Spell | None:
        """Return the first spell that the work could be done with."""
        worth_trying = islice(self.task.spells(self.system, ""), pages.SHORT)
        return next((spell for spell in worth_trying if self._could_add(spell)), None)

    def is_possible(self) -> bool:
        """Return whether there is a spell to pick, or one to take out of the list."""
        return bool(self.removable() or self.first_spell())


def jobs(session: Session, character: Character, then: str = "") -> Iterator[Job]:
    return (Job(session, system, task, then) for system in character.systems for task in (*TASKS[type(system)], LEARN))


def options(session: Session, character: Character) -> Iterator[Option]:
    """Return an option for each piece of work that the character could begin now."""
    for job in filter(Job.is_possible, jobs(session, character)):
        whose = f" as {job.system.casting.caster_class}" if len(character.systems) > 1 else ""
        yield controls.option(session, job.task.title + whose, *job.command("job", 0, 0), hint=job.task.gives)


def _find(session: Session, sheet: Sheet, then: str, key: str, name: str) -> Job:
    every = jobs(session, access.read_unguarded(session, sheet), then)
    if found := next((job for job in every if (job.system.key, job.task.name) == (key, name)), None):
        return found
    raise Refusal(f"{sheet.name}'s classes have changed. Open `/status` again.")


def _line(session: Session, job: Job) -> str:
    task = job.task
    return typed.command(
        session, job.system.sheet, task.command, {task.option: as_list(job.picks), **task.other_options}
    )


def _preview(job: Job) -> tuple[list[Line | str], bool]:
    """Return what the work would come to as it stands, and whether it can be done."""
    try:
        after, report = trials.with_task(job.session, job.system, job.task, as_list(job.picks))
    except Refusal as refusal:
        return [str(refusal)], False
    takes = f"It takes {clock.span(timers.left(after.sheet))}." if after.sheet.timer else ""
    return [*(line for line in report.lines if isinstance(line, str)), takes], True  # A `Line` may tell of a roll.


def _menus(job: Job, page: int) -> list[Menu]:
    session, picks, is_single = job.session, job.picks, job.task.one_spell
    taking = [controls.option(session, f"Take out {pick[1:]}", pick) for pick in job.removable()]
    shown = [taking[start : start + MOST_OPTIONS] for start in range(0, len(taking), MOST_OPTIONS)][:2]
    menus = [
        menu
        for place, chunk in enumerate(shown)
        for menu in controls.menu(session, "Take a spell out", job.command("job-out", place, len(picks), *picks), chunk)
    ]
    return menus + pages.menus(
        session,
        job.groups(),
        prompt="Choose a spell" if is_single else "Add spells",
        pick=lambda place: (
            job.command("work-on", place) if is_single else job.command("job", place, len(picks), *picks)
        ),
        turn=job.command("job-page", *picks),
        page=page,
        rows=2 if is_single else ROWS - len(menus),
        several=not is_single,
    )


def show(session: Session, sheet: Sheet, then: str, key: str, name: str, page: str, count: str, *picks: str) -> Card:
    """Return the screen of a piece of work. The first `count` picks are those that it had, and the rest are new."""
    job, had = _find(session, sheet, then, key, name), controls.number(count)
    job.picks = list(picks[:had])
    left_out = job.add(picks[had:])
    lines: list[Line | str] = [f"{job.task.gives}.", job.system.line()]
    buttons = [controls.back(session, sheet)]
    if not job.picks and job.removable() and not job.first_spell():
        lines.append("The list is full. Take a spell out, and then add another.")
    if job.picks:
        told, can_be_done = _preview(job)
        lines = [text.code(_line(session, job)), GAP, *told]
        buttons.insert(0, controls.button(session, "Start over", *job.command("job", 0, 0)))
        if can_be_done:
            buttons.insert(0, controls.button(session, job.task.button, *job.command("work", *job.picks), main=True))
    if left_out:
        lines.append(f"I left out what did not fit: {text.listed(pick.lstrip('+') for pick in left_out)}.")
    card = answers.show(session, f"{job.task.title} · {sheet.name}", lines, buttons)
    card.menus = _menus(job, controls.number(page))
    return card


def take_out(session: Session, sheet: Sheet, then: str, key: str, name: str, _place: str, *words: str) -> Card:
    return show(session, sheet, then, key, name, "0", *words)


def turn(session: Session, sheet: Sheet, then: str, key: str, name: str, *words: str) -> Card:
    *picks, page = words or ("0",)
    return show(session, sheet, then, key, name, page, str(len(picks)), *picks)


def work(session: Session, sheet: Sheet, key: str, name: str, *picks: str) -> Card | None:
    """Do the work, as its command does."""
    job = _find(session, sheet, "", key, name)
    job.picks, spells = list(picks), as_list(picks)
    session.typed = _line(session, job)
    if job.task is LEARN:
        return spellbook.learn(session, spells, sheet)
    return systemcommands.perform(
        session,
        type(job.system),
        typed.exact_name(sheet),
        "play",
        lambda system, dice, take_modifiers: job.task.do(system, spells, dice, take_modifiers),
        job.system.casting.caster_class,
    )


def work_on(session: Session, sheet: Sheet, key: str, name: str, _page: str, pick: str) -> Card | None:
    return work(session, sheet, key, name, pick)
