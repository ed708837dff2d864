"""`/slots prepare` and `/slots domains`."""

from collections import Counter

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.report import Report
from bot.rules.reading import lists
from bot.rules.systems.slots import daylist
from bot.rules.systems.slots.book import Place
from bot.rules.systems.slots.daylist import Fitted
from bot.rules.systems.slots.state import DayList
from bot.rules.systems.slots.system import SlotMagic


def _read(system: SlotMagic, typed: str) -> DayList:
    if not system.prepares:
        raise Refusal(f"{system.sheet.name} does not prepare spells. `/cast` any that `/spells list` shows.")
    book, wanted = system.book, Counter[str]()
    listed = lists.read(typed, book.catalog)
    names, levels = dict.fromkeys(each.name for each in listed), list(system.slots.most)
    limits.PREPARED.check(len(names))
    named = {name: book.find(name) for name in names}
    for spell in named.values():
        system.need_open(spell, book, levels)
    for each in listed:
        wanted[named[each.name].name] += each.count or 1
    return tuple(wanted.items())


def _need_fit(system: SlotMagic, fitted: Fitted) -> None:
    if not fitted.left_out:
        return
    day, extra = system.day(), system.calling.extra
    spells = {day.book.find(name): count for name, count in fitted.left_out.items()}
    first = {spell: system.need_open(spell, day.book, list(day.slots.most))[0] for spell in spells}
    spell, place = next(iter(first.items()))
    if place.extra:
        raise Refusal(
            f"{spell.name} fits only the one level {place.level} {extra} slot. Prepare one {extra} spell there."
        )
    over = sum(count for each, count in spells.items() if first[each] == place)
    asked = over + sum(held.count for held in fitted.held if held.place.level == place.level)
    kept = f", one of them for a {extra} spell" if Place(place.level, extra=True) in fitted.empty else ""
    raise Refusal(
        f"That is {text.count(asked, f'level {place.level} spell')}, and {system.sheet.name} has "
        f"{text.count(day.slots.most[place.level], 'slot')} of that level{kept}. Leave out {over:,}."
    )


def prepare(system: SlotMagic, typed: str) -> Report:
    """The title is the same today and tomorrow, since which it is could give a secret cast away."""
    wanted, state, day = _read(system, typed), system.state, system.day()
    if system.calling.book:
        system.body.need_book("Preparing")
    fitted = daylist.fit(wanted, day.book, day.room(), {})
    _need_fit(system, fitted)
    if state.spent.casts:
        state.tomorrow = () if wanted == state.today else wanted
        when = "They have cast since they last slept, so this list begins after a night's sleep."
    else:
        state.today, state.tomorrow = wanted, ()
        state.spent.spells.clear()
        when = "Ready now, and again after each night's sleep."
    return Report("prepares spells", [*system.day_lines(fitted), when])


def choose_domains(system: SlotMagic, domains: tuple[str, str]) -> Report:
    if system.calling.extra != "domain":
        raise Refusal(f"Only a cleric on the srd35 list has domains. `/status` shows {system.sheet.name}'s list.")
    if domains[0] == domains[1]:
        raise Refusal("Choose two different domains.")
    system.state.domains = domains
    book, most = system.book, system.slots.most
    spells = sorted(
        (level, spell.name) for spell in book.catalog.ordered for each, level in spell.domains if each in domains
    )
    lines = [
        f"Level {level}: {text.listed(dict.fromkeys(name for each, name in spells if each == level), 'or')}"
        for level in most
        if level
    ]
    chosen = f"Domains: {text.listed(domains)}"
    return Report("chooses domains", [chosen, *lines], [chosen])
