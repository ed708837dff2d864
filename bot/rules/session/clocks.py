"""Each character's clock, to the second. A sheet keeps whole minutes, and the spare seconds are kept beside it."""

from collections.abc import Collection

from msgspec import structs

from bot.rules.core.clock import HOUR, MINUTE_SECONDS
from bot.rules.model import runningspell
from bot.rules.model.rows import APART, CASTERS, ONLY, PASSED, RUNNING
from bot.rules.model.runningspell import Apart
from bot.rules.model.sheet import Sheet
from bot.store.draft import Draft

HOUR_SECONDS = HOUR * MINUTE_SECONDS
_TOGETHER = Apart()


def passed(draft: Draft) -> int:
    """Return the seconds that DMs have passed for everyone."""
    return draft.get(PASSED, ONLY) or 0


def apart(draft: Draft, sheet: Sheet) -> Apart:
    """Return the time that DMs have passed for this character and not for everyone."""
    return draft.get(APART, str(sheet.id)) or _TOGETHER


def seconds(draft: Draft, sheet: Sheet) -> int:
    """Return the time on the character's clock, as this copy of their sheet has it."""
    return runningspell.seconds_on_clock(sheet.elapsed, passed(draft), npc=sheet.npc) + apart(draft, sheet).spare


def whole_minutes(draft: Draft, more: int, sheet: Sheet | None = None) -> int:
    """Return the minutes that sheets gain when `more` seconds pass for everyone, or for this character apart."""
    spare = apart(draft, sheet).spare if sheet else passed(draft) % MINUTE_SECONDS
    return (spare + more) // MINUTE_SECONDS


def _keep(draft: Draft, key: str, row: Apart) -> None:
    if row == _TOGETHER:
        draft.drop(APART, key)
    else:
        draft.put(APART, key, row)


def advance_all(draft: Draft, more: int) -> None:
    """Note seconds that passed for everyone. A step of an hour or more makes up for any shorter lead."""
    draft.put(PASSED, ONLY, passed(draft) + more)
    for key, row in draft.all(APART).items() if more >= HOUR_SECONDS else ():
        if row.ahead <= more:
            _keep(draft, key, structs.replace(row, ahead=0))


def advance_some(draft: Draft, sheets: Collection[Sheet], more: int, party: Collection[Sheet]) -> None:
    """Note seconds that passed for these characters alone."""
    for sheet in sheets:
        row = apart(draft, sheet)
        _keep(draft, str(sheet.id), Apart((row.spare + more) % MINUTE_SECONDS, 0 if sheet.npc else row.ahead + more))
    if least := min((apart(draft, sheet).ahead for sheet in party), default=0):
        for sheet in party:
            row = apart(draft, sheet)
            _keep(draft, str(sheet.id), structs.replace(row, ahead=row.ahead - least))


def is_running(draft: Draft, caster: Sheet, spell: str) -> bool:
    """Return whether this character's cast of the spell still has time left, on anyone."""
    for key, row in draft.all(RUNNING).items():
        if row.by == caster.id and row.name == spell and not (row.dormant or row.added):
            number = runningspell.read_key(key)[1]
            holder = caster if number == caster.id else draft.get(CASTERS, str(number))
            if holder and (row.seconds is None or row.began + row.seconds > seconds(draft, holder)):
                return True
    return False
