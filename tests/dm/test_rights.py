"""Every DM command and button refuses a player, and nothing from one campaign works in another."""

import sqlite3
from contextlib import closing

import pytest

from bot.rules.actions import buttons
from tests.dm.seen import refused
from tests.walking import forms

NOT_DM = "Only a DM of this campaign"
OPEN_TO_PLAYERS = {"campaign show"}
NEED_A_FREE_CHANNEL = {"campaign start", "campaign restore", "campaign recover"}
OWN_BUTTONS = {
    **dict.fromkeys(("offer", "cancel"), "not yours"),
    **dict.fromkeys(("wait", "do"), "not your character"),
    **{"apply": "a character of yours", "applyto": "player or a DM", "use": "count has changed", "redo": "not yours"},
}
OPEN_BUTTONS = {"log", "help", "mine"}


def stored(game):
    with closing(sqlite3.connect(game.database)) as database:
        return [database.execute(f"SELECT * FROM {name}").fetchall() for name in ("campaigns", "rows", "entries")]


@pytest.fixture
async def live(game):
    """A working button of every kind in #table, by action. The campaign in #keep has eve as a DM."""
    await game("in keep\n/campaign start name:The Keep dm:eve\nas kim\n/caster create name:Kim level:1 int:9 wis:9")
    lines = [
        "as dave\nin table\n/cast fireball with ash\n/hp -3\n/rest 8h",
        "as kim\nin keep\n/caster move channel:table",
        "as dm\nin table\n/dm inbox",
        "/undo entry:5",
        "/hp -1 caster:Mira\n/dm rest time:8h caster:Mira",
        "/roll d6\n/log",
        "/cast Mira: fireball with silent",
        "/campaign delete",
        "/help",
        "/roll d6\n/undo",
        "/dm round",
        "dice 3\n/cast Mira: fireball",
        "dice 1\n/cast Mira: fireball mod -9",
        "/hp =0 caster:Mira\n/cast Mira: sleep",
        "/hp =30 caster:Mira",
        "dice 15\n/cast Mira: magic missile at Dave",
        "\n".join(f"/cast Mira: sleep with {thing}" for thing in ("salt", "iron", "tin", "wax")) + "\n/dm inbox",
    ]
    found = {custom_id.split(":")[2]: custom_id for line in lines for custom_id in (await game(line)).custom_ids}
    await game("/dm rest time:8h caster:Mira\n/ongoing add name:Ward count:3 on:Dave")
    for custom_id in (await game("/status caster:Dave")).custom_ids:  # The panel's own stand in for two more.
        found["do"], action = custom_id, custom_id.rpartition("`")[2]
        found |= {action.partition(":")[0]: f"sw:1:{action}"} if ":press`" in custom_id else {}
    assert found.keys() == {*buttons.ACTIONS, "do"}
    return found


@pytest.mark.parametrize("who", ["morg", "eve", "admin"], ids=["a player", "another campaign's DM", "a server manager"])
async def test_every_dm_command_and_button_refuses_and_changes_nothing(game, live, tmp_path, who):
    file = tmp_path / "spells.csv"
    file.write_text("name,level\nZap,1\n")
    before, walked = stored(game), set()
    for name, command in game.raw.commands.items():
        allowed = name in OPEN_TO_PLAYERS or (who, name) == ("admin", "campaign dm")
        if name.startswith(("dm ", "campaign ")) and not allowed:
            walked.add(name)
            for line in forms(name, command, file):
                words = "need Manage Channels" if name in NEED_A_FREE_CHANNEL else NOT_DM
                answer = await game(line, who=who)
                assert refused(answer, words), (line, answer)
                assert not answer.files
    assert {"dm modifier add", "dm import", "campaign export"} < walked
    for action in live.keys() - OPEN_BUTTONS:
        answer = await game.press_id(live[action])
        assert refused(answer, OWN_BUTTONS.get(action, NOT_DM)), (action, answer)
    assert stored(game) == before


@pytest.mark.parametrize("line", ["/dm amend label:", "/dm rulings drop:", "/dm modifier remove label:"])
async def test_autocomplete_of_the_dms_lists_is_empty_for_a_player(game, line):
    await game("/cast Dave: sleep with ash, minor blue\n/dm amend value:0 label:ash\n/dm modifier add value:1 label:x")
    assert await game.complete(line)
    assert await game.complete(line, who="dave") == []


@pytest.mark.parametrize("who", ["eve", "dm"], ids=["its DM", "a DM of both"])
async def test_no_button_works_in_another_campaign(game, live, who):
    await game("in keep", who=who)
    before = stored(game)
    for action, custom_id in live.items():
        answer = await game.press_id(custom_id.replace("sw:", "sw:0"))  # The same id, but on no post in #table.
        assert refused(answer, "not in this channel"), (action, answer)
    assert stored(game) == before


async def test_no_number_or_name_reaches_into_another_campaign(game, live):
    await game("in keep", who="dm")
    before = stored(game)
    for action, custom_id in live.items():
        answer = await game.press_id(custom_id.replace("sw:1:", "sw:2:"))
        assert answer.private, (action, answer)
        assert "Dave" not in answer
    for name, command in game.raw.commands.items():
        options = {option["name"] for option in command.get("options", [])}
        for line in forms(name, command, "") if options & {"entry", "caster", "accept"} else ():
            if line.endswith((" entry:5", " accept:5", " close:5", " caster:Dave")) and "channel:" not in line:
                answer = await game(line)
                assert answer.private, (line, answer)
                assert not answer.blocked, (line, answer)
    assert stored(game) == before
