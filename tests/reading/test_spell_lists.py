"""Lists of spells, as they stand on a sheet."""

import random
from contextlib import suppress

import pytest

from bot.rules.core.errors import Refusal
from bot.rules.reading import lists, names
from tests.parsing import grammar

ADND = grammar(options={"spell-list": "adnd"}).catalog
SRD = grammar(options={"spell-list": "srd35"}).catalog


def read(typed, catalog=ADND, **options):
    """Each entry as `level:Name*count`, under the listed spell's name if it is sure."""
    shown = []
    for each in lists.read(typed, catalog, **options):
        spell = names.sure(each.name, catalog)
        level, count = "" if each.level is None else f"{each.level}:", f"*{each.count}" if each.count else ""
        shown.append(f"{level}{spell.name if spell else each.name}{count}")
    return " | ".join(shown)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("web, Sleep and light & knock.", "Web | Sleep | Light | Knock"),
        ("sleep x2 and 3 web", "Sleep*2 | Web*3"),
        (
            "sleep (x2), 2x web, fly ×3, knock*2, haste (2), slow 4",
            "Sleep*2 | Web*2 | Fly*3 | Knock*2 | Haste*2 | Slow*4",
        ),
        ("two sleep, one web", "Sleep*2 | Web*1"),
        ("Sleep (1), Web (2), Fireball (3)", "1:Sleep | 2:Web | 3:Fireball"),
        ("Sleep (2), Web (1)", "Sleep*2 | Web*1"),
        ("Sleep. Web.", "Sleep | Web"),
        ("sleep x2 web x3", "Sleep*2 | Web*3"),
        (
            "3 monster summoning 2, extension 2, extension 2 x2",
            "Monster Summoning II*3 | Extension II | Extension II*2",
        ),
        ("purify food and drink", "Purify Food and Drink"),
        ("light and shade, dream shield", "light and shade | dream shield"),
        (
            "power word, kill; invisibility, 10' radius\nlight, and web",
            "Power Word Kill | Invisibility 10-ft Radius | Light | Web",
        ),
        ("Power Word: Stun / enlarge (reversed) / bless, reversed", "Power Word Stun | Reduce | Curse"),
        ("1st: magic missile (x2), sleep; 2nd: Melf's Acid Arrow", "1:Magic Missile*2 | 1:Sleep | 2:Acid Arrow"),
        ("**Level 1** • sleep • shield **Level 2** • web", "1:Sleep | 1:Shield | 2:Web"),
        ("First level (4): sleep 2nd-level spells: web L3 fly", "1:Sleep | 2:Web | 3:Fly"),
        ("- sleep - magic missile - web", "Sleep | Magic Missile | Web"),
        ("1. sleep 2. web 3) fly", "Sleep | Web | Fly"),
        (
            "Spells: sleep*, web (memorized), protection from cantrips; fly",
            "Sleep | Web | Protection From Cantrips | Fly",
        ),
        ("sleep magic missile web", "Sleep | Magic Missile | Web"),
        ("invisibility, greater", "invisibility greater"),  # Never Invisibility, on a list without it.
    ],
)
def test_a_list_as_it_is_written(typed, expected):
    assert read(typed) == expected


def test_a_stat_block():
    typed = "2nd—web (2, DC 16), blindness/deafness 1st (4/day)—cure light wounds, mass 0 (at will)—light, open/close"
    assert read(typed, SRD) == "2:Web*2 | 2:Blindness/Deafness | 1:Mass Cure Light Wounds | 0:Light | 0:Open/Close"


def test_a_new_name_is_kept_whole():
    typed = "Moth Cloud 2, Fireball (cold), Ebb/Flow, Light Fire Shield"
    assert read(typed, new=True) == typed.replace(", ", " | ")


@pytest.mark.parametrize(
    ("typed", "fix"),
    [(" , ;", "at least one spell"), ("1st:", "at least one spell"), ("2 web x3", "twice"), ("web x0", "`web x1`")],
)
def test_a_list_that_is_refused(typed, fix):
    with pytest.raises(Refusal, match=fix):
        lists.read(typed, ADND)


