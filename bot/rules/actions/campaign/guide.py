"""`/help`: one phone screen, and buttons that turn to the others. It works in a channel with no campaign too."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle

from msgspec import Struct

from bot.rules.actions.campaign import settings
from bot.rules.core import data, formulas, limits
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal, unless_refused
from bot.rules.core.options import DEFAULT
from bot.rules.model.audience import ALL, Line, led, narrowed
from bot.rules.model.entries import Button
from bot.rules.model.house import House
from bot.rules.model.plan import DAMAGE
from bot.rules.model.sheet import FIRST, SCORES, Casting, Sheet
from bot.rules.model.spells import Spell
from bot.rules.reading import castline
from bot.rules.resources.body import Body
from bot.rules.session import access, finding
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS, houserules
from bot.rules.systems.base import AnySystem
from bot.rules.systems.houserules import OPTIONS
from bot.rules.systems.spec import Spec
from bot.rules.views.cards import Card


class _Topic(Struct, forbid_unknown_fields=True):
    title: str
    lines: tuple[str, ...]
    button: str = ""
    onward: tuple[str, ...] = ()


_TEXT = data.toml("help.toml", dict[str, _Topic])
_INDEX, _NO_MAGIC = "index", "no magic"
TOPICS = (*(name for name in _TEXT if name != _NO_MAGIC), "compare", *SYSTEMS)
TYPICAL = dict.fromkeys(SCORES, 10) | {"int": 16, "wis": 12}
WORDS_A_SCREEN = 11
_PAGES = (_INDEX, _NO_MAGIC, *TOPICS)  # A button holds a place here.
_OPTION = re.compile(r"\{([a-z.-]+)\}")


class _Reader(Struct):
    house: House
    session: Session | None = None
    sheet: Sheet | None = None

    def own_systems(self) -> list[str]:
        castings = sorted(self.sheet.castings.items()) if self.sheet else []
        return list(dict.fromkeys(casting.system for _, casting in castings))


def _button(page: str, label: str = "", screen: int = 0) -> Button:
    label = label or (_TEXT[page].button if page in _TEXT else page.title())
    return Button(label, f"help:{_PAGES.index(page)}:{screen}")


def _card(reader: _Reader, title: str, lines: Iterable[Line | str], buttons: Iterable[Button] = ()) -> Card:
    """A button belongs to a campaign, so without one the topics are named instead."""
    if reader.session is None:
        return Card(title, narrowed([*lines, "`/help topic:` has more."], ALL))
    return Card(title, narrowed(lines, ALL), buttons=[*buttons, _button(_INDEX, "All topics")])


def _fill(house: House, named: re.Match[str]) -> str:
    name = named[1]
    return OPTIONS[name].says(house.options[name], house.options)


def _is_on(house: House, name: str) -> bool:
    return house.on(name) and (name != houserules.HEALING or house.option(name) not in (DEFAULT, "0"))


def _points(house: House, lines: Iterable[str]) -> list[str]:
    """In the campaign's numbers. A line that names a rule which is off is left out."""
    in_force = (line for line in lines if all(_is_on(house, name) for name in _OPTION.findall(line)))
    return [f"• {_OPTION.sub(partial(_fill, house), line)}" for line in in_force]


def _does_damage(spell: Spell, level: int) -> bool:
    return DAMAGE in dict(unless_refused(formulas.dice_of, spell.effect, level) or ())


def _example(reader: _Reader, spec: Spec) -> str:
    """A cast of the reader's own, which is aimed at the ogre only if it would hurt."""
    systems = access.read_unguarded(reader.session, reader.sheet).systems if reader.session and reader.sheet else []
    for system in systems:
        known = [spell for spell in system.book.entries() if spell.level and not spell.banned]
        if system.spec is spec and known:
            least = [spell for spell in known if spell.level == known[0].level]
            harm = next((spell for spell in least if _does_damage(spell, system.level)), None)
            return f"{harm.name.lower()} at the ogre" if harm else least[0].name.lower()
    return "magic missile at the ogre"


