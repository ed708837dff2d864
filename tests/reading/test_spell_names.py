"""Which spell a cast line names."""

import pytest

from bot.rules.core.errors import Choice, Refusal
from bot.rules.model import editions
from bot.rules.reading import names
from bot.rules.systems import SYSTEMS
from tests.parsing import grammar, parse, reading

KNOWN = ["fireball", "sleep", "magic missile", "light", "lightning bolt", "hold person", "invisibility"]
WEAVER = grammar(known=KNOWN)


def on_list(edition, caster_class="wizard", known=()):
    return grammar("mana" if caster_class == "elf" else "stamina", known, caster_class, {"spell-list": edition})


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
        ("cure minor wounds", "Cure Light Wounds"),  # Not with `minor wounds` as a variation.
        ("bull's strength", "Strength"),
        ("protection from acid", "Protection From Fire"),
        ("fb", "Fireball"),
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
    ("edition", "typed", "name"),
    [
        ("adnd", "Melf's Acid Arrow", "Acid Arrow"),
        ("adnd", "Leomund’s Secret Chest", "Secret Chest"),
        ("adnd", "tensers floating disc", "Floating Disk"),
        ("adnd", "Mordenkainen's Sword", "Mage's Sword"),
        ("adnd", "Tasha's Uncontrollable Hideous Laughter", "Hideous Laughter"),
        ("adnd", "melf's acid arow", "Acid Arrow"),
        ("classic", "Mordenkainen's Sword", "Sword"),
        ("adnd", "cause light wounds", "Cause Light Wounds"),
        ("adnd", "cure light wounds reversed", "Cause Light Wounds"),
        ("adnd", "cure light wounds, reversed", "Cause Light Wounds"),
        ("classic", "reversed light", "Darkness"),
        ("adnd", "the reverse of stone to flesh", "Flesh to Stone"),
        ("adnd", "tongues (reversed)", "Tongues (reversed)"),
        ("adnd", "reversed tongues", "Tongues (reversed)"),
        ("adnd", "reverse gravty", "Reverse Gravity"),
        ("classic", "haste (rev)", "Slow"),
        ("adnd", "rock to mud", "Transmute Rock to Mud"),
        ("adnd", "armour", "Armor"),
        ("srd35", "mage armour", "Mage Armor"),
        ("srd35", "analyse dweomer", "Analyze Dweomer"),
        ("srd35", "eagle's splendour, mass", "Mass Eagle's Splendor"),
        *(
            (edition, f"invisibility{radius}", f"Invisibility {spelled}")
            for edition, spelled in [("adnd", "10-ft Radius"), ("classic", "10-foot radius")]
            for radius in (" 10' radius", ", 10’ r.", " 10 feet radius", " 10ft", " (10' rad)", ", 10-foot radius")
        ),
    ],
)
def test_a_name_as_players_say_it(edition, typed, name):
    found = reading(f"{typed} at Bob", grammar(options={"spell-list": edition}))
    assert (found["spell"], found["at"]) == (name, "Bob")


@pytest.mark.parametrize(
    ("edition", "caster_class", "typed", "name"),
    [
        ("adnd", "wizard", "MM", "Magic Missile"),
        ("adnd", "wizard", "charm", "Charm Person"),
        ("adnd", "wizard", "mag mis", "Magic Missile"),
        ("adnd", "wizard", "dim door", "Dimension Door"),
        ("adnd", "cleric", "clw", "Cure Light Wounds"),
        ("adnd", "cleric", "clw reversed", "Cause Light Wounds"),
        ("adnd", "cleric", "cause light", "Cause Light Wounds"),
        ("adnd", "cleric", "prot. from evil", "Protection from Evil"),
        ("adnd", "cleric", "prot vs evil", "Protection from Evil"),
        ("adnd", "cleric", "prot evil 10'", "Protection from Evil 10-ft Radius"),
        ("srd35", "cleric", "cure mod", "Cure Moderate Wounds"),
        ("srd35", "cleric", "mass cure mod", "Mass Cure Moderate Wounds"),
        ("srd35", "cleric", "sum mon 3", "Summon Monster III"),
    ],
)
def test_initials_and_short_words_resolve_among_the_casters_spells(edition, caster_class, typed, name):
    words = on_list(edition, caster_class, [*KNOWN, "dimension door", "charm person"])
    assert reading(f"{typed} on Bob", words)["spell"] == name


def test_the_rest_of_a_real_name_is_no_target():
    with pytest.raises(Refusal, match="invisibility to undead"):
        parse("invisibility to undead", on_list("classic", known=KNOWN))


def test_what_can_be_cast_now_is_offered_first():
    words = grammar(known=["magic missile", "magic mouth", "minute meteors"])
    for first in "Magic Missile", "Magic Mouth", "Minute Meteors":
        words.can_cast = lambda spell, first=first: spell.name == first
        with pytest.raises(Choice) as choice:
            parse("mm", words)
        assert next(iter(choice.value.lines)) == first
        assert len(choice.value.lines) == 3


@pytest.mark.parametrize(
    ("line", "advised"),
    [("Zorblax's Quux at Bob", True), ("casts zzyzx", True), ("I want to blow them up", False), ("3d6", False)],
)
def test_a_new_spell_is_advised_only_for_what_could_be_a_name(line, advised):
    with pytest.raises(Refusal) as refusal:
        parse(line, WEAVER)
    assert ("/spells add" in str(refusal.value)) == advised
    assert "casts" not in str(refusal.value)
