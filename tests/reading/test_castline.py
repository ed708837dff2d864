"""The cast line, as people type it."""

import pytest

from bot.rules.core.errors import Choice, Refusal
from bot.rules.reading import castline
from tests.parsing import grammar, parse, reading

WEAVER = grammar(known=["fireball", "sleep", "slow", "magic missile", "lightning bolt", "light", "hold person"])
PARTY = """/campaign start system:weaving
as dave
/caster create name:Old Tom level:12 int:18 wis:12 hp:30 spells:fireball, sleep, light, lightning bolt"""


@pytest.mark.parametrize(
    "rest",
    [
        *(" +2sp", " +2 sp", " 2sp", " 2 sp", " + 2 sp", " +2mana", " +2 points", " +2 spell points", " +1sp +1sp"),
        *("+2sp", ",+2sp", ", +2 SP.", " +2sp!", " +2sp…", "   +2sp  ", "\n+2sp", "\u00a0+2sp", " ＋２ｓｐ", " — +2sp"),
    ],
)
def test_extra_points_however_they_are_typed(rest):
    assert reading(f"Fireball{rest}", WEAVER) == {"spell": "Fireball", "sp": 2}


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("+4hp", {"hp": 4}),
        ("+4 hit points", {"hp": 4}),
        ("+1str +2 CON", {"str": 1, "con": 2}),
        ("+1 strength and +1 constitution", {"str": 1, "con": 1}),
        ("slow 2", {"slow": 2}),
        ("Rush2", {"rush": 2}),
        ("silently & instantly, secretly", {"silent": True, "instant": True, "secret": True}),
        ("instant silent, still", {"instant": True, "silent": True, "still": True}),
        ("with red dragon scale", {"with": "red dragon scale"}),
        ("minor green flame", {"minor": "green flame"}),
        ("major snowball", {"major": "snowball"}),
        ("disguise sleep 3", {"disguise": 3, "as": "Sleep"}),
        ("disguise as magic misile -3 at 2 ogres", {"disguise": 3, "as": "Magic Missile", "at": "2 ogres"}),
        ("disguise monster summoning 2 3", {"disguise": 3, "as": "Monster Summoning II"}),
        ("disguise invisibility 10 slot 4", {"disguise": 10, "as": "Invisibility", "slot": 4}),
        ("disguise invisibility 10 ft radius 3", {"disguise": 3, "as": "Invisibility 10-ft Radius"}),
        ("slot 4 hurt 3 chain 2 distracted 1", {"slot": 4, "hurt": 3, "chain": 2, "distracted": 1}),
        ("mod +2 high ground", {"mods": [("high ground", 2)]}),
        ("mod –2 fog, mod 1 luck", {"mods": [("fog", -2), ("luck", 1)]}),
        ("mod-2 fog", {"mods": [("fog", -2)]}),
        ("mod+2", {"mods": [("Modifier", 2)]}),
        ("free secret confirm", {"free": True, "secret": True, "confirm": True}),
        # Free text, and where it ends.
        ("at the Ogre", {"at": "the Ogre"}),
        ("on the silent monk with the axe", {"at": "the silent monk with the axe"}),
        ("at the ogre on the bridge", {"at": "the ogre on the bridge"}),
        ("at goblin-2", {"at": "goblin-2"}),
        ("at the ogre +2sp", {"at": "the ogre", "sp": 2}),
        ("at the ogre, silent.", {"at": "the ogre", "silent": True}),
        ("— at the ogre", {"at": "the ogre"}),
        ("@ the ogre", {"at": "the ogre"}),
        ("-> the ogre", {"at": "the ogre"}),
        ("at: Mork & Mindy", {"at": "Mork & Mindy"}),
        ("at the ogre—the big one", {"at": "the ogre - the big one"}),
        ("at “the +1 sword, still”", {"at": "the +1 sword, still"}),
        ("with a still pond’s water on the ogre", {"with": "a still pond's water", "at": "the ogre"}),
        ("with sulphur, minor green flame +1sp", {"with": "sulphur", "minor": "green flame", "sp": 1}),
        ("mod +2 high ground at Bob", {"mods": [("high ground", 2)], "at": "Bob"}),
        ("at goblin #2 # the tall one", {"at": "goblin #2", "note": "the tall one"}),
        ("at goblin #1, goblin #2, silent", {"at": "goblin #1, goblin #2", "silent": True}),
        ("at the ogre, the troll", {"at": "the ogre, the troll"}),
        ("the ogre +1sp", {"at": "the ogre", "sp": 1}),
        ("centred on the fire", {"at": "centred on the fire"}),
        ("30 ft behind the ogre", {"at": "30 ft behind the ogre"}),
        ("at orc 1, orc 2 - silent", {"at": "orc 1, orc 2", "silent": True}),
        ("w/ bat guano on me please", {"with": "bat guano", "at": "me"}),
        ("using bat guano", {"with": "bat guano"}),
        ("at the ogre with 2 extra points", {"at": "the ogre", "sp": 2}),
        ("aiming at the ogre mod -2 fog", {"at": "the ogre", "mods": [("fog", -2)]}),
        ("against the ogre", {"at": "the ogre"}),
        ("into the room", {"at": "into the room"}),
        ("at the ogre (the big one)", {"at": "the ogre (the big one)"}),
        ("at the ogre (+2sp)", {"at": "the ogre", "sp": 2}),
        ("at the ogre (silent)", {"at": "the ogre", "silent": True}),
        ("at the minor demon", {"at": "the minor demon"}),
        ("mod +2 bonus against undead", {"mods": [("bonus against undead", 2)]}),
        ("at Bob# silent +2sp, at last #1", {"at": "Bob", "note": "silent +2sp, at last #1"}),
    ],
)
def test_modifiers_targets_and_notes(rest, expected):
    assert reading(f"fireball {rest}", WEAVER) == {"spell": "Fireball", **expected}


