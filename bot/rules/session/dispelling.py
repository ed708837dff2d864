"""What a cast of Dispel Magic finds. The DM decides what it ends."""

from bot.rules.model.audience import ALL, DMS, INNER, Line, narrowed
from bot.rules.model.entries import Cast, Entry
from bot.rules.model.rows import QUESTIONS, Question
from bot.rules.model.runningspell import RunningSpell
from bot.rules.session import inbox, running
from bot.rules.session.session import Session
from bot.rules.views import castpost, runninglines

MOST_LISTED = 20


def _words(held: RunningSpell, dm: bool) -> str:
    """Return `Haste on Grunt · caster level 7`. Only DMs learn an NPC's level."""
    level = f"caster level {held.row.level}" if held.row.level and (dm or not held.row.from_npc) else ""
    return " · ".join(filter(None, [runninglines.what([held], dm), level, runninglines.mark(held)]))


def _lines(held: RunningSpell, cast: Cast, caster: int) -> list[Line]:
    """Return the lines for those who may see both the cast and what it found."""
    to = castpost.shown(cast).spell
    if not held.is_known(held.holder) or (to == INNER and held.row.to != ALL and held.row.by != caster):
        to = DMS
    return narrowed(runninglines.told(held, lambda dm: f"Finds {_words(held, dm)}"), to)


def report(session: Session, entry: Entry, cast: Cast, writing: Entry, aim: int) -> None:
    """List what runs on the cast's targets, and put what is hidden in the inbox. `aim` is that of a target in words."""
    if not (cast.targets or aim):
        return
    spells = running.current(session, cast.targets or None)
    found = [held for held in spells if held.row.aim == aim and held.entry != entry.number]
    seen = [held for held in found if held.row.to == ALL and held.is_known(held.holder)]
    unseen = [held for held in found if held not in seen]
    lines = [line for held in (*seen[:MOST_LISTED], *unseen[:MOST_LISTED]) for line in _lines(held, cast, entry.caster)]
    if len(seen) > MOST_LISTED:
        last = f"It finds {len(seen) - MOST_LISTED} more, which `/ongoing list` shows."
    else:
        last = (
            "`/ongoing end` ends what it dispels."
            if seen
            else "It finds no spell that is public. The DM sees any hidden ones."
        )
    writing.remarks = [*writing.remarks, *lines, Line(last, castpost.shown(cast).spell)]
    if hidden := [*unseen, *(held for held in seen if held.row.from_npc and held.row.level)]:
        more = [f"{len(hidden) - MOST_LISTED} more"] if len(hidden) > MOST_LISTED else []
        listed = "; ".join([*(_words(held, dm=True) for held in hidden[:MOST_LISTED]), *more])
        question = Question(entry.number, f"{cast.caster}'s {cast.plan.spell} finds: {listed}.")
        if question not in session.draft.all(QUESTIONS).values():
            inbox.ask(session, question)
