"""`/help`: one phone screen, and buttons that turn to the others. It works in a channel with no campaign too."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle, islice

from msgspec import Struct

from bot import __version__
from bot.rules.actions.campaign import settings
from bot.rules.actions.casting.castable import Castable
from bot.rules.actions.taps import resting, working
from bot.rules.actions.taps.pages import SHORT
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
from bot.rules.session.answers import MY_CHARACTER
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS, houserules
from bot.rules.systems.base import AnySystem
from bot.rules.systems.houserules import OPTIONS
from bot.rules.systems.spec import Spec
from bot.rules.systems.task import LEARN
from bot.rules.views.cards import Card


class _Topic(Struct, forbid_unknown_fields=True):
    title: str
    lines: tuple[str, ...]
    button: str = ""
    onward: tuple[str, ...] = ()
    for_dms: bool = False


_TEXT = data.toml("help.toml", dict[str, _Topic])
_INDEX, _NO_MAGIC = "index", "no magic"
TOPICS = (*(name for name in _TEXT if name != _NO_MAGIC), "compare", *SYSTEMS)
TYPICAL = dict.fromkeys(SCORES, 10) | {"int": 16, "wis": 12}
WORDS_A_SCREEN = 11
_PAGES = (_INDEX, _NO_MAGIC, *TOPICS)  # A button holds a place here.
_VERSION = f"Spellwright {__version__}"
_CONDITION = re.compile(r"\{\?([a-z-]+)\}")
_OPTION = re.compile(r"\{([a-z.-]+)\}")


class _Reader(Struct):
    house: House
    session: Session | None = None
    sheet: Sheet | None = None

    def own_systems(self) -> list[str]:
        castings = sorted(self.sheet.castings.items()) if self.sheet else []
        return list(dict.fromkeys(casting.system for _, casting in castings))

    def conditions(self) -> dict[str, bool]:
        """Return what holds of the reader, under the names that a line of help tests with `{?name}`."""
        session = self.session
        is_dm = not session or session.is_dm
        may_edit = not session or session.may_edit_sheets()
        return {
            "no-campaign": not session,
            "dm": is_dm,
            "edits": may_edit,
            "asks": not may_edit,
            "passes": not session or resting.may_pass_time(session),
        }


def _button(page: str, label: str = "", screen: int = 0) -> Button:
    label = label or (_TEXT[page].button if page in _TEXT else page.title())
    return Button(label, f"help:{_PAGES.index(page)}:{screen}")


def _card(reader: _Reader, title: str, lines: Iterable[Line | str], buttons: Iterable[Button] = ()) -> Card:
    """Return a page of help. A button belongs to a campaign, so without one the page names the command instead."""
    if reader.session is None:
        return Card(title, narrowed([*lines, "`/help topic:` has more."], ALL), footer=_VERSION, as_text=True)
    buttons = [*buttons, _button(_INDEX, "All topics")]
    return Card(title, narrowed(lines, ALL), footer=_VERSION, buttons=buttons, as_text=True)


def _is_on(house: House, name: str) -> bool:
    return house.on(name) and (name != houserules.HEALING or house.option(name) not in (DEFAULT, "0"))


def _points(reader: _Reader, lines: Iterable[str], spell: str = "sleep") -> list[str]:
    """Return the lines that hold for this reader, in the campaign's numbers.

    `{?work}` holds if there is a `spell` that they could bind or prepare, which `{spell}` then names.
    """
    house, holds = reader.house, reader.conditions() | {"work": bool(spell)}

    def fill(named: re.Match[str]) -> str:
        name = named[1]
        return spell if name == "spell" else OPTIONS[name].says(house.options[name], house.options)

    def is_shown(line: str) -> bool:
        rules = set(_OPTION.findall(line)) - {"spell"}
        return all(holds[name] for name in _CONDITION.findall(line)) and all(_is_on(house, name) for name in rules)

    return [f"• {_OPTION.sub(fill, _CONDITION.sub('', line))}" for line in lines if is_shown(line)]


def _does_damage(spell: Spell, level: int) -> bool:
    return DAMAGE in dict(unless_refused(formulas.dice_of, spell.effect, level) or ())


def _example(castable: Castable) -> str:
    """Return a line that the reader could cast now, if there is one. It is aimed at the ogre only if it would hurt."""
    system = castable.system
    spells = islice((spell for spell in castable.at_hand() if spell.level), SHORT)
    able = [spell for spell in spells if castable.ways(spell)]
    lowest = min((spell.level for spell in able), default=0)
    least = [spell for spell in able if spell.level == lowest]
    harm = next((spell for spell in least if _does_damage(spell, system.level)), None)
    line = castable.ways(harm or least[0])[0][0].lower() if least else ""
    return f"{line} at the ogre" if harm else line


def _own_lines(reader: _Reader, spec: Spec) -> list[Line | str]:
    """Return a system's guide, with examples that would work for the reader's character now."""
    session = reader.session
    character = access.read_unguarded(session, reader.sheet) if session and reader.sheet else None
    system = next((each for each in character.systems if each.spec is spec), None) if character else None
    if not (session and character and system):
        return [*_points(reader, spec.guide)]
    jobs = (job for job in working.jobs(session, character) if job.system is system and job.task is not LEARN)
    spell = next(filter(None, (job.first_spell() for job in jobs)), None)
    example = unless_refused(_example, Castable(session, character, system))
    return [
        "`/status` opens your character, with menus to cast and to rest.",
        *_points(reader, spec.guide, spell.name.lower() if spell else ""),
        f"You can also type `/cast {example}`."
        if example
        else "You have no spell ready. Open `/status`, and press Rest.",
    ]


def _system(reader: _Reader, spec: Spec, screen: int) -> Card:
    """Return a system's page. The first screen has the rules, and the later ones the words of the cast line."""
    off = {word for name, option in spec.options.items() if not reader.house.on(name) for word in option.words}
    words = [form for word, form in {**spec.words, **castline.SHARED}.items() if word not in off]
    if screen > 0:
        end = screen * WORDS_A_SCREEN
        forms = [f"`{word.example}`: {word.means}" for word in words[end - WORDS_A_SCREEN : end]]
        more = [_button(spec.name, "More", screen + 1)] if words[end:] else []
        return _card(
            reader,
            f"{spec.title} · words to add after the spell",
            forms,
            [_button(spec.name, "Back", screen - 1), *more],
        )
    castings = list(reader.sheet.castings.values()) if reader.sheet else []
    lines: list[Line | str] = [
        *_own_lines(reader, spec),
        f"If both your classes have a spell, add `as {castings[-1].caster_class}`." if len(castings) > 1 else "",
    ]
    others = [_button(name) for name in reader.own_systems() if name != spec.name]
    return _card(
        reader,
        spec.title,
        lines,
        [*[MY_CHARACTER] * bool(reader.sheet), _button(spec.name, "Words to add", 1), *others],
    )