@pytest.mark.parametrize("dash", ["—", "–", "--", " —", "— ", " -- "])
def test_a_long_dash_parts_words(dash):
    line = dash.join(["fireball", "silent", "slow 2", "with half-burnt coal", "at the half-orc"])
    expected = {"spell": "Fireball", "silent": True, "slow": 2, "with": "half-burnt coal", "at": "the half-orc"}
    assert reading(line, WEAVER) == expected


@pytest.mark.parametrize("opening", ["cast", "I cast", "/cast", "casts", "I’ll cast", "She casts", "I'm casting a"])
def test_a_line_may_open_with_its_verb(opening):
    assert reading(f"{opening} sleep at Bob # hah", WEAVER) == {"spell": "Sleep", "at": "Bob", "note": "hah"}


@pytest.mark.parametrize(
    ("system", "rest", "expected"),
    [
        ("spellpoints", "+5lvl", {"lvl": 5}),
        ("spellpoints", "+5 levels biomana", {"lvl": 5, "biomana": True}),
        ("spellpoints", "major at Bob", {"major": True, "at": "Bob"}),
        ("spellpoints", "+2 Gilves", {"sp": 2}),
        ("spellpoints", "+1gilve", {"sp": 1}),
        ("mana", "+2sp +3hp unbound", {"sp": 2, "hp": 3, "unbound": True}),
        ("reagents", "free secret", {"free": True, "secret": True}),
        ("stamina", "confirm at the silent", {"confirm": True, "at": "the silent"}),
    ],
)
def test_other_systems_words(system, rest, expected):
    words = grammar(system, options={"unit": "Gilves"})
    assert reading(f"fireball {rest}", words) == {"spell": "Fireball", **expected}


