"""Which spell a cast line names."""

import pytest

from bot.rules.core.errors import Choice, Refusal
from bot.rules.model import editions
from bot.rules.reading import lists, names
from bot.rules.systems import SYSTEMS
from tests.parsing import grammar, parse, reading

KNOWN = ["fireball", "sleep", "magic missile", "light", "lightning bolt", "hold person", "invisibility"]
WEAVER = grammar(known=KNOWN)


def on_list(edition, caster_class="wizard", known=()):
    return grammar("stamina", known, caster_class, {"spell-list": edition})


@pytest.mark.parametrize(
    ("edition", "line", "name"),
    [
        ("adnd", "minor globe of invulnerability", "Minor Globe of Invulnerability"),
        ("adnd", "slow", "Slow"),
        ("adnd", "slow poison", "Slow Poison"),
        ("adnd", "speak with dead", "Speak with Dead"),
        ("adnd", "chain lightning", "Chain Lightning"),
        ("adnd", "FIRE-BALL.", "Fireball"),
        ("adnd", "“fireball”", "Fireball"),
        ("adnd", "magicmissile", "Magic Missile"),
        ("adnd", "fool’s gold", "Fool's Gold"),
        ("adnd", "fools gold", "Fool's Gold"),
        ("adnd", "anti–magic shell", "Anti-Magic Shell"),
        ("adnd", "power word, kill", "Power Word Kill"),
        ("adnd", "invisibility 10’ radius", "Invisibility 10-ft Radius"),
        ("adnd", "monster-summoning-2", "Monster Summoning II"),
        ("srd35", "silent image", "Silent Image"),
        ("srd35", "greater invisibility", "Greater Invisibility"),
        ("srd35", "Invisibility, Greater", "Greater Invisibility"),
    ],
)
def test_the_longest_exact_name_wins(edition, line, name):
    assert reading(line, grammar(known=KNOWN, options={"spell-list": edition})) == {"spell": name}


def test_a_spell_may_be_followed_by_a_keyword_of_its_own_name():
    assert reading("slow slow 2", WEAVER) == {"spell": "Slow", "slow": 2}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("firebal", "Fireball"),
        ("fierball", "Fireball"),
        ("fireb", "Fireball"),
        ("slep", "Sleep"),
        ("magic missiles", "Magic Missile"),
        ("magik misile", "Magic Missile"),
        ("lightning", "Lightning Bolt"),
        ("invis", "Invisibility"),
        ("minor globe", "Minor Globe of Invulnerability"),
        ("speak with ded", "Speak with Dead"),
        ("monster sumoning 2", "Monster Summoning II"),
        ("hold portl", "Hold Portal"),  # Not Hold Person, which they know.
    ],
)
def test_a_clear_typo_or_prefix_is_corrected(typed, name):
    assert reading(typed, WEAVER) == {"spell": name, "guessed": typed}
    assert reading(f"{typed} with sand at Bob", WEAVER) == {
        "spell": name,
        "guessed": typed,
        "with": "sand",
        "at": "Bob",
    }


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ligh", "Lightning Bolt"),
        ("wall of", "Wall of Fire"),
        ("speak with", "Speak with Dead"),
        ("big fireball", "Fireball"),
        ("cause light wounds", "Cure Light Wounds"),
        ("blight", "Light"),  # A real spell, of another edition.
    ],
)
def test_an_unclear_name_asks(typed, offered):
    with pytest.raises(Choice) as choice:
        parse(f"{typed} +1sp # now", WEAVER)
    assert reading(choice.value.lines[offered], WEAVER) == {"spell": offered, "sp": 1, "note": "now"}


@pytest.mark.parametrize(
    ("edition", "caster_class"), [(edition, each) for edition, classes in editions.EDITIONS.items() for each in classes]
)
def test_every_name_and_alias_on_a_class_list_reads_as_itself(edition, caster_class):
    words, own = on_list(edition, caster_class), editions.EDITIONS[edition][caster_class]
    listed = [spell for spell in editions.edition(edition) if spell.listed == own]
    assert listed
    for spell in listed:
        for name in spell.name, *spell.aliases:
            assert reading(f"{name} free at Bob", words) == {"spell": spell.name, "free": True, "at": "Bob"}


@pytest.mark.parametrize("edition", editions.EDITIONS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_listed_spell_that_the_caster_lacks_is_never_corrected(system, edition):
    words = grammar(system, options={"spell-list": edition})
    for spell in words.catalog.spells.values():
        words.knows = lambda other, lacked=spell: other is not lacked
        assert reading(spell.name.lower(), words) == {"spell": spell.name}


@pytest.mark.parametrize("edition", editions.EDITIONS)
def test_another_editions_spell_is_never_corrected(edition):
    catalog = on_list(edition).catalog
    foreign = {
        spell.name for other in editions.EDITIONS for spell in editions.edition(other) if not catalog.get(spell.name)
    }
    assert len(foreign) > 100
    corrected = {name for name in foreign if names.guess(name, catalog, lambda _: True).clear}
    respelled = ("Colour Spray", "Floating Dis", "Neutralise Poison", "Metal to Wood")
    assert [name for name in corrected if not name.startswith(respelled) and "radius" not in name.lower()] == []


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("web, Sleep and light & knock.", ["web", "Sleep", "light", "knock"]),
        ("sleep x2 and 3 web", ["sleep x2", "web x3"]),
        ("purify food and drink", ["purify food and drink"]),
        ("light and shade", ["light and shade"]),
    ],
)
def test_and_parts_listed_spells(typed, found):
    assert lists.split(typed, WEAVER.catalog) == found


def test_a_list_of_names_keeps_a_names_own_comma():
    typed = "Sleep, power word, kill; invisibility, 10' radius\nlight, and web."
    found = [WEAVER.catalog.get(name).name for name in lists.split(typed, WEAVER.catalog)]
    assert found == ["Sleep", "Power Word Kill", "Invisibility 10-ft Radius", "Light", "Web"]
    with pytest.raises(Refusal, match="at least one spell"):
        lists.split(" , ;", WEAVER.catalog)
