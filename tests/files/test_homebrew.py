"""`/dm spell` and the effect notation."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.rules.actions.campaign import validation
from bot.rules.actions.homebrew import fields
from bot.rules.core import formulas, text
from bot.rules.core.errors import Refusal
from bot.rules.model import editions, homebrew
from bot.rules.model.catalog import Catalog
from bot.rules.model.homebrew import Brewed, Details, ForPlayers, Homebrew
from bot.rules.model.house import House
from bot.rules.model.rows import HOMEBREW
from bot.rules.reading import effects
from bot.rules.systems import SYSTEMS
from bot.rules.systems.houserules import DEFAULTS

LANCE = "/dm spell name:frost lance level:2 school:evocation components:VS effect:1d6/level max 10 alias:Ice Spear"


@pytest.fixture
async def game(table):
    await table(
        "/campaign start\nas dave\n/caster create name:Dave level:5 int:17 wis:12 spells:fireball, sleep\nas dm"
    )
    return table


async def test_a_new_spell_is_learned_and_cast_by_its_alias(game):
    assert "New spell · Frost Lance" in await game(LANCE)
    await game("as dave\n/spells add spells:frost lance")
    answer = await game("/cast ice spear", dice=[10, 1, 2, 3, 4, 5])
    assert "Dave casts Frost Lance" in answer
    assert "Damage 5d6: 1 + 2 + 3 + 4 + 5 = 15" in answer
    assert "Components: V, S" in await game("/spells info spell:frost lance")


async def test_an_edit_keeps_other_fields_and_none_clears_one(game):
    await game(f"{LANCE}\n/dm spell name:ice spear level:3 effect:none")
    answer = await game("/spells info spell:frost lance")
    assert "Level 3 · evocation" in answer
    assert "Damage" not in answer


async def test_removing_changes_gives_the_listed_spell_back(game):
    assert "Level 1" in await game("/dm spell name:fireball level:1\n/spells info spell:fireball")
    assert "as its spell list has it" in await game("/dm spell name:fireball remove:true")
    assert "Level 3" in await game("/spells info spell:fireball")


async def test_a_removed_spell_waits_on_the_sheet(game):
    await game(f"{LANCE}\n/spells add spells:frost lance caster:Dave")
    assert "on no list now" in await game("/dm spell name:ice spear remove:true")
    assert "Not on their spell list: Frost Lance" in await game("/spells list caster:Dave")
    assert "Level 2: Frost Lance" in await game(f"{LANCE}\n/spells list caster:Dave")


@pytest.mark.parametrize("line", ["/cast fireball", "/cast fireball free", "/odds fireball", "/spells learn spell:web"])
async def test_a_ban_holds_until_it_is_lifted(game, line):
    await game("/dm spell name:fireball banned:true\n/dm spell name:web banned:true")
    assert "is banned in this campaign" in await game(line, who="dave")
    await game("as dm\n/dm spell name:fireball banned:false\n/dm spell name:web banned:false")
    assert "banned" not in await game(line, who="dave")


async def test_classes_decide_whose_list_it_is_on(game):
    await game("/caster create name:Cor level:5 system:stamina class:cleric int:10 wis:15")
    await game("/dm spell name:Dawn Chorus level:1 classes:cleric/druid\n/dm spell name:Open Secret level:1")
    answer = await game("/spells list caster:Cor")
    assert "Dawn Chorus" in answer
    assert "Open Secret" not in answer
    assert "is a cleric spell" in await game("/spells add spells:dawn chorus caster:Dave")
    assert "Spells added" in await game("/spells add spells:open secret caster:Cor")


async def test_a_level_opens_a_priest_spell_to_wizards(game):
    assert "is a priest spell" in await game("/spells add spells:bless caster:Dave")
    assert "Spells added: Bless" in await game("/dm spell name:bless level:2\n/spells add spells:bless caster:Dave")


@pytest.mark.parametrize("level", [0, 9])
async def test_a_bare_spell_works_in_every_system(game, level):
    await game("/campaign set option:spell-list value:adnd")  # Classic wizards never reach level 9 spells.
    await game(f"/dm spell name:Zap level:{level}")
    for system in SYSTEMS:
        await game(f"/caster create name:{system} level:20 system:{system} int:18 wis:18 con:12 spells:zap")
        if system == "reagents" and level:
            await game("/reagents gold change:+999999\n/reagents prepare spell:zap\n/wait")
        elif system == "slots":
            await game("/slots prepare spells:zap")
        assert f"{system} casts Zap" in await game("/cast zap +9mana" if system == "mana" and level else "/cast zap")
        assert f"{system} knows it" in await game("/spells info spell:zap")


async def test_a_spellpoint_spell_grows_with_points(game):
    await game("/dm spell name:Ember level:1 effect:{1+points}d4 scaling:Range {30+20*points} yards")
    await game("/caster create name:Morg level:5 system:spellpoints int:17 wis:14 spells:ember")
    answer = await game("/cast ember +2sp", dice=[1, 2, 3])
    assert "Damage 3d4: 1 + 2 + 3 = 6" in answer
    assert "Range 70 yards" in answer


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("name:Zap effect:1d6", "give a level to add it"),
        ("name:fireball", "Give what should change"),
        ("name:fireball remove:true", "has not added or changed"),
        ("name:fireball level:2 remove:true", "give it alone"),
        ("name:Zap level:10", "Write 0 to 9"),
        ("name:Zap +1 level:1", "signed number"),
        ("name:Zap#2 level:1", "“Zap#2” cannot be a name"),
        (f"name:{'z' * 61} level:1", "The limit is 60"),
        ("name:Zap level:1 alias:sleep", "means Sleep already"),
        ("name:Zap level:1 school:cookery", "is not a school"),
        ("name:Zap level:1 classes:monk", "is not a class"),
        ("name:Zap level:1 components:bat fur", "ingredients go in reagents"),
        ("name:Zap level:1 effect:lots", "not a sum of dice"),
        ("name:Zap level:1 effect:{level*11}d6", "The limit is 200 dice"),
        ("name:Zap level:1 effect:{level**9}d6", "not a formula"),
        ("name:Zap level:1 effect:{10/(level-5)}d6", "not a formula"),
        ("name:Zap level:1 scaling:Range {far}", "not a formula"),
        ("name:Zap level:1 effect:2-10", "No dice roll from 2 to 10"),
        ("name:Zap level:1 effect:8-2", "No dice roll from 8 to 2"),
        ("name:Zap level:1 range:{far} yards", "not a formula"),
        ("name:Zap level:1 cost:+2", "without a sign"),
        ("name:Zap level:1 effect:1;2;3;4;5", "at most 4 effects"),
    ],
)
async def test_a_bad_spell_is_refused(game, options, says):
    answer = await game(f"/dm spell {options}")
    assert answer.private
    assert says in answer
    assert "Homebrew" not in await game("/campaign show")


@pytest.mark.parametrize(
    ("effect", "level", "points", "expected"),
    [
        ("2d6+1", 9, 0, [("Damage", "2d6+1")]),
        ("1d6/level", 12, 0, [("Damage", "12d6")]),
        ("1d6 per caster level (maximum 10d6)", 12, 0, [("Damage", "10d6")]),
        ("2d6/level max 10d6", 12, 0, [("Damage", "10d6")]),
        ("2d6/level max 10", 12, 0, [("Damage", "20d6")]),
        ("1d8/2 levels", 5, 0, [("Damage", "2d8")]),
        ("1d8/2 levels", 1, 0, []),
        ("(1d4+1)/level", 3, 0, [("Damage", "3d4+3")]),
        ("Healing: 1d8+1/level max 5", 9, 0, [("Healing", "1d8+5")]),
        ("1d4+1d4/point", 1, 2, [("Damage", "3d4")]),
        ("Cold: {max(1,level/2)}d4; Shards: 1d6", 1, 0, [("Cold", "1d4"), ("Shards", "1d6")]),
    ],
)
def test_effect_notation(effect, level, points, expected):
    assert list(formulas.dice_of(effect, level, points)) == expected


@pytest.mark.parametrize(
    ("option", "says"),
    [
        ("classes:Mage, Priest, magic-user", "Classes: wizard, cleric"),
        ("effect:2d6 fire", "Effect: Fire: 2d6"),
        ("effect:1d6/level cold damage", "Effect: Cold damage: 1d6/level"),
        ("effect:1d8/2 levels", "Effect: 1d8/2 levels"),
        ("effect:1d6 fire per level", "Effect: Fire: 1d6 per level"),
        ("school:Conjuration (Healing) [Good]", "Schools: conjuration"),
        ("range:10 yds. + 10 yds./level\n/spells info spell:zap", "Range at level 1: 20 yards"),
        ("duration:2 rounds/level\n/spells info spell:zap", "Duration at level 1: 2 rounds"),
        ("duration:2 rounds/level", "Duration: 2 rounds/level"),
        ("duration:1½ hours", "Duration: 90 minutes"),
        ("duration:While the candle burns", "Duration: While the candle burns"),
        ("save:Neg.", "Save: negates"),
    ],
)
async def test_a_spell_is_read_as_rulebooks_write_it(table, option, says):
    assert says in await table(f"/campaign start\n/dm spell name:Zap level:1 {option}")


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("2-8", "2d4"),
        ("3-18", "3d6"),
        ("3-12", "3d4"),
        ("2-7", "1d6+1"),
        ("4 to 10", "2d4+2"),
        ("3-6", "1d4+2"),
        ("1-3", "1d3"),
        ("2-5/level", "(1d4+1)/level"),
        ("Cold: 2-12; 1-4 fire", "Cold: 2d6; Fire: 1d4"),
        ("1d6-1", "1d6-1"),
        ("2d10 - 12", "2d10 - 12"),
        ("1d6+2-1", "1d6+2-1"),
        ("{9-3}d6", "{9-3}d6"),
    ],
)
def test_a_range_is_the_dice_that_roll_it(written, dice):
    assert effects.read(written) == dice


def catalog(rows, system="weaving", caster_class="wizard"):
    return SYSTEMS[system].spec.catalog(caster_class, House(DEFAULTS, rows))


async def rows_of(table):
    store = table.bot.desk.service.store
    return (await store.draft(await store.campaign_in(table.channel_id("table")))).all(HOMEBREW)


async def test_a_price_and_a_description_are_set_and_cleared(game):
    await game("/dm spell name:sleep cost:4 text:Zzz area:20-ft. radius")
    spell = catalog(await rows_of(game)).get("sleep")
    assert (spell.cost, spell.text, spell.area) == (4, "Zzz", "20-foot radius")
    await game("/dm spell name:sleep cost:none text:none")
    spell = catalog(await rows_of(game)).get("sleep")
    assert (spell.cost, spell.text, spell.area) == (None, "", "20-foot radius")


def test_a_ban_and_a_level_carry_to_the_reverse_and_dice_do_not():
    rows = {"curelightwounds": Homebrew("Cure Light Wounds", level=2, banned=True, effect="Healing: 9d9")}
    cause = catalog(rows).get("Cause Light Wounds")
    assert (cause.level, cause.banned, cause.listed) == (2, True, "")
    assert "9d9" not in cause.effect


def test_players_do_not_see_what_was_added_for_an_npc():
    rows = {
        "doom2": Homebrew("Doom 2", unlisted_level=5, hidden=True),
        "acidsplash": Homebrew("Acid Splash", unlisted_level=1, hidden=True, banned=True),
    }
    assert catalog(rows).get("doom 2").level == 5
    seen = ForPlayers(rows)
    assert dict(seen) == {"acidsplash": Homebrew("Acid Splash", banned=True)}
    assert set(catalog(seen).keys) == set(catalog({}).keys)
    assert catalog(seen, "stamina").get("acid splash").banned


def test_a_lookup_works_out_one_spell(monkeypatch):
    rows, made, spell = {f"s{n}": Homebrew(f"S{n}", level=1) for n in range(2_000)}, [], homebrew.Spell
    monkeypatch.setattr(homebrew, "Spell", lambda *given, **more: made.append(given[0]) or spell(*given, **more))
    assert catalog(rows).get("s7").name == "S7"
    assert catalog(rows).get("no such spell") is None
    assert made == ["S7"]


ODD = st.text("ΐßŉǆİıſaA1d6 -:½\u0301\u200d\ufdfa{}", max_size=62)


@given(ODD, st.sampled_from(["effect", "aliases", "range", "duration", "text", "reagents", "cantrip"]), ODD)
@example("ΐa", "text", "a")
@example("ß" + "a" * 59, "text", "a")
@example("a", "effect", "1+" * 146 + "1d6 fire")
@settings(max_examples=300, derandomize=True, deadline=None)
def test_what_is_stored_is_tidy_and_within_the_limits(name, field, cell):
    try:
        brew = Homebrew(fields.spell_name(name), **{field: fields.read_field(field, cell)})
    except Refusal:
        return
    assert len(brew.name) <= 60
    assert len(brew.effect or "") <= 300
    assert text.clean(brew.name) == brew.name
    assert text.key(brew.name) == text.key(text.clean(name))
    validation.row("spell", text.key(brew.name), brew)


def test_a_search_finds_what_the_whole_list_holds_without_working_it_all_out():
    base = Catalog(editions.class_list("adnd", "cleric"))
    rows = {f"zap{n}": Homebrew(f"Zap {n}", level=n % 10) for n in range(50)} | {
        "hymn": Homebrew("Hymn", level=2, classes=("cleric",)),
        "hex": Homebrew("Hex", (Details(level=3, classes=("druid",)),)),
        "mote": Homebrew("Mote", unlisted_level=4),
        "bless": Homebrew("Bless", level=7),
        "nowhere": Homebrew("Nowhere", banned=True),
    }
    lazy, whole = Brewed(base, rows, "cleric", 1), Brewed(base, rows, "cleric", 1)
    assert [spell.name for spell in lazy.finder.matching("hym")] == ["Hymn"]
    assert not lazy.brewer.whole
    assert list(lazy.finder.matching("")) == whole.ordered
    assert lazy.of_classes == [spell for spell in whole.ordered if not spell.loose]


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        *((f"2d4{words}", "Damage each round") for words in (" damage each round", "/round", " acid per round")),
        *((typed, "Temporary hit points") for typed in ("2d4 temporary hit points", "2d4 temp hp", "THP: 2d4")),
        ("Fire damage per round: 2d4", "Damage each round"),
        ("Healing per round: 2d4", "Healing per round"),
        ("2d4 shared damage", "Shared damage"),
        ("Images (at most 8): 2d4", "Images (at most 8)"),
    ],
)
def test_an_effect_gets_the_label_that_the_bot_acts_on(typed, label):
    assert formulas.dice_of(fields.read_field("effect", typed), 5) == ((label, "2d4"),)
