"""What can be tapped: buttons that turn pages or settle, commands' mentions, and a post's menu."""

import pytest
from discord import app_commands

from bot.play.server import buttons
from bot.rules.actions import buttons as actions
from bot.rules.views.cards import note
from bot.ui import lengths
from tests.dm.seen import edits, posts, refused


def on_screen(game):
    """This person's view of the channel as Discord has it, newest first."""
    return list(game.raw._server.history(game.raw._person, game.raw._channel))


def labels(post):
    return [button["label"] for button in buttons(post)]


async def test_a_page_turns_in_place(game):
    await game("\n".join(["/roll d6"] * 8 + ["/log"]))
    before = len(on_screen(game))
    turned = await game("press Older")
    assert [message.edit for message in turned.messages] == [True] and "The Barrow begins" in turned
    assert len(on_screen(game)) == before


async def test_a_page_never_turns_on_a_public_post(game):
    turned = await game.press_id("sw:1:log:3:0")
    assert turned.private and not edits(turned).messages


async def test_a_public_button_goes_only_once_nobody_needs_it(game):
    await game("/rest 8h", who="dave")
    rest = on_screen(game)[0]
    assert refused(await game("press Pass", who="mira"), "not your character")
    assert labels(rest) == ["Pass the time"]
    assert "passes the time" in posts(await game("press Pass", who="dave"))
    assert labels(rest) == []


async def test_a_button_that_a_command_settled_goes_at_its_owners_next_press(game):
    await game("/rest 8h\n/wait", who="dave")
    rest = on_screen(game)[1]
    await game("press Pass", who="mira")
    assert labels(rest)
    assert refused(await game("press Pass", who="dave"), "timer has ended") and not labels(rest)


async def test_a_button_stays_while_its_press_is_refused(game):
    await game("/campaign set option:timers value:dm\nas dave\n/rest 8h")
    rest = on_screen(game)[0]
    assert refused(await game("press Pass"), "Only a DM") and labels(rest)


async def test_every_choice_goes_with_the_one_that_is_taken(game):
    await game("/cast sleep at the monk silent", who="dave")
    question = on_screen(game)[0]
    assert len(labels(question)) > 1
    assert (await game("press Modifier")).posted and labels(question) == []


async def test_the_inbox_refreshes_in_place(game):
    await game("/cast Dave: fireball with ash\n/cast Mira: sleep with sand\n/dm inbox")
    inbox = on_screen(game)[0]
    ruled = await game("press +1 · #5")
    assert "The DM amends #5" in posts(ruled)
    assert {label.split("#")[1] for label in labels(inbox)} == {"6"} and "Fireball" not in str(inbox.embeds)
    assert "Nothing is open" in edits(await game("press +1 · #6"))


async def test_in_the_dm_channel_only_the_settled_question_loses_its_buttons(game):
    await game(
        "/campaign set option:dm-channel value:#dm-notes\n/cast Dave: fireball with ash, minor blue\nin dm-notes"
    )
    copy = on_screen(game)[0]
    first, last = labels(copy)[0], labels(copy)[-1]
    await game(f"press {first}")
    assert {label.split("#")[1] for label in labels(copy)} == {last.split("#")[1]} != {first.split("#")[1]}


@pytest.mark.parametrize(("manner", "left"), [("goes", []), ("stays", ["Button"])])
async def test_a_new_button_needs_only_to_declare_its_manner(game, monkeypatch, manner, left):
    monkeypatch.setitem(actions.ACTIONS, "peek", actions.Behaviour(lambda session: note("Seen."), manner))
    await game.press_id("sw:1:peek")
    assert labels(on_screen(game)[1]) == left


async def test_a_long_press_undoes_with_the_commands_rights(game):
    await game("as dave\n/hp -3\nas morg\n/hp -1")
    assert refused(await game("menu Undo #5", who="morg"), "not yours to undo")
    assert "Undone #5" in posts(await game("menu undo #5", who="dave"))
    assert "/undo entry:5" in await game("/log entry:7")
    assert "Brought back #5" in posts(await game("menu Undo", who="dm"))


async def test_a_long_press_amends_by_a_form(game):
    await game("/cast fireball", who="dave", dice=[3])
    assert refused(await game("menu Amend value:+9", who="dave"), "Only a DM")
    amended = await game("menu Amend value:+2 label:tail wind", who="dm")
    assert (posts(amended).outcome, edits(amended).outcome) == ("Normal", "Normal")  # 3 + 1 + 2
    assert "/dm amend entry:5 value:+2 label:tail wind" in await game("/log entry:6")
    assert "Dave casts Sleep" in posts(await game("menu Amend #5 spell:sleep", who="dm"))
    assert refused(await game("menu Amend #2 value:+1", who="dm"), "not a cast")


async def test_a_form_outlives_a_restart_but_not_its_senders_rights(game):
    await game("/cast Dave: fireball\n/campaign dm user:kim")
    server, kim = game.raw._server, game.person_id("kim")
    await server.long_press(kim, on_screen(game)[1], "Amend")
    form = server.forms[kim]
    await game.restart()
    assert await server.submit(kim, form, {"value": "+1"})
    assert "Amended by #7" in await game("/campaign dm user:kim remove:true\n/log entry:5")
    assert await server.submit(kim, form, {"value": "+5"})
    assert "no entry #9" in await game("/log entry:9")


async def test_a_long_press_reaches_no_other_post_or_campaign(game):
    await game("/party share:true")
    assert refused(await game("menu Undo", who="dm"), "not an entry's own post")
    await game("/campaign link channel:inn\nin inn\n/campaign unlink channel:table\nin table\n/campaign start")
    assert refused(await game("menu Undo #2", who="dm"), "no longer in this channel")


async def test_every_text_option_has_a_length_that_cuts_off_no_list(game):
    most = {
        f"{name} {option['name']}": option.get("max_length")
        for name, command in game.raw.commands.items()
        for option in command.get("options", [])
        if option["type"] == 3 and not option.get("choices")
    }
    assert all(300 <= length <= 6000 for length in most.values()) and most["cast spell"] < 6000
    lists = "caster create spells", "spells add spells", "spells forget spell", "dm rest except", "dm heal caster"
    assert {most[option] for option in lists} == {6000}


def test_an_option_that_declares_its_length_keeps_it():
    @app_commands.command()
    async def scry(interaction, whom: app_commands.Range[str, 1, 40], why: str): ...

    lengths.limit_text([scry])
    assert [option.max_value for option in scry.parameters] == [40, 1000]


async def test_a_roll_that_asks_is_made_by_its_button(game):
    assert "rolls in secret" in (await game("/roll 1d6 secret doors\npress Secret roll", who="dave")).public
