"""`/ongoing use`: taking from the count of something that is running."""

from bot.rules.actions import completion
from bot.rules.actions.time import ongoing
from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.model import runningspell
from bot.rules.model.audience import DMS, Line
from bot.rules.model.entries import Button
from bot.rules.model.runningspell import RunningSpell
from bot.rules.model.sheet import Sheet
from bot.rules.session import counts, running
from bot.rules.session.session import Session
from bot.rules.views import runninglines


def _usable(session: Session) -> list[RunningSpell]:
    return [held for held in running.in_view(session) if held.row.count_left and ongoing.may_change(session, held)]


def _take(session: Session, held: RunningSpell, count: int) -> None:
    """Use the count and log it. Players hear nothing of an NPC's count until the spell ends."""
    row, left = held.row, counts.take(session, held, count)
    ends = not (left or row.outlasts)
    to = DMS if row.from_npc and not ends else row.to
    what, short = runninglines.what([held], to == DMS), count - row.count_left
    used = f"Used {count - max(0, short)} of {row.count_left}." + (f" That was {short} too few." if short > 0 else "")
    told = [Line(used, DMS if row.from_npc else to)]
    ongoing.log(session, [held], f"{what} ends" if ends else f"{what} · {left} left", told, to, counted=True)


def use(session: Session, name: str, count: int, on: str | None) -> None:
    """Take from the count of a running spell: the asker's own, unless `on` names whose."""
    found = ongoing.find(session, name, on)
    spells = [held for held in found if held.row.count_left]
    if not spells:
        raise Refusal(
            f"{found[0].row.name} has no count to use. Give it one with `/ongoing add count:`, "
            "or end it with `/ongoing end`."
        )
    if not on:
        spells = [held for held in spells if held.holder.owner == session.who.user] or spells
    ongoing.need_one(session, spells, f"Say which with `on:`, or by number, like `name:#{spells[0].entry}`.")
    if len(spells) > 1 and not on:
        holders = runninglines.holders(spells, session.viewer.dm)
        raise Refusal(f"{spells[0].row.name} has a count for each of {holders}. Say whose with `on:`.")
    for held in spells:
        _take(session, held, count)


def use_by_button(session: Session, entry: int, holder: int, left: int) -> None:
    """Use one, if the count still stands at `left`: so a button that is pressed twice acts once."""
    key = runningspell.key(entry, holder)
    held = next((held for held in _usable(session) if held.key == key and held.row.count_left == left), None)
    if held is None:
        raise Refusal("That count has changed since this button was made. Open `/status` again, or use `/ongoing use`.")
    session.typed = f"/ongoing use name:#{entry}"
    _take(session, held, 1)


def buttons_for(session: Session, sheet: Sheet) -> list[Button]:
    """Return a button for each count on the character that the asker may use. Damage takes temporary hit points."""
    return [
        Button(f"Use 1 · {text.clipped(held.row.name, 40)} ({left} left)", f"use:{held.entry}:{sheet.id}:{left}")
        for held in running.current(session, [sheet.id])
        if (left := held.row.count_left) and not held.row.temporary
        if running.is_seen(session, held) and ongoing.may_change(session, held)
    ]


def names(session: Session, typed: str) -> completion.Choices:
    """Suggest what has a count that the asker may use."""
    return ongoing.choices(session, _usable(session), typed)
