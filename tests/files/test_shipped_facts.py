"""The shipped spells' facts, dice and reverses. Expected figures come from their sources."""

import re
from collections import Counter
from functools import cache

import msgspec
import pytest
from msgspec import structs

from bot.rules.core import data, formulas
from bot.rules.core.dice import Dice
from bot.rules.model import editions, facts
from bot.rules.model.catalog import Catalog
from bot.rules.views import factlines

CLASSES = [(edition, each) for edition, classes in editions.EDITIONS.items() for each in classes]
WORDS = r"special|instant|permanent( until \w+)?|concentration( \+ \d+ \w+)?|until [a-z ]+|one touch|\d use.*"


@cache
def catalog(edition, caster_class):
    return Catalog(editions.class_list(edition, caster_class))


def shipped(edition):
    """Each spell once, unless its lists differ."""
    own = map(editions.from_row, data.rows("spellpoints/spells.csv"))
    spells = (*editions.edition(edition), *own)
    return {(spell.range, spell.area, spell.duration, spell.save, spell.runs): spell for spell in spells}.values()


@pytest.mark.parametrize("edition", editions.EDITIONS)
def test_every_row_is_read_at_every_level(edition):
    for spell in shipped(edition):
        assert spell.save
        assert 0 < len(spell.area) <= 60, spell.name
        assert "{" not in facts.worked_out(spell.area, 1)
        for level in range(1, 21):
            reach, duration = facts.worked_out(spell.range, level), facts.worked_out(spell.duration, level)
            assert re.fullmatch(r"special|self|touch|unlimited|\d+ (foot|feet|yards|miles?)", reach), spell.name
            length, _ = facts.length_of(duration)
            assert length or re.fullmatch(WORDS, duration), spell.name
            worked = facts.of(spell, level)
            runs = facts.lasting(worked, Dice(lambda _: 1), 6) is not None
            assert runs == (spell.runs == "until ended" or (spell.runs == "timed" and bool(length))), spell.name
            assert len(msgspec.json.encode(worked)) <= 160, spell.name


@pytest.mark.parametrize("edition", editions.EDITIONS)
def test_an_npcs_line_is_the_same_at_every_level(edition):
    for spell in shipped(edition):
        assert len({factlines.line_without_level(facts.of(spell, level, level)) for level in (1, 6, 20)}) == 1, (
            spell.name
        )
    assert factlines.line_without_level(facts.of(catalog("adnd", "wizard").get("fireball"), 7)) == (
        "20-foot radius · save for half"
    )


@pytest.mark.parametrize("edition", editions.EDITIONS)
def test_every_effect_and_casting_time_is_read(edition):
    for effect in {spell.effect for spell in editions.edition(edition)} - {""}:
        formulas.check(effect, "")
        assert all(formulas.dice_of(effect, level) for level in range(1, 21)), effect
    spells = (structs.replace(spell, level=77) for spell in editions.edition(edition))
    as_level = {spell.casting_time for spell in spells if spell.phases() == 77}
    assert all(re.fullmatch(r"|special.*|See text|1 standard action.*", time) for time in as_level), as_level


@pytest.mark.parametrize(
    ("edition", "caster_class", "name", "level", "line"),
    [
        ("adnd", "wizard", "fireball", 7, "80 yards · 20-foot radius · save for half"),
        ("adnd", "wizard", "haste", 7, "60 yards · 40-foot cube, 1 creature/level · lasts 10 rounds"),
        ("adnd", "wizard", "affect normal fires", 3, "15 yards · 10-foot radius · lasts 6 rounds"),
        ("adnd", "wizard", "armor", 7, "by touch · lasts until ended"),
        ("adnd", "wizard", "acid arrow", 6, "180 yards · 1 target · special save: see the spell · lasts 3 rounds"),
        ("adnd", "wizard", "wish", 18, "unlimited range · special save: see the spell"),
        ("adnd", "cleric", "cure light wounds", 1, "by touch"),
        (
            "adnd",
            "cleric",
            "light",
            6,
            "120 yards · 20-foot radius globe · special save: see the spell · lasts 2 hours",
        ),
        (
            "adnd",
            "cleric",
            "darkness",
            6,
            "120 yards · 20-foot radius globe · special save: see the spell · lasts 1 hour",
        ),
        ("adnd", "cleric", "cause fear", 1, "10 yards · save negates · lasts 1d4 rounds"),
        ("srd35", "cleric", "bless", 3, "50 feet · allies within 50 feet · lasts 3 minutes"),
        ("srd35", "wizard", "fireball", 5, "600 feet · 20-foot radius · Reflex half"),
        ("srd35", "wizard", "charm person", 5, "35 feet · 1 humanoid creature · Will negates · lasts 5 hours"),
        ("classic", "wizard", "magic missile", 1, "150 feet · 1 or more creatures"),
        ("classic", "wizard", "wall of ice", 7, "120 feet · up to 1,200 square feet · lasts 2 hours"),
        ("classic", "wizard", "ice storm", 7, "120 feet · 10-foot radius · save vs. spells for half"),
        ("classic", "elf", "cure disease", 5, "by touch · permanent"),
        ("classic", "cleric", "cure disease", 6, "30 feet · permanent"),
    ],
)
def test_lines(edition, caster_class, name, level, line):
    assert factlines.line(facts.of(catalog(edition, caster_class).get(name), level)) == line


