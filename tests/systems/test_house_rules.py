"""A DM's own numbers, played in each system."""

import pytest

from tests.systems.steps import dm, play, refused, start

WIZARD = "name:Dave level:5 int:16 wis:12 hp:20 spells:sleep, web, fireball"


def rule(option, value):
    return f"/campaign set option:{option} value:{value}"


@pytest.mark.parametrize("system", ["weaving", "spellpoints", "stamina", "mana"])
async def test_a_pool_is_replaced_whole_and_spent_points_stay_spent(table, system):
    await start(table, system, WIZARD)
    await dm(table, "/dm adjust by:-4")
    changed = await dm(table, rule(f"{system}.pool", "3*level + int"))
    assert "With INT 14" in changed and "Levels 1-5: 17 · 20 · 23 · 26 · 29" in changed
    assert "Dave" in changed and "27/31" in changed
    assert "0/2" in await dm(table, rule(f"{system}.pool", "1\t2"))
    assert "36/40" in await dm(table, rule(f"{system}.pool", "40"))
    await dm(table, "/undo")
    assert "0/2" in await table("/status")
    assert "Back to" in await dm(table, rule(f"{system}.pool", "default"))


@pytest.mark.parametrize("system", ["weaving", "spellpoints", "stamina"])
async def test_costs_reach_the_cast_the_odds_and_autocomplete(table, system):
    await start(table, system, WIZARD, "pool 30", "cost 1, 7")
    assert "Cost 7" in await table("/odds fireball")
    assert any("7 SP" in label for label, _ in await table.complete("/cast spell:fireb"))
    assert "23/30" in await play(table, "/cast fireball")
    await dm(table, "/dm spell name:Sleep cost:4")
    assert "19/30" in await play(table, "/cast sleep")
    assert "1, 7 points by spell level" in await table("/help")
    assert "30 points" in await table("/help compare")


async def test_level_0_keeps_the_articles_cost(table):
    await start(table, "stamina", "name:Ben level:1 int:16 wis:10 spells:light", "pool 9", "cost 5")
    assert "8/9" in await play(table, "/cast light")


async def test_opposition_doubles_the_campaigns_cost(table):
    await start(table, "spellpoints", f"school:illusion {WIZARD}", "semi-opposition on", "cost 1, 3, 5")
    assert "Cost 10 opposition" in await table("/odds fireball")


async def test_mana_binds_at_the_campaigns_cost_and_refills_in_its_hours(table):
    await start(table, "mana", WIZARD, "pool 20", "cost 2*level", "rest 1.5")
    assert "Cost 6 mana" in await play(table, "/mana bind spells:fireball")
    await play(table, "/wait")
    await dm(table, rule("mana.cost", "default"))
    assert "14/20" in await play(table, "/cast fireball")
    assert "14/20" in await play(table, "/rest time:1h29", "/wait")
    assert "20/20" in await play(table, "/rest time:1h30 kind:rest", "/wait")


@pytest.mark.parametrize(
    ("typed", "gold"), [("50%", 100), ("50", 100), ("10, 800, 1,500", 1500), ("30 gp", 30), ("25*level*level", 225)]
)
async def test_prices(table, typed, gold):
    await start(table, "reagents", f"gold:5000 {WIZARD}", f"price {typed}")
    assert f"Cost {gold:,} gp" in await play(table, "/reagents prepare spell:fireball")


@pytest.mark.parametrize("system", ["stamina", "spellpoints"])
async def test_a_slow_night_leaves_a_secret_casters_pool_hidden(table, system):
    await start(table, system, WIZARD, "pool 30", "cost 9", "rate level - 4")
    await table("/cast fireball secret")
    await dm(table, "/dm rest time:8h")
    assert "29/30" in await table("/status")
    assert "/30" not in (await table("/party", who="eve")).text
    await dm(table, rule(f"{system}.rate", "4"), "/dm rest time:8h")
    assert "30/30" in await table("/party", who="eve")


async def test_a_weavers_hours(table):
    await start(table, "weaving", WIZARD, "sleep 1, 2, 3, 4", "study 30min 1h", "meditation on")
    for line, points in ("2h", 8), ("4h", 16), ("30min kind:study", 4), ("1h kind:meditate", 16):
        await play(table, "/caster edit points:0", "/cast sleep free")
        assert f"{points}/16" in await play(table, f"/rest time:{line}", "/wait")
    await dm(table, "/dm time by:2d awake:true", "/dm rest time:4h")
    assert "without sleep" not in await table("/status")


async def test_an_old_cast_keeps_its_bands(table):
    await start(table, "weaving", WIZARD)
    assert (await table("/cast sleep", dice=[6])).outcome == "Normal"
    assert "Partial: 4 to 9" in await dm(table, rule("weaving.bands", "0 4 10 20 24"))
    assert (await table("/cast sleep", dice=[6])).outcome == "Partial"
    assert "6 to 21 is Normal" in await table("/log entry:3")
    assert "Normal: 6 to 21" in await dm(table, rule("weaving.bands", "default"))


async def test_weaving_reads_the_campaigns_slot_table(table, tmp_path):
    (tmp_path / "slots.csv").write_text("level,1,2,3\n" + "".join(f"{n},9,,{'1' * (n > 5)}\n" for n in range(1, 21)))
    await start(table, "weaving", WIZARD)
    await dm(table, f"/dm import file:{tmp_path / 'slots.csv'} what:weaving slots confirm:true")
    assert "8/9" in await play(table, "/cast sleep")
    assert refused(await table("/cast fireball"), "open at level 6")
    assert refused(await table("/cast web"), "no level 2 spells")


