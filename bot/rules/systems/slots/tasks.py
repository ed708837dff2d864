"""The work that a caster with slots can pick from a menu."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter

from bot.rules.core.errors import unless_refused
from bot.rules.model.spells import Spell
from bot.rules.systems.slots import preparing
from bot.rules.systems.slots.system import SlotMagic
from bot.rules.systems.task import Decision, Task


def _listed(system: SlotMagic) -> Iterator[str]:
    return preparing.next_list(system).elements() if system.prepares else iter(())


def _with_room(system: SlotMagic, typed: str) -> Iterator[Spell]:
    """Return the spells that have an empty slot, once these changes are made to the list."""
    if system.prepares:
        wanted = unless_refused(preparing.read_list, system, typed) if typed else preparing.next_list(system)
        book, empty = system.book, system.fitted(tuple((wanted or Counter()).items())).empty
        yield from (spell for spell in book.repertoire() if any(map(empty.get, book.places(spell))))


def _domains(system: SlotMagic) -> Sequence[str]:
    return system.tables.domains if system.calling.extra == "domain" and not system.state.domains else ()


def _barrable(system: SlotMagic) -> Sequence[str]:
    return (
        system.tables.barrable
        if system.calling.schools_to_bar(system.casting.school) and not system.book.barred
        else ()
    )


DECISIONS = {
    "domains": Decision(
        title="Choose two domains",
        gives="A cleric has two domains, and each adds a spell of each level",
        command="/slots domains",
        choices=_domains,
        do=preparing.choose_domains,
    ),
    "barred": Decision(
        title="Choose barred schools",
        gives="A specialist gives up two schools, and a diviner gives up one",
        command="/slots barred",
        choices=_barrable,
        do=preparing.choose_barred,
    ),
}
TASKS = (
    Task(
        name="list",
        title="Prepare the day's list",
        gives="Choose which spells fill the day's slots",
        button="Prepare",
        fix="Prepare it",
        command="/slots prepare",
        option="spells",
        do=lambda system, typed, *_: preparing.prepare(system, typed),
        spells=_with_room,
        alike=attrgetter("level"),
        listed=_listed,
    ),
)
