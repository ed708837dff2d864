"""A refusal says what is true now, and carries the button that mends it."""

from tests.improv import newest

ASH = "as ash\n/caster create name:Ash system:reagents level:5 int:14 gold:550 spells:sleep"


async def test_a_first_dose_takes_three_buttons(game):
    assert (await game(f"{ASH}\n/cast sleep on the guards")).buttons[0] == "Prepare a dose"
    waiting = await game("press Prepare a dose")
    assert "has 10 minutes to go" in waiting and "/reagents prepare" not in waiting
    assert waiting.buttons.count("Pass the time") == 1
    assert "/cast Sleep on the guards" in await game("press Pass the time")
    assert "Target: the guards" in (await game("press Cast")).public


async def test_nobody_who_is_resting_is_told_to_rest(game):
    await game("/caster edit points:1")
    assert (await game("/cast fireball")).buttons == ["Rest for 8 hours"]
    await game("press Rest for")
    refusal = await game("/cast fireball")
    assert refusal.buttons == ["Pass the time"] and "/rest" not in refusal
    assert "40/46" in (await game("press Pass the time\npress Cast", dice=[14])).public


async def test_no_fix_is_offered_that_would_not_help(game):
    assert (await game(f"{ASH}\n/reagents gold =0\n/cast sleep")).buttons == []
    assert (await game("as dm\n/dm modifier add value:+90sp label:curse\nas dave\n/cast web")).buttons == []


async def test_an_unknown_spell_is_learned_and_then_offered(game):
    assert (await game("/cast knock")).buttons == ["Learn"]
    learned = await game("press Learn", dice=[1])
    assert "learns Knock" in learned.public and "Cast" in learned.buttons


async def test_a_cast_that_cannot_work_is_offered_a_binding(game):
    await game("as zed\n/caster create name:Zed system:mana level:3 int:12 spells:fireball")
    assert (await game("/cast fireball")).buttons == ["Confirm", "Cancel", "Bind"]
    assert "1 binding" in (await game("press Bind\npress Pass the time\npress Cast")).public


async def test_a_spell_that_is_not_prepared_is_prepared_or_swapped_in(game):
    await game("as odo\n/caster create name:Odo class:cleric level:1 wis:9")
    await game("/cast bless")
    assert "Odo casts Bless" in (await game("press Prepare it\npress Cast")).public
    await game("/cast command")
    await game("press Prepare\npick Take out Bless\npick Command")
    assert "Rest for 8 hours" in (await game("press Prepare")).buttons
    await game("press Rest for")
    assert "Odo casts Command" in (await game("press Pass the time\npress Cast")).public


async def test_a_second_rest_offers_to_finish_the_first(game):
    assert (await game("/rest 8h\n/rest 2h")).buttons == ["Pass the time", "Wake"]
    assert "Finished 8 hours" in (await game("press Pass the time")).public


async def test_missing_scores_are_asked_for_in_a_form(game):
    await game("/caster create name:Mira level:5 int:17 hp:14 spells:web, sleep", who="mira")
    assert (await game("press Fill in")).form == ["wis"]
    assert "from 1 to 50" in await game("fill wis:xx")
    made = await game("press Fill in\nfill wis:12")
    assert "16/16" in made.public and "Web · 4 SP" in made.choices


async def test_somebody_new_makes_a_character_from_status(game):
    await game("/status", who="pip")
    await game("press Make a character\nfill name:Pip class:wizard level:1 hp:4 spells:sleep")
    assert "Sleep · 2 SP" in (await game("press Fill in\nfill int:16 wis:11")).choices
    await game("as dm\n/campaign set option:sheets value:dm")
    assert (await game("/status", who="kim")).buttons == []


async def test_an_undo_offers_redo_once(game):
    assert (undone := await game("/hp -4\n/undo")).buttons == ["Redo"]
    assert "not yours" in await game("press Redo", who="gar")
    assert "26/30" in (await game("press Redo", who="dave")).public
    assert (await game.press_id(undone.custom_ids[0])).refused


async def test_a_preview_can_be_cancelled(game, tmp_path):
    (file := tmp_path / "spells.csv").write_text("name,level\nZap,1\n")
    before, preview = newest(game), await game(f"/dm import file:{file}", who="dm")
    assert (cancelled := await game("press Cancel")).buttons == [] and "Nothing was changed" in cancelled
    assert (await game.press_id(preview.custom_ids[0])).refused
    for line in "/campaign delete", "/forget-me":
        await game(line)
        assert "Nothing was changed" in await game("press Cancel")
    assert newest(game) == before


async def test_help_suggests_only_what_would_work(game):
    assert "/cast sleep" in await game("/help")
    assert "/cast" not in (page := await game(f"{ASH}\n/help")) and "/reagents prepare spell:sleep" in page
    assert not page.messages[0].embeds and "For the DM" not in (await game("press All topics")).buttons
    await game("as dm\n/campaign set option:sheets value:dm\n/campaign set option:timers value:dm")
    assert "/caster create" not in await game("/help", who="kim") and "/wait" not in await game("/help topic:time")


async def test_a_newcomer_s_first_refusal_offers_a_character(game):
    assert (await game("/cast sleep", who="pip")).buttons == ["Make a character"]
    await game("as dm\n/campaign set option:sheets value:dm")
    refusal = await game("/rest", who="pip")
    assert "ask a DM" in refusal and "/caster create" not in refusal and not refusal.buttons


async def test_a_refusal_names_no_command_that_would_be_refused(game):
    poor = await game(f"{ASH}\n/reagents gold =0\n/cast sleep")
    assert "gp" in poor and "/reagents prepare" not in poor
    await game("/caster create name:Sal system:slots level:1 int:14 spells:sleep, light", who="sal")
    assert "spells:-Sleep, +Light" in await game("/slots prepare spells:sleep\n/cast light")
    assert "The list is full" in await game("press Prepare")


async def test_no_press_names_a_secret_cast_s_spell_in_public(game):
    assert "Everyone will see" in await game(f"{ASH}\n/cast sleep, secret")
    assert not (await game("press Prepare")).posted


async def test_no_rest_is_offered_for_a_binding_that_the_pool_could_never_pay(game):
    await game("/caster create name:Ike system:mana level:3 int:14 spells:web, fireball", who="ike")
    refusal = await game("/mana bind spells:web\n/wait\n/mana bind spells:fireball")
    assert "/mana release" in refusal and not refusal.buttons


async def test_an_old_panel_passes_no_later_timer(game):
    old = await game("/rest time:10m\n/status")
    await game("/wait\n/rest time:7 days")
    assert not (await game.press_id(old.custom_ids[old.buttons.index("Pass the time")])).posted


async def test_a_number_in_the_reason_box_is_no_part_of_the_amount(game):
    assert "24/30" in (await game("/status\npress Hit points\nfill amount:-6 reason:+1 sword")).public
    assert "20/30" in (await game("/status\npress Hit points\nfill amount:-4 reason:d6 arrow")).public


async def test_again_stands_alone(game):
    assert "/odds again" in await game("/cast web\n/cast again on the ogre")


async def test_domains_are_chosen_by_tapping(game):
    await game("as dm\n/campaign set option:spell-list value:srd35")
    await game("/caster create name:Odo system:slots class:cleric level:5 wis:16", who="odo")
    assert (await game("/status\npress Rest\npick Choose two domains\npick Fire")).buttons == ["Back"]
    assert "Burning Hands or Endure Elements" in await game("pick Sun")
    assert "Domains: Fire and Sun" in (await game("press Choose")).public
    assert "Choose two domains" not in (await game("/status\npress Rest")).choices