def _system(reader: _Reader, spec: Spec, screen: int) -> Card:
    """The first screen has the rules, and the later ones the words of the cast line."""
    off = {word for name, option in spec.options.items() if not reader.house.on(name) for word in option.words}
    words = [form for word, form in {**spec.words, **castline.SHARED}.items() if word not in off]
    if screen > 0:
        end = screen * WORDS_A_SCREEN
        forms = [f"`{word.example}` {word.means}" for word in words[end - WORDS_A_SCREEN : end]]
        more = [_button(spec.name, "More", screen + 1)] if words[end:] else []
        return _card(
            reader, f"{spec.title} · after the spell, add", forms, [_button(spec.name, "Back", screen - 1), *more]
        )
    castings = list(reader.sheet.castings.values()) if reader.sheet else []
    lines: list[Line | str] = [
        *_points(reader.house, spec.guide),
        led("Try", f" `/cast {_example(reader, spec)}`, or `/odds` first."),
        f"If both your classes have a spell, add `as {castings[-1].caster_class}`." if len(castings) > 1 else "",
    ]
    others = [_button(name) for name in reader.own_systems() if name != spec.name]
    return _card(reader, spec.title, lines, [_button(spec.name, "Words to add", 1), *others])


def _index(reader: _Reader) -> Card:
    assert reader.session
    played = settings.systems_in_play(reader.session)
    pages = [*played, *(name for name, topic in _TEXT.items() if topic.button), "compare"]
    lines = ["Choose a topic.", "`/help topic:privacy` says what is stored about you."]
    return Card("Help", narrowed(lines, ALL), buttons=list(map(_button, pages)))


def _day(system: type[AnySystem], house: House, level: int, spell_level: int) -> list[str]:
    best, least = (Spell(f"a level {each} spell", f"sample{each}", each) for each in (spell_level, 1))
    casting = Casting(system.spec.name, "wizard", level, known={spell.key: spell.name for spell in (best, least)})
    wizard = system(Body(Sheet(1, "The wizard", scores=dict(TYPICAL), castings={FIRST: casting})), FIRST, house)
    wizard.enrol(Dice(partial(next, cycle((4, 3)))), arriving=True)  # Average d6.
    return wizard.compare(best, least)


def _days(house: House, level: int) -> Iterator[Line | str]:
    """On the best spell that every system allows, of those that allow any."""
    days = {name: day for name, system in SYSTEMS.items() if (day := unless_refused(_day, system, house, level, 1))}
    for spell_level in range(limits.MAX_SPELL_LEVEL, 1, -1):
        with suppress(Refusal):
            days = {name: _day(SYSTEMS[name], house, level, spell_level) for name in days}
            break
    for name, system in SYSTEMS.items():
        yield led(system.spec.title)
        yield from days.get(name, ["This campaign's numbers allow no level 1 spell."])


def _compare(reader: _Reader, level: int) -> Card:
    """A typical wizard's day, found by running each system's rules."""
    head = f"With INT {TYPICAL['int']} and WIS {TYPICAL['wis']}. `level:` compares another level."
    return _card(reader, f"A level {level} wizard's day", [head, *_days(reader.house, level)])


def _usual_page(reader: _Reader) -> str:
    if reader.sheet:
        return next(iter(reader.own_systems()), _NO_MAGIC)
    session = reader.session
    return "dm" if session and session.is_dm and session.sheets() else "start"


def _topic(reader: _Reader, name: str) -> Card:
    topic = _TEXT[name]
    lines = topic.lines
    if name == "start" and reader.session:  # Its first step is done.
        title = SYSTEMS[reader.house.option("system")].spec.title
        lines = (f"This campaign has begun, and its magic is {title}.", *lines[1:])
    return _card(reader, topic.title, _points(reader.house, lines), map(_button, topic.onward))


def page(session: Session | None, topic: str | None, level: int | None, screen: int = 0) -> Card:
    reader = (
        _Reader(session.house, session, finding.active(session)) if session else _Reader(House(houserules.DEFAULTS))
    )
    topic = topic or ("compare" if level else _usual_page(reader))
    if topic in SYSTEMS:
        return _system(reader, SYSTEMS[topic].spec, screen)
    if topic in _TEXT:
        return _topic(reader, topic)
    return _compare(reader, level or 5) if topic == "compare" else _index(reader)


def turn(session: Session, place: int, screen: int) -> Card:
    return page(session, _PAGES[place] if 0 <= place < len(_PAGES) else _INDEX, None, screen)