def _index(reader: _Reader) -> Card:
    assert reader.session
    played = settings.systems_in_play(reader.session)
    pages = [
        *played,
        *(name for name, topic in _TEXT.items() if topic.button and (reader.session.is_dm or not topic.for_dms)),
        "compare",
    ]
    lines = ["Choose a topic.", "`/help topic:privacy` says what is stored about you."]
    return Card("Help", narrowed(lines, ALL), footer=_VERSION, buttons=list(map(_button, pages)), as_text=True)


def _day(system: type[AnySystem], house: House, level: int, spell_level: int) -> list[str]:
    best, least = (Spell(f"a level {each} spell", f"sample{each}", each) for each in (spell_level, 1))
    casting = Casting(system.spec.name, "wizard", level, known={spell.key: spell.name for spell in (best, least)})
    wizard = system(Body(Sheet(1, "The wizard", scores=dict(TYPICAL), castings={FIRST: casting})), FIRST, house)
    wizard.enrol(Dice(partial(next, cycle((4, 3)))), arriving=True)  # Average d6.
    return wizard.compare(best, least)


def _days(house: House, level: int) -> Iterator[Line | str]:
    """Return each system's day, compared on the best spell level that they all allow."""
    days = {name: day for name, system in SYSTEMS.items() if (day := unless_refused(_day, system, house, level, 1))}
    for spell_level in range(limits.MAX_SPELL_LEVEL, 1, -1):
        with suppress(Refusal):
            days = {name: _day(SYSTEMS[name], house, level, spell_level) for name in days}
            break
    for name, system in SYSTEMS.items():
        yield led(system.spec.title)
        yield from days.get(name, ["This campaign's numbers allow no level 1 spell."])


def _compare(reader: _Reader, level: int) -> Card:
    """Return the page on a typical wizard's day, found by running each system's rules."""
    head = f"With INT {TYPICAL['int']} and WIS {TYPICAL['wis']}. `level:` compares another level."
    return _card(reader, f"A level {level} wizard's day", [head, *_days(reader.house, level)])


def _usual_page(reader: _Reader) -> str:
    if reader.sheet:
        return next(iter(reader.own_systems()), _NO_MAGIC)
    session = reader.session
    return "dm" if session and session.is_dm and session.sheets() else "start"


def _topic(reader: _Reader, name: str) -> Card:
    topic, is_dm = _TEXT[name], reader.conditions()["dm"]
    onward = [page for page in topic.onward if is_dm or not (page in _TEXT and _TEXT[page].for_dms)]
    return _card(reader, topic.title, _points(reader, topic.lines), map(_button, onward))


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