@pytest.mark.parametrize("edition", ["adnd", "srd35", "classic"])
def test_any_spells_in_any_layout_come_back_with_their_counts_and_levels(edition):
    rng, catalog = random.Random(edition), grammar(options={"spell-list": edition}).catalog
    for _ in range(250):
        heading = rng.choice(
            ["{}: ", "Level {}: ", "{}th - ", "**Level {}** ", "L{} (3/day): ", "{}th level spells:\n"]
        )
        form = rng.choice(["{0} x{1}", "{0} (x{1})", "{1}x {0}", "{1} {0}", "{0} ({1}, DC 18)", "{0} ×{1}"])
        between = rng.choice([", ", "; ", " • ", "\n", "\n- ", " | "])
        typed, expected = "", []
        for level in 4, 5:
            counted = [(spell.name, rng.randint(1, 4)) for spell in rng.sample(catalog.ordered, 3)]
            typed += heading.format(level) + between.join(
                form.format(*each) if each[1] > 1 else each[0] for each in counted
            )
            typed += rng.choice(["\n", "; "])
            expected += [f"{level}:{name}{f'*{count}' if count > 1 else ''}" for name, count in counted]
        assert read(typed, catalog) == " | ".join(expected), typed


def test_any_scraps_are_read_or_refused_and_no_plain_word_is_lost():
    rng, lists_read = random.Random(9), 0
    scraps = [
        *(
            "sleep",
            "web",
            "zork",
            "x2",
            "2x",
            "3",
            "0",
            "1st",
            "Level 2",
            "and",
            "reversed",
            "mass",
            "10' radius",
            "٣",
            "²",
        ),
        *(",", ";", "/", ":", "-", "—", "•", "*", "**", "(x2)", "(DC 18)", "(", "[", "\n", "Zed's", "ß", "İ", "9" * 30),
    ]
    for _ in range(3000):
        typed = "".join(rng.choice(scraps) + rng.choice([" ", " ", ""]) for _ in range(rng.randrange(9)))
        with suppress(Refusal):
            found = lists.read(typed, ADND, new=rng.random() < 0.3)
            lists_read += 1
            assert all(each.name and each.count != 0 for each in found), typed
            assert " ".join(each.name for each in found).count("zork") == typed.count("zork"), typed
    assert lists_read > 1500


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "fireball (2 charges), web",
            "fireball 2 charges, web",
            "fireball: 2 charges; web",
            "fireball (costs 2), web",
        ),
        *("fireball - two charges, web", "fireball [uses 2 charges each], web", "2 doses of fireball, web"),
        *("fireball (DC 14, 2 charges), web", "fireball, 2 charges, web"),
    ],
)
def test_a_count_may_name_its_unit(typed):
    assert read(typed) == "Fireball*2 | Web"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("+aid, -bless", [("+", "aid", None), ("-", "bless", None)]),
        ("+aid x2 -2 bless", [("+", "aid", 2), ("-", "bless", 2)]),
        ("- aid - bless", [("", "aid", None), ("", "bless", None)]),
        ("anti-magic shell, +web", [("", "anti-magic shell", None), ("+", "web", None)]),
    ],
)
def test_a_sign_counts_only_where_it_touches_its_name(typed, expected):
    assert [(each.sign, each.name, each.count) for each in lists.read(typed, ADND, signed=True)] == expected


def test_a_minus_is_never_dropped():
    for typed in "-sleep", "+web, -sleep":
        with pytest.raises(Refusal, match="`-sleep`"):
            lists.read(typed, ADND)
    assert read("-sleep\n-web") == "Sleep | Web"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Protection from Good/Evil", "Protection From Good | Protection From Evil"),
        ("protection from good, evil x2", "Protection From Good | Protection From Evil*2"),
        ("detect chaos/evil/good", "Detect Chaos | Detect Evil | Detect Good"),
        ("cure light/serious wounds", "Cure Light Wounds | Cure Serious Wounds"),
        ("cure/inflict light wounds", "Cure Light Wounds | Inflict Light Wounds"),
        ("hold person/sleep/web", "Hold Person | Sleep | Web"),
        ("dispel magic, fly, deep slumber / sleep", "Dispel Magic | Fly | Deep Slumber | Sleep"),
    ],
)
def test_names_may_share_their_words(typed, expected):
    assert read(typed, SRD) == expected


@pytest.mark.parametrize("edition", ["adnd", "srd35", "classic"])
async def test_a_guess_goes_by_what_the_character_could_cast(table, edition):
    made = await table(f"""/campaign start system:stamina
        /campaign set option:spell-list value:{edition}
        /caster create name:Wiz level:1 int:16 wis:10 spells:charm, Protection from Good/Evil""")
    assert "Protection from Evil" in made
    assert "Veil" not in made
    assert "The button adds Charm Person" in made


def test_an_editions_other_name_for_a_spell_is_offered():
    for typed, catalog, name in ("cause light wounds", SRD, "Inflict"), ("inflict light wounds", ADND, "Cause"):
        found = names.guess(typed, catalog, lambda spell: spell.name.startswith("Cure"))
        assert ([spell.name for spell in found.spells], found.clear) == ([f"{name} Light Wounds"], False)
