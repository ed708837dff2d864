"""`/slots prepare`, `/slots domains` and `/slots barred`."""

from collections import Counter
from collections.abc import Iterator

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.report import Report
from bot.rules.model.spells import Spell
from bot.rules.reading import lists, names
from bot.rules.reading.lists import Listed
from bot.rules.resources.spellbook import find_all
from bot.rules.systems.slots import daylist, printout
from bot.rules.systems.slots.book import Place
from bot.rules.systems.slots.daylist import Fitted
from bot.rules.systems.slots.system import SlotMagic


def _is_edit(listed: list[Listed]) -> bool:
    """Return whether the names have signs. Refuse a list where only some do."""
    unsigned = [each.name for each in listed if not each.sign]
    if unsigned and len(unsigned) < len(listed):
        raise Refusal(
            f"To change the list, put + or - before every spell, like `+{unsigned[0]}`. "
            "To give a whole new list, leave all the signs out."
        )
    return not unsigned


def _wanted(system: SlotMagic, listed: list[Listed], before: Counter[str]) -> Counter[str]:
    """Return the list that was typed, or what the typed changes make of the list `before`."""
    book, levels, is_edit = system.book, list(system.slots.most), _is_edit(listed)
    added = {each.name for each in listed if each.sign != "-"}

    def find(name: str) -> Spell:
        if name not in added:
            spell = names.find(name, book.catalog, lambda spell: spell.name in before)
            if spell.name not in before:
                raise Refusal(f"{spell.name} is not in {system.sheet.name}'s list, so it cannot be taken out.")
            return spell
        system.need_open(spell := book.find(name), book, levels)
        return spell

    limits.PREPARED.check(len({each.name for each in listed}))
    spells = find_all((each.name for each in listed), find)
    wanted, dropped = Counter[str](), Counter[str]()
    for each in listed:
        (dropped if each.sign == "-" else wanted)[spells[each.name].name] += each.count or 1
    if not is_edit:
        return wanted
    unfit = Counter(system.fitted(tuple((before - dropped).items())).left_out)
    wanted = before - dropped - unfit + wanted
    if not wanted:
        raise Refusal(f"That would leave {system.sheet.name} with no spells. Add another spell as well.")
    limits.PREPARED.check(len(wanted))
    return wanted


def _overfull(system: SlotMagic, fitted: Fitted) -> Iterator[str]:
    """Return what is wrong with each kind of slot that was given too many spells."""
    day, extra, over = system.day(), system.calling.extra, dict[Place, Counter[str]]()
    for name, count in fitted.left_out.items():
        place = system.need_open(day.book.find(name), day.book, list(day.slots.most))[0]
        over.setdefault(place, Counter())[name] = count
    no_higher = " No higher slot is free." if system.calling.upward else ""
    for (level, is_extra), spells in sorted(over.items()):
        if is_extra:
            yield (
                f"{next(iter(spells))} fits only a {extra} slot, and there is one of each level.{no_higher} "
                f"Leave out {text.count(spells.total(), f'{extra} spell')}."
            )
            continue
        asked = spells.total() + sum(held.count for held in fitted.held if held.place.level == level)
        kept = f", one of them for a {extra} spell" if Place(level, extra=True) in fitted.empty else ""
        yield (
            f"That is {text.count(asked, f'level {level} spell')}, and {system.sheet.name} has "
            f"{text.count(day.slots.most[level], 'slot')} of that level{kept}.{no_higher} Leave out {spells.total():,}."
        )


def next_list(system: SlotMagic) -> Counter[str]:
    """Return the list that the caster will have after a night's sleep, which is the one that an edit changes."""
    return Counter(dict(system.state.tomorrow or system.state.today))


def read_list(system: SlotMagic, typed: str) -> Counter[str]:
    """Return the list that these words ask for."""
    words = printout.as_list(text.unhinted(typed.replace("\n", ";"), limits.LIST))
    return _wanted(system, lists.read(words, system.catalog, signed=True), next_list(system))


def prepare(system: SlotMagic, typed: str) -> Report:
    """Set the day's list, or change it where the names have signs.

    The title is the same today and tomorrow, since which it is could give a secret cast away.
    """
    state, day, name = system.state, system.day(), system.sheet.name
    if not system.prepares:
        raise Refusal(f"{name} does not prepare spells. They can `/cast` any spell that `/spells list` shows.")
    before, counts = next_list(system), read_list(system, typed)
    if system.calling.book:
        system.body.need_book("Preparing")
    fitted = daylist.fit(wanted := tuple(counts.items()), day.book, day.room(), {})
    if fitted.left_out:
        raise Refusal("\n".join(_overfull(system, fitted)))
    if state.spent.casts:
        state.tomorrow = () if wanted == state.today else wanted
        when = f"{printout.WAITING} the next night's sleep, because {name} has already cast today."
    else:
        state.today, state.tomorrow = wanted, ()
        state.spent.spells.clear()
        when = f"{printout.READY}, and again after each night's sleep."
    raised = [each.name for each in fitted.held if each.place.level > max(day.book.places(each.spell)).level]
    dropped = [
        f"{count} of {before[each]} {each}" if each in counts else daylist.written([(each, count)])
        for each, count in (before - counts).items()
    ]
    return Report(
        printout.TITLE,
        [
            *printout.by_level(fitted, system.calling.extra),
            when,
            f"In a higher slot: {text.some(list(dict.fromkeys(raised)))}" if raised else "",
            f"Dropped from the list: {', '.join(dropped)}" if dropped else "",
        ],
    )


def choose_barred(system: SlotMagic, schools: tuple[str, ...]) -> Report:
    name, own = system.sheet.name, system.casting.school
    if not system.calling.bars:
        raise Refusal(f"Only a wizard on the srd35 list chooses barred schools. `/status` shows {name}'s list.")
    if not own:
        raise Refusal(f"{name} is not a specialist. First choose their own school, with `/caster edit school:`.")
    if len(set(schools)) < len(schools) or not system.book.may_bar(schools):
        wanted = "one school" if system.calling.schools_to_bar(own) == 1 else "two different schools"
        raise Refusal(f"A specialist in {own} gives up {wanted}, and never their own. Choose again.")
    system.state.barred, chosen = schools, f"Barred schools: {text.listed(schools)}"
    book = system.book
    lost = [spell.name for spell in book.entries() if book.is_barred(spell)]
    return Report("chooses barred schools", [chosen, f"They cannot cast {text.some(lost)}." if lost else ""], [chosen])


def choose_domains(system: SlotMagic, chosen_two: tuple[str, ...]) -> Report:
    if system.calling.extra != "domain":
        raise Refusal(f"Only a cleric on the srd35 list has domains. `/status` shows {system.sheet.name}'s list.")
    if len(chosen_two) != 2 or chosen_two[0] == chosen_two[1]:
        raise Refusal("Choose two different domains.")
    system.state.domains = domains = chosen_two[0], chosen_two[1]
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