@pytest.mark.parametrize(
    ("edition", "name", "level", "dice"),
    [
        ("adnd", "sleep", 1, ["2d4"]),
        ("adnd", "mirror image", 6, ["1d4+2"]),
        ("adnd", "stoneskin", 9, ["1d4+4"]),
        ("adnd", "flame arrow", 10, ["2", "2d6", "8d6"]),
        ("adnd", "minute meteors", 7, ["7", "1d4"]),
        ("adnd", "clenched fist", 16, ["1d6", "2d6", "3d6", "4d6"]),
        ("srd35", "holy smite", 12, ["5d8", "10d6"]),
        ("classic", "sleep", 1, ["2d8"]),
        ("classic", "ice storm", 7, ["7d6"]),
        ("classic", "wall of ice", 7, ["1d6"]),
    ],
)
def test_dice(edition, name, level, dice):
    assert [each for _, each in formulas.dice_of(catalog(edition, "wizard").get(name).effect, level)] == dice


@pytest.mark.parametrize(("edition", "dice"), [("adnd", "1d8"), ("classic", "1d6+1")])
def test_cause_light_wounds_harms(edition, dice):
    spell = catalog(edition, "cleric").get("cause light wounds")
    assert (spell.base, formulas.dice_of(spell.effect, 5)) == ("curelightwounds", (("Damage", dice),))


@pytest.mark.parametrize(("edition", "caster_class"), CLASSES)
def test_a_reverse_and_its_base_find_each_other_on_one_list_and_level(edition, caster_class):
    listed = [*editions.class_list(edition, caster_class), *editions.priest_versions(edition, caster_class)]
    spells = {spell.key: spell for spell in listed}
    assert len(spells) == len(listed)
    for spell in listed:
        for link, back in (spell.reverse, "base"), (spell.base, "reverse"):
            if link:
                other = spells[link]
                assert (getattr(other, back), other.listed, other.level) == (spell.key, spell.listed, spell.level)


def test_a_reverse_never_takes_the_name_of_another_spell_on_its_list():
    wizard, cleric = catalog("adnd", "wizard"), catalog("adnd", "cleric")
    assert (wizard.get("continual darkness").base, wizard.get("continual darkness").level) == ("", 3)
    assert wizard.get(wizard.get("continual light").reverse).name == "Continual Light (reversed)"
    assert cleric.get(cleric.get("continual light").reverse).name == "Continual Darkness"
    assert (wizard.get("energy drain").base, cleric.get("energy drain").base) == ("", "restoration")


def test_a_bard_can_name_the_priests_version_of_a_spell_on_both_lists():
    versions = Catalog(editions.priest_versions("adnd", "bard"))
    light = versions.get("Light (priest)")
    assert (light.listed, light.range, light.reverse) == ("priest", "120 yards", "darknesspriest")
    assert (versions.get("hold person (priest)").level, catalog("adnd", "bard").get("hold person").level) == (2, 3)
    assert versions.get("bless (priest)") is None
    assert list(editions.priest_versions("adnd", "cleric")) == []


def test_every_priest_spell_has_a_sphere():
    assert [spell.name for spell in editions.edition("adnd") if bool(spell.spheres) != (spell.listed == "priest")] == []
    assert catalog("adnd", "druid").get("shillelagh").spheres == ("combat", "plant")


def test_each_of_22_domains_has_a_spell_at_each_of_9_levels():
    spells = catalog("srd35", "cleric")
    places = Counter(place for spell in spells.ordered for place in spell.domains)
    assert set(places.values()) == {1}
    assert Counter(level for _, level in places) == dict.fromkeys(range(1, 10), 22)
    assert spells.get("burning hands").domains == (("fire", 1),)
    assert (spells.get("holy smite").listed, spells.get("holy smite").loose) == ("", True)
    assert catalog("srd35", "wizard").get("holy smite").listed == "domain"


def test_only_healing_goes_to_many():
    many = {spell.name: spell for edition in editions.EDITIONS for spell in editions.edition(edition) if spell.many}
    assert {"Mass Cure Light Wounds", "Mass Heal", "Heroes' Feast"} <= set(many)
    assert all(spell.effect.startswith("Healing: ") for spell in many.values())
