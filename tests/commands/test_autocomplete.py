import random

import pytest

from tests.improv import PARTY, moves, seat_party


async def values(table, line, who=None):
    return [value for _, value in await table.complete(line, who=who)]


async def test_it_offers_what_the_caster_can_cast_with_its_cost(party):
    labels = [label for label, _ in await party.complete("/cast ")]
    assert "Fireball ⟨6 SP⟩" in labels and "Sleep ⟨2 SP⟩" in labels
    await party("/cast fireball")
    assert await values(party, "/cast ") == ["Magic Missile", "Sleep", "Invisibility", "Web"]


@pytest.mark.parametrize(
    ("who", "typed", "label"),
    [
        ("morg", "fire", "Fireball ⟨6 SP⟩"),
        ("cor", "cure mod", "Cure Moderate Wounds ⟨3 SP⟩"),
        ("zed", "slee", "Sleep ⟨0 mana, 2d6⟩"),
        ("ash", "spar", "Spark ⟨cantrip⟩"),
        ("dave", "mm", "Magic Missile ⟨2 SP⟩"),
        ("dave", "light bo", "Lightning Bolt ⟨6 SP⟩"),
        ("dave", "Zed's fireb", "Fireball ⟨6 SP⟩"),
        ("cor", "clw", "Cure Light Wounds ⟨1 SP⟩"),
        ("dave", "missile", "Magic Missile ⟨2 SP⟩"),
    ],
)
async def test_each_system_hints_its_cost(party, who, typed, label):
    assert (await party.complete(f"/cast {typed}", who=who))[0][0] == label


async def test_a_repeat_shows_its_higher_cost(party):
    await party("/cast fireball", who="morg")
    assert await party.complete("/cast fireb") == [("Fireball ⟨9 SP⟩", "Fireball")]


async def test_after_the_spell_come_the_modifiers_that_fit(party):
    offered = await values(party, "/cast fireball")
    assert {"Fireball +1sp", "Fireball silent", "Fireball rush 1", "Fireball secret"} <= set(offered)
    assert not any("lvl" in value or "slot" in value or "confirm" in value for value in offered)
    assert "Sleep rush 1" not in await values(party, "/cast sleep")  # It takes one phase.


async def test_it_keeps_what_was_typed(party):
    assert await values(party, "/cast fireball +2sp si") == ["fireball +2sp silent"]
    assert (await party.complete("/cast fireball +3"))[0][0].startswith("fireball +3sp ⟨9 SP")
    assert "Dave: fireball at the ogre, still" in await values(party, "/cast Dave: fireball at the ogre")
    assert (await values(party, "/spells add knock, has"))[0] == "knock, Haste"


async def test_modifiers_follow_a_short_name_and_a_numbered_target(party):
    assert "mm at goblin #2, silent" in await values(party, "/cast mm at goblin #2")
    assert await values(party, "/cast mm at goblin # hah") == ["mm at goblin # hah"]


async def test_lists_complete_by_the_same_rules(party):
    assert await values(party, "/spells add spells:knock, dim door") == ["knock, Dimension Door"]
    assert await values(party, "/spells forget spell:mm") == ["Magic Missile"]


async def test_out_of_slots_it_offers_a_higher_one(party):
    await party("/dm adjust by:-4 what:slot 1 caster:Dave", who="dm")
    assert await values(party, "/cast sle", who="dave") == ["Sleep slot 2"]


async def test_a_dm_is_offered_whom_to_cast_for_and_a_player_only_their_own(party):
    assert await values(party, "/cast mo", who="dm") == ["Morg:"]
    assert await values(party, "/cast Morg: slee") == ["Morg: Sleep"]
    assert await values(party, "/cast Morg: slee", who="dave") == []


async def test_typing_after_a_chosen_label_still_counts(party):
    assert "8/16" in await party("/cast Fireball ⟨6 SP⟩ +2sp")


async def test_every_option_is_offered_with_its_meaning_and_present_value(party):
    await party("/campaign set timers value:dm", who="dm")
    labels = {value: label for label, value in await party.complete("/campaign set option:")}
    assert {"weaving.pool", "weaving.meditation", "reagents.shelf-life"} <= set(labels)
    labels = {value: label for label, value in await party.complete("/campaign set option:timers")}
    assert "now dm; who passes" in labels["timers"]
    assert "dm → real" in await party(f"/campaign set option:{labels['timers']} value:real")


@pytest.mark.parametrize("seed", range(2))
async def test_a_choice_and_its_label_plan_the_same_cast(table, seed):
    rng, checked = random.Random(seed), 0
    await seat_party(table)
    for who, line in moves(seed, 60):
        await table(line, who=who)
    for name in PARTY:
        for typed in "", "sleep", "fireball at the orc", "web +", "magic missile " + "a" * 70:
            choices = await table.complete(f"/odds {typed}", who=name)
            for label, value in rng.sample(choices, min(5, len(choices))):
                by_value = await table(f"/odds {value}")
                assert "Odds" in by_value, (value, by_value)
                assert (await table(f"/odds {label}")).text == by_value.text
                checked += 1
    assert checked > 40


async def test_every_completer_copes_with_anything(party):
    asked = 0
    for name, command in party.raw.commands.items():
        for option in command.get("options", []):
            if option.get("autocomplete"):
                for typed in "", "s", "x" * 5000, "🔥 +9999999999999 : , #":
                    await party.complete(f"/{name} {option['name']}:{typed}", who="dm")
                    await party.complete(f"/{name} {option['name']}:{typed}", who="dave")
                    asked += 1
    assert asked > 200
    assert await values(party, "/status caster:d") == ["Dave", "Zed"]


async def test_a_systems_commands_offer_only_spells_that_fit(party):
    await party("/mana bind sleep\n/wait", who="zed")
    assert await values(party, "/mana release ") == ["Sleep"]
    assert "Sleep" not in await values(party, "/mana bind ")
    assert await values(party, "/reagents prepare s", who="ash") == ["Sleep", "Magic Missile"]
    await party("/weaving unmemorize web", who="dave")
    assert await values(party, "/weaving memorize ") == ["Web"]
