"""Slots: spells a day, bonus spells, scores and fitting, as pure rules."""

import itertools
import random

import pytest

from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model.house import House
from bot.rules.model.sheet import FIRST, SCORES, Casting, Sheet
from bot.rules.model.slottables import SlotTable
from bot.rules.reading.request import Request
from bot.rules.resources.body import Body
from bot.rules.systems import houserules
from bot.rules.systems.slots import preparing
from bot.rules.systems.slots.spec import TABLES
from bot.rules.systems.slots.system import SlotMagic
from tests.files.test_slot_tables import SOURCES

CLASSES = [(edition, name, rows) for (edition, names), rows in SOURCES.items() for name in names.split()]


def caster(edition, caster_class, level, score=10, school="", casting="prepared", own=None):
    house = House(houserules.DEFAULTS | {"spell-list": edition, "slots.casting": casting}, slot_tables=own or {})
    castings = {FIRST: Casting("slots", caster_class, level, school)}
    system = SlotMagic(Body(Sheet(1, "Odo", scores=dict.fromkeys(SCORES, score), castings=castings)), FIRST, house)
    system.enrol(Dice(lambda _: 1), arriving=True)
    return system


def gained(system, plain):
    return [count - plain.slots.most[level] for level, count in system.slots.most.items()]


def plan(system, name):
    return system.plan(Request(system.catalog.get(name)))


@pytest.mark.parametrize(("edition", "name", "rows"), CLASSES, ids=[f"{e}-{name}" for e, name, _ in CLASSES])
def test_spells_a_day_are_those_of_the_source(edition, name, rows):
    domain = 1 if (edition, name) == ("srd35", "cleric") else 0
    for level, row in enumerate(rows.split(), 1):
        expected = {at: int(n) + (domain if at else 0) for at, n in enumerate(row) if n != "-"}
        assert caster(edition, name, level).slots.most == expected


def test_each_list_has_the_classes_of_its_source():
    assert {(edition, name) for edition, classes in TABLES.lists.items() for name in classes} == {
        (edition, name) for edition, name, _ in CLASSES
    }


@pytest.mark.parametrize(
    ("wisdom", "bonus"),
    [(12, "0000000"), (13, "1000000"), (14, "2000000"), (15, "2100000"), (16, "2200000"), (17, "2210000"),
     (18, "2211000"), (19, "3221000"), (20, "3322000"), (21, "3332100"), (22, "3333200"), (23, "4333210"),
     (24, "4333320"), (25, "4333331"), (30, "4333331")],
)  # fmt: skip
def test_second_edition_bonus_spells(wisdom, bonus):
    for name in "cleric", "druid":
        assert gained(caster("adnd", name, 20, wisdom), caster("adnd", name, 20)) == list(map(int, bonus))
    for edition, name in ("adnd", "paladin"), ("adnd", "ranger"), ("adnd", "wizard"), ("classic", "cleric"):
        assert not any(gained(caster(edition, name, 20, wisdom), caster(edition, name, 20)))


@pytest.mark.parametrize(
    ("score", "bonus"),
    [(3, "0000000000"), (12, "0100000000"), (18, "0111100000"), (20, "0211110000"), (28, "0322221111")],
)
def test_third_edition_bonus_spells(score, bonus):
    for name in "wizard", "sorcerer", "cleric", "druid":
        assert gained(caster("srd35", name, 20, score), caster("srd35", name, 20)) == list(map(int, bonus))


def test_bonus_spells_need_an_open_level():
    assert caster("adnd", "cleric", 1, 18).slots.most == {1: 3}
    assert caster("srd35", "paladin", 3, 18).slots.most == {}
    assert caster("srd35", "paladin", 4, 18).slots.most == {1: 1}


def test_only_a_wizard_of_a_list_with_schools_is_a_specialist():
    assert caster("adnd", "wizard", 5, school="invocation").slots.most == {1: 5, 2: 3, 3: 2}
    assert caster("srd35", "wizard", 1, school="invocation").slots.most == {0: 4, 1: 2}
    assert caster("classic", "wizard", 1, school="invocation").slots.most == {1: 1}
    assert caster("adnd", "bard", 2, school="invocation").slots.most == {1: 1}