@pytest.mark.parametrize(
    ("system", "line", "fix"),
    [
        ("weaving", "fireball +2", "`+2sp`"),
        ("weaving", "fireball 2", "`+2sp`"),
        ("weaving", "firebal 2", "`+2sp`"),
        ("weaving", "slow 2", "`+2sp`"),
        ("weaving", "fireball at the ogre +2", "`mod +2 a reason`"),
        ("weaving", "fireball -5sp", "`+1sp`"),
        ("weaving", "fireball –2sp", "`+1sp`"),
        ("weaving", "fireball +0sp", "1 or more"),
        ("weaving", "fireball +2xp", "“+2xp” is not a modifier"),
        ("weaving", "fireball +2.5sp", "“+2.5sp” is not a modifier"),
        ("weaving", "fireball +", "“+” is not a modifier"),
        ("weaving", "fireball x", "“x” is not a modifier"),
        ("weaving", "fireball +99999999999999999999sp", "The limit is 9,999"),
        ("weaving", "fireball slow", "`slow 2`"),
        ("weaving", "fireball slow -1", "`slow 2`"),
        ("weaving", "fireball slow 1 slow 2", "twice"),
        ("weaving", "fireball at Al, at Bo", "twice"),
        ("weaving", "fireball ogre chief", "like `at ogre chief`"),
        ("weaving", "fireball at the ogre, troll", '`at "the ogre, troll"`'),
        ("weaving", "fireball at the ogre, silnet", "Do you mean `silent`?"),
        ("weaving", "fireball at the ogre and sleep on the orc", "one spell"),
        ("weaving", "firebal x3", "one spell, once"),
        ("weaving", "fireball (no verbal)", "`silent`"),
        ("weaving", "fireball, then I run", "`# then I run`"),
        ("weaving", "fireball -i", "“-i” is not a modifier"),
        ("weaving", "fireball empowered", "not supported"),
        ("weaving", "fireball at the ogre maximized", "not supported"),
        ("weaving", "empowered fireball", "not supported"),
        ("stamina", "I cast a quickened magic missile at Bob", "not supported"),
        ("mana", "maximised, empowered firebal", "not supported"),
        ("weaving", "fireball, sleep", "one spell"),
        ("weaving", "Bob casts fireball", "`Bob: fireball`"),
        ("weaving", "fireball reversed", "Fireball has no reverse"),
        ("weaving", "reversed fireball", "Fireball has no reverse"),
        ("mana", "fireball disguise sleep 3", "`secret` hides a spell"),
        ("weaving", "fireball—2sp", "put a space"),
        ("weaving", "fireball +1sp --2hp", "1 or more"),
        ("weaving", "fireball at", "`at the ogre`"),
        ("weaving", "fireball with, silent", "`with sulphur`"),
        ("weaving", "fireball with " + "x" * 61, "The limit is 60"),
        ("weaving", "fireball disguise sleep", "`disguise sleep 3`"),
        ("weaving", "fireball disguise 3", "`disguise sleep 3`"),
        ("weaving", "fireball mod high ground", "`mod +2 high ground`"),
        ("weaving", "fireball mod +101 luck", "The limit is 100"),
        ("weaving", "fireball" + ", mod +1 luck" * 9, "The limit is 8"),
        ("weaving", "fireball free +1sp", "Leave out `free`"),
        ("weaving", "fireball +5lvl", "Weaving has no modifier `+5lvl`"),
        ("weaving", "fireball unbound", "Weaving has no modifier `unbound`"),
        ("weaving", "# a note alone", "Begin with a spell's name"),
        ("weaving", "+2sp fireball", "Begin with a spell's name"),
        ("weaving", "fireball/silent", "Begin with a spell's name"),
        ("weaving", "fireball-2sp", "put a space"),
        ("weaving", "at the ogre", "Begin with a spell's name"),
        ("weaving", "zzyzx", "`/spells add spells:zzyzx level:`"),
        ("spellpoints", "fireball +4hp", "Spellpoints has no modifier `+4hp`"),
        ("mana", "fireball silent", "Mana has no modifier `silent`"),
        ("reagents", "fireball mod +2 luck", "Reagents has no modifier `mod`"),
        ("stamina", "fireball +2sp", "Stamina has no modifier `+2sp`"),
        ("stamina", "fireball +2", "Stamina takes none"),
    ],
)
def test_nothing_typed_is_dropped(system, line, fix):
    with pytest.raises(Refusal) as refusal:
        parse(line, grammar(system, ["fireball"]))
    assert fix in str(refusal.value)
    assert not isinstance(refusal.value, Choice)
    assert str(refusal.value).count("`") <= 6  # The word at fault, and two fixes.


@pytest.mark.parametrize(
    ("word", "ending", "modifiers"),
    [
        ("at", "silent", {"silent": True}),
        ("at", "silent still", {"silent": True, "still": True}),
        ("at", "slow 2", {"slow": 2}),
        ("at", "slow2", {"slow": 2}),
        ("at", "2sp", {"sp": 2}),
        ("at", "with sulphur", {"with": "sulphur"}),
        ("with", "minor green flame", {"minor": "green flame"}),
        ("with", "2 sp", {"sp": 2}),
        ("minor", "secret", {"secret": True}),
    ],
)
def test_free_text_that_ends_in_a_keyword_asks(word, ending, modifiers):
    with pytest.raises(Choice) as choice:
        parse(f"fireball {word} the monk {ending} # hah", WEAVER)
    as_modifier, as_words = choice.value.lines.values()
    rest = {"spell": "Fireball", "note": "hah"}
    assert reading(as_modifier, WEAVER) == {word: "the monk", **modifiers, **rest}
    assert reading(as_words, WEAVER) == {word: f"the monk {ending}", **rest}


