"""`/help`. It works in a channel with no campaign too."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle

from bot.rules.core import limits, text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, Line, led, narrowed
from bot.rules.model.house import House
from bot.rules.model.sheet import FIRST, SCORES, Casting, Sheet
from bot.rules.model.spells import Spell
from bot.rules.reading import castline
from bot.rules.resources.body import Body
from bot.rules.session import access, finding
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS, houserules
from bot.rules.systems.spec import Spec
from bot.rules.views.cards import Card

_PAGES = {
    "start": (
        "Getting started",
        "A DM begins in a channel with `/campaign start`. `/help topic:compare` helps choose a magic system.",
        "Each player makes a caster: `/caster create name:Dave level:5 int:17 wis:12 hp:14 spells:fireball, sleep`",
        "Then `/cast fireball at the ogre`. `/odds fireball` shows the chances first, and `/status` what is left.",
        "`/rest time:8h` starts a timer, and `/wait` runs it out. `/undo` takes back a slip; `/log` shows all.",
        "`/help` with no topic explains your own caster's system.",
    ),
    "dm": (
        "For the DM",
        "`/dm inbox` has what waits for your word. Nobody is held up meanwhile.",
        "`/dm amend value:+2 label:high ground` changes a past cast and keeps its dice. `/dm interrupt` spoils one.",
        "`/dm modifier add value:-2 label:howling wind` stands until removed. `hidden:true` keeps it from players.",
        "`/dm rest time:8h` rests the party, and `/dm time by:3d` passes time.",
        "`/dm adjust by:+3 caster:Dave` changes points or more. `/undo` takes back anything.",
        "`/caster create npc:true` makes a caster whose numbers only DMs see. `/cast Lich: web` casts for anyone.",
        "`/dm spell` and `/dm import` add homebrew. `/campaign set` has the house rules; `/campaign export` a copy.",
    ),
    "time": (
        "Game time",
        "Each caster has their own clock, so nobody waits for anyone. The date moves only when a DM passes time.",
        "Resting, studying and preparing are timers, one at a time. `/wait` runs one out; `/wake` ends it now.",
        "Casting or taking damage ends a timer early, with credit for the time that has passed.",
        "A broken sleep and the next one count as one, if it begins within two hours.",
        "Write times like `8h`, `1h30`, `90 min`, `2 turns` or `3d`. A round is a minute, and a turn is ten.",
    ),
}
TOPICS = (*_PAGES, "compare", *SYSTEMS)
TYPICAL = dict.fromkeys(SCORES, 10) | {"int": 16, "wis": 12}


def _card(title: str, *lines: Line | str) -> Card:
    return Card(title, narrowed(lines, ALL))


def _points(lines: Iterable[str]) -> list[str]:
    return [f"• {line}" for line in lines]


def _system(system: Spec, spell: str) -> Card:
    forms = (f"`{word.example}` {word.means}" for word in (*system.words.values(), *castline.SHARED.values()))
    return _card(
        system.title,
        *_points(system.guide),
        led("Try"),
        f"`/odds {spell}`",
        f"`/cast {spell} at the ogre # a note`",
        led("After the spell you can add"),
        *forms,
        led("More"),
        f"`/help topic:` with {text.listed([*_PAGES, 'compare'], 'or')}.",
    )


def _days(house: House, level: int, spell_level: int) -> Iterator[Line | str]:
    best, least = (Spell(f"a level {each} spell", f"sample{each}", each) for each in (spell_level, 1))
    for system in SYSTEMS.values():
        known = {spell.key: spell.name for spell in (best, least)}
        casting = Casting(system.spec.name, "wizard", level, known=known)
        wizard = system(Body(Sheet(1, "The wizard", scores=dict(TYPICAL), castings={FIRST: casting})), FIRST, house)
        wizard.enrol(Dice(partial(next, cycle((4, 3)))), arriving=True)  # Average d6.
        yield led(system.spec.title)
        yield from wizard.compare(best, least)


def _compare(house: House, level: int) -> Card:
    """A typical wizard's day, found by running each system's rules on the best spell that all of them allow."""
    lines: list[Line | str] = []
    spell_level = limits.MAX_SPELL_LEVEL
    while not lines and spell_level:
        with suppress(Refusal):
            lines = list(_days(house, level, spell_level))
        spell_level -= 1
    head = f"With INT {TYPICAL['int']} and WIS {TYPICAL['wis']}. `level:` compares another level."
    return _card(f"A level {level} wizard's day", head, *lines)


def _usual_topic(session: Session | None, sheet: Sheet | None) -> str:
    if sheet and sheet.castings:
        return sheet.castings[min(sheet.castings)].system
    return "dm" if session and session.is_dm else "start"


def page(session: Session | None, topic: str | None, level: int | None) -> Card:
    sheet = finding.active(session) if session else None
    topic = topic or ("compare" if level else _usual_topic(session, sheet))
    if topic == "compare":
        return _compare(session.house if session else House(houserules.DEFAULTS), level or 5)
    if topic in _PAGES:
        return _card(_PAGES[topic][0], *_points(_PAGES[topic][1:]))
    systems = access.read(session, sheet).systems if session and sheet else []
    known = (spell for system in systems if system.spec.name == topic for spell in system.book.repertoire())
    return _system(SYSTEMS[topic].spec, next((spell.name.lower() for spell in known if spell.level), "sleep"))