async def test_healing_comes_with_each_day_of_ordinary_life(table):
    await start(table, "weaving", WIZARD)
    await play(table, "/hp change:-18")
    await dm(table, "/dm time by:2d", rule("healing", "level"), "/dm time by:1d awake:true", "/dm rest time:8h")
    assert "2/20 HP" in await table("/status")
    await dm(table, "/dm time by:3d")
    assert "17/20 HP" in await table("/status")


async def test_a_score_that_a_sheet_lacks_is_named_and_breaks_nothing(table):
    await start(table, "weaving", WIZARD)
    changed = await dm(table, rule("weaving.pool", "level + con"))
    assert "5/5" in changed and "counts CON as 0" in changed
    assert refused(await table("/caster create name:Eve level:1 int:9 wis:9"), "needs CON")
    await dm(table, rule("healing", "str"), "/dm time by:2d")
    assert "counts CON and STR as 0" in await table("/party")
    [export] = (await table("/campaign export", who="dm")).files
    await table(f"in second\n/campaign restore file:{export}")
    assert "weaving.pool: level + con" in await table("/campaign show")
    assert "15/15" in await play(table, "/caster edit caster:Dave con:10")


async def test_nonsense_is_refused(table):
    await play(table, "/campaign start")
    for option, value, why in [
        ("stamina.pool", "level/0", "not a list or a formula"),
        ("stamina.pool", "level*level*level*level", "limit"),
        ("stamina.cost", "1, -3", "not a list or a formula"),
        ("stamina.cost", "int", "means nothing here"),
        ("stamina.cost", "1 1 3 6 10 15 21 28 36 45", "Leave out level 0"),
        ("weaving.bands", "0, 6, 3, 22, 25", "above the one before"),
        ("weaving.bands", "0, 3, 6", "5 whole numbers"),
        ("weaving.sleep", "8, 7", "shortest rest first"),
        ("weaving.study", "90, 120", "over 24 hours"),
        ("mana.rest", "4, 8", "one length"),
        ("cost", "3", "weaving.cost"),
    ]:
        assert refused(await table(rule(option, value)), why), (option, value)


async def test_show_and_autocomplete_put_this_table_first(table):
    await start(table, "mana", WIZARD, "rest 6")
    shown = await table("/campaign show")
    assert "Magic: Mana" in shown and "mana.rest: 6h" in shown and "mana.pool" not in shown
    offered = [value for _, value in await table.complete("/campaign set option:", who="dm")]
    assert offered[:3] == ["mana.pool", "mana.cost", "mana.rest"] and "healing" in offered


async def test_a_modifier_for_one_spell_level_or_one_unit(table):
    await start(table, "stamina", WIZARD, "pool 50")
    await dm(table, "/caster create name:Ash system:reagents level:5 int:12 gold:900 spells:sleep")
    assert "gp for a dose" in await dm(table, "/dm modifier add value:+2 label:thin air to:cost only:3rd level")
    assert "only costs in gp" in await dm(table, "/dm modifier add value:+4gp label:tax")
    await dm(table, "/dm modifier add value:+1 points label:drain to:cost")
    assert "41/50" in await play(table, "/cast fireball")
    assert "39/50" in await play(table, "/cast sleep")
    assert "Cost 54 gp" in await dm(table, "/reagents prepare spell:sleep caster:Ash")
    await table("as dm")
    assert refused(await table("/dm modifier add value:+50% label:x to:cost"), "cannot count in")
    bad = await table("/dm modifier add value:+1 label:x only:wombats")
    assert refused(bad, "level 3") and "/spells add" not in bad


async def test_adjusting_a_slots_maximum_with_a_reason(table):
    await start(table, "weaving", WIZARD)
    assert refused(await table("/dm adjust by:+1 what:slot 3", who="dm"), "changes nothing", "maximum of slot 3")
    assert refused(await table("/dm adjust by:+1"), "changes nothing", "what:maximum")
    raised = await dm(table, "/dm adjust by:+1 what:max slot 3 reason:ring of wizardry")
    assert "ring of wizardry" in raised and "2/2" in raised
    assert "0/2" in await play(table, "/cast fireball", "/cast fireball")
    assert "2/2" in await play(table, "/rest time:8h", "/wait")


async def test_a_fighter_heals_by_their_own_level(table):
    await start(table, "weaving", "name:Grunt class:fighter level:4 hp:40")
    await play(table, "/hp change:-30")
    assert "18/40 HP" in await dm(table, rule("healing", "level"), "/dm time by:2d")


async def test_a_unit_reaches_only_the_class_that_pays_in_it(table):
    await start(table, "stamina", f"class:sorcerer cha:16 {WIZARD}", "pool 50")
    await play(table, "/caster multiclass class:wizard system:reagents level:1")
    await dm(table, "/dm modifier add value:+4gp label:tax")
    assert "47/50" in await play(table, "/cast web")


async def test_rest_in_a_smaller_pool_is_paid_once(table):
    pool = "/campaign set option:stamina.pool value:{}".format
    await table(f"/campaign start system:stamina\n{pool(50)}\n/caster create name:Vi level:5 int:16 wis:16 points:10")
    assert "8/20" in await table(f"{pool(20)}\n/dm rest time:8h")
    assert "18/50" in await table(pool(50))
    assert "50/50" in await table(f"{pool(20)}\n/dm time by:9d\n{pool(50)}")


async def test_a_cost_below_nothing_or_in_gold_is_refused(table):
    await table("/campaign start")
    assert "below 0 at spell level 1" in await table("/campaign set option:weaving.cost value:level-3")
    assert "For gold alone" in await table("/dm spell name:Fireball cost:150gp")


async def test_rounds_in_a_setting_are_the_campaigns(table):
    await table("/campaign start\n/campaign set option:round value:6 seconds")
    assert "→ 3 minutes" in await table("/campaign set option:reagents.shelf-life value:30 rounds")