@pytest.mark.parametrize(
    ("system", "flag", "name"), [("weaving", "silent", "Web"), ("spellpoints", "major", "Cantrip")]
)
def test_a_flag_may_come_before_the_spell(system, flag, name):
    expected = {"spell": name, flag: True, "at": "Bob", "note": "hah"}
    assert reading(f"{flag} {name} at Bob # hah", grammar(system)) == expected


@pytest.mark.parametrize(
    "line",
    [
        *("**fireball** at the ogre", "*casts fireball at the ogre*", "***Fireball*** at _the ogre_"),
        *("`fireball at the ogre`", "> __fireball__ at **the ogre**", "“fireball at the ogre”"),
    ],
)
def test_markdown_around_the_words_is_no_part_of_them(line):
    assert reading(line, WEAVER) == {"spell": "Fireball", "at": "the ogre"}


def test_a_button_adds_its_modifier_before_the_note():
    line = castline.with_modifier("fireball at goblin #2 # hah", "confirm")
    assert reading(line, WEAVER) == {"spell": "Fireball", "at": "goblin #2", "confirm": True, "note": "hah"}
    line = castline.unmodified(parse(f"{line}, again".replace("fireball", "fireball +2sp"), WEAVER))
    assert reading(line, WEAVER) == {"spell": "Fireball", "at": "goblin #2", "confirm": True, "note": "hah, again"}


async def test_a_post_shows_the_correction_target_and_note(table):
    answer = await table(f"{PARTY}\n/cast Firebal at the ogre +1sp # take that.", dice=[10])
    assert answer.outcome == "Normal"
    for shown in "Read “Firebal” as Fireball", "Target: the ogre", "take that", "72/79":
        assert shown in answer.public


async def test_an_unclear_name_asks_and_the_button_keeps_the_rest_of_the_line(table):
    asked = await table(f"{PARTY}\n/cast ligh +1sp at the door")
    assert asked.private
    assert sorted(asked.buttons) == ["Light", "Lightning Bolt"]
    cast = await table("press Lightning Bolt")
    for shown in "casts Lightning Bolt", "Target: the door", "72/79":
        assert shown in cast.public


async def test_a_refusal_is_private_and_spends_nothing(table):
    refusal = await table(f"{PARTY}\n/cast fireball +2")
    assert refusal.private
    assert "+2sp" in refusal
    assert "79/79" in await table("/status")


async def test_a_line_may_name_its_caster(table):
    await table(f"{PARTY}\n/caster create name:Ann level:1 int:12 wis:12 spells:sleep")
    assert "Old Tom casts Sleep" in await table("/cast old tom: sleep")
    assert "Ann casts Sleep" in await table("/cast sleep at guard: the tall one")


async def test_a_colon_need_not_follow_a_caster(table):
    await table(PARTY)
    assert "casts Power Word Kill" in await table("/cast Power Word: Kill free")
    assert "Target: Bob" in await table("/cast sleep: at Bob")
    assert "Extra time +2" in await table("/cast sleep slow: 2")
    assert "No character here is called “Young Tim”" in await table("/cast Young Tim: sleep")


async def test_a_spells_own_name_comes_before_any_other_reading(table):
    await table(f"{PARTY}\n/spells add spells:Cast Light, Move Silently, Salt & Pepper, Light and Shade level:1")
    for name in "Cast Light", "Move Silently", "Salt & Pepper", "Light and Shade":
        answer = await table(f"/cast {name} free")
        assert f"casts {name}" in answer
        assert "Read" not in answer


async def test_autocomplete_offers_costs_then_modifiers_and_keeps_what_was_typed(table):
    await table(PARTY)
    assert await table.complete("/cast fireb") == [("Fireball ⟨6 SP⟩", "Fireball")]
    offered = [value for _, value in await table.complete("/cast sleep +1sp at the guard")]
    assert "sleep +1sp at the guard, silent" in offered
    assert all(value.startswith("sleep +1sp at the guard") for value in offered)
    assert not any("rush" in value for value in offered)  # Sleep takes one phase.


async def test_a_choices_label_casts_the_same_as_its_value(table):
    await table(PARTY)
    choices = await table.complete("/cast fireball")
    assert len(choices) > 10
    for label, value in choices:
        assert reading(label, WEAVER) == reading(value, WEAVER)
    label = next(label for label, value in choices if value.endswith("+1sp"))
    assert "72/79" in (await table(f"/cast {label}")).public