def test_bonus_and_domain_slots_go_on_top_of_an_own_table():
    own = {"cleric": SlotTable(((None, 7, None, 2),) * 20)}
    system = caster("srd35", "cleric", 1, 12, own=own)
    assert system.line() == "Slots: 1st 9/9 · 3rd 3/3 · nothing prepared"
    assert "Level 1: Light 1/1, 7 empty, domain slot empty" in preparing.prepare(system, "light").lines


@pytest.mark.parametrize(
    ("edition", "name", "level", "casts_at"),
    [("adnd", "paladin", 9, 1), ("adnd", "paladin", 17, 9), ("adnd", "paladin", 20, 9), ("adnd", "ranger", 8, 1),
     ("adnd", "ranger", 15, 8), ("adnd", "ranger", 20, 9), ("srd35", "paladin", 9, 4), ("srd35", "ranger", 20, 10)],
)  # fmt: skip
def test_casting_level(edition, name, level, casts_at):
    system = caster(edition, name, level, 14, casting="spontaneous")
    assert plan(system, "entangle" if name == "ranger" else "cure light wounds").notes == [
        f"Cast at caster level {casts_at}."
    ]


@pytest.mark.parametrize(
    ("edition", "name", "spell", "needs"),
    [("adnd", "cleric", "heal", 17), ("adnd", "cleric", "resurrection", 18), ("adnd", "wizard", "sleep", 9),
     ("adnd", "wizard", "cone of cold", 10), ("adnd", "wizard", "wish", 18), ("srd35", "cleric", "light", 10),
     ("srd35", "sorcerer", "fireball", 13), ("srd35", "paladin", "bless", 11)],
)  # fmt: skip
def test_the_least_score(edition, name, spell, needs):
    able, unable = (caster(edition, name, 20, score, casting="spontaneous") for score in (needs, needs - 1))
    for system in able, unable:
        system.book.grant(system.catalog.get(spell), by_dm=False)
    assert plan(able, spell).spend
    with pytest.raises(Refusal, match=f"need [A-Z]+ {needs}, and Odo has {needs - 1}"):
        plan(unable, spell)


@pytest.mark.parametrize(
    ("name", "has", "lacks"),
    [
        ("cleric", "bless, cause light wounds, stone shape, commune", "entangle, call lightning, wall of fire"),
        ("druid", "bless, entangle, wall of fire, detect magic", "command, divination, flame strike"),
        ("paladin", "cure light wounds, detect magic, protection from evil", "entangle, command"),
        ("ranger", "entangle, speak with animals", "cure light wounds, bless"),
    ],
)
def test_spheres(name, has, lacks):
    book = caster("adnd", name, 20).book
    assert [each for each in f"{has}, {lacks}".split(", ") if book.knows(book.catalog.get(each))] == has.split(", ")


def own_or_higher(places, room):
    return [each for each in room if any(each.extra == own.extra and each.level >= own.level for own in places)]


def test_a_list_is_taken_exactly_when_some_arrangement_fits():
    """Against trying every arrangement, with spells whose domain level is not their own."""
    rng, system = random.Random(1), caster("srd35", "cleric", 5, 13)
    preparing.choose_domains(system, ("air", "travel"))
    book, room = system.book, system.day().room()
    names = ["Wind Wall", "Locate Object", "Obscuring Mist", "Longstrider", "Fly", "Aid", "Prayer", "Gaseous Form"]
    names += ["Bless"] * 3
    verdicts = set()
    for _ in range(150):
        wanted = rng.choices(names, k=rng.randint(1, 7))
        ways = itertools.product(*(own_or_higher(book.places(book.catalog.get(name)), room) for name in wanted))
        fits = any(all(way.count(place) <= room[place] for place in way) for way in ways)
        try:
            taken = bool(preparing.prepare(system, ", ".join(wanted)))
        except Refusal:
            taken = False
        assert taken == fits, wanted
        verdicts.add(fits)
    assert verdicts == {True, False}


def test_a_summary_needs_no_spell_list(monkeypatch):
    system = caster("adnd", "cleric", 5, 16)
    preparing.prepare(system, "bless")
    monkeypatch.delattr("bot.rules.systems.base.System.catalog")
    assert system.line() == "Slots: 1st 5/5 · 2nd 5/5 · 3rd 1/1"
