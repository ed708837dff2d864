"""What a campaign stores besides its log: each kind of row."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta

from bot.rules.core import limits
from bot.rules.core.options import Value
from bot.rules.core.tables import Table
from bot.rules.model.homebrew import Homebrew
from bot.rules.model.house import Ruling
from bot.rules.model.plan import Say
from bot.rules.model.runningspell import Apart, RunningRow
from bot.rules.model.sheet import Sheet
from bot.rules.model.slottables import SlotTable
from bot.rules.model.stored import Count, Id, Stored
from bot.store.draft import Kind
from bot.store.store import CHANNELS as CHANNELS


class Dms(Stored):
    users: list[Id] = []
    roles: list[Id] = []

    def includes(self, user: int, roles: Iterable[int]) -> bool:
        return user in self.users or (bool(self.roles) and not set(self.roles).isdisjoint(roles))

    def mentions(self) -> list[str]:
        return [*(f"<@{user}>" for user in self.users), *(f"<@&{role}>" for role in self.roles)]


class Modifier(Stored):
    label: str
    value: Annotated[int, Meta(ge=-limits.MODIFIER.most, le=limits.MODIFIER.most)]
    caster: Count = 0  # 0: everyone.
    to: Literal["roll", "cost"] = "roll"
    only: str = ""
    hidden: bool = False
    once: bool = False
    used_by: list[Count] = []
    ends: Count | None = None  # On the caster's own time, or for everyone on the campaign's date.
    unit: str = ""  # Of a cost: it changes only costs in this unit.


class Question(Stored):
    """An item in the DM's inbox."""

    entry: Count
    text: str
    spell: str = ""
    say: Say | None = None
    move: tuple[Id, Id, Id] | None = None  # The campaign, caster and owner of a caster who asks to join.


ONLY = ""  # The key of a kind that has one row.

CASTERS = Kind("caster", Sheet)
ACTIVE = Kind("active", int)  # The caster that a player has chosen, by user.
DMS = Kind("dms", Dms)
DATE = Kind("date", int)
PASSED = Kind("passed", int)  # The seconds that DMs have passed for everyone. Unlike the date, it is never set.
APART = Kind("apart", Apart)  # By character.
RUNNING = Kind("running", RunningRow, loose=True)
SETTINGS = Kind[Value]("option", Value)  # type: ignore[arg-type]
MODIFIERS = Kind("modifier", Modifier)
RULINGS = Kind("ruling", Ruling)
QUESTIONS = Kind("question", Question)
HOMEBREW = Kind("spell", Homebrew)
TABLES = Kind("table", Table)
SLOT_TABLES = Kind("slots", SlotTable)  # By `weaving`, or a class.
KINDS: tuple[Kind[Any], ...] = (
    CASTERS,
    ACTIVE,
    DMS,
    DATE,
    PASSED,
    APART,
    RUNNING,
    SETTINGS,
    MODIFIERS,
    RULINGS,
    QUESTIONS,
    HOMEBREW,
    TABLES,
    SLOT_TABLES,
    CHANNELS,
)

DM_CHANNEL = "dm-channel"

MOST: dict[Kind[Any], limits.Limit] = {
    MODIFIERS: limits.MODIFIERS,
    RULINGS: limits.RULINGS,
    QUESTIONS: limits.QUESTIONS,
    HOMEBREW: limits.HOMEBREW,
}


def check_counts(every: Callable[[Kind[Any]], Mapping[str, Any]]) -> None:
    """Refuse a campaign with more rows than commands could have given it. `every` is `Draft.all`."""
    for kind, limit in MOST.items():
        limit.check(len(every(kind)))
    npcs = sum(sheet.npc for sheet in every(CASTERS).values())
    limits.NPCS.check(npcs)
    limits.CASTERS.check(len(every(CASTERS)) - npcs)
