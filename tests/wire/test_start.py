"""Starting the bot: its token, its commands, and what it asks of Discord."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from discord import Intents, Permissions

from tests.wire.game import PATIENCE, query

NEEDS_A_PERSON = 78


async def test_a_first_run(host):
    async with host.run(PYTHONPROFILEIMPORTTIME="1") as bot:
        game = await host.game()
        host.discord.mention("cast shield", channel=game.channel, user=game.dave)
        assert "Dave casts Shield" in (await game.post(3)).text

        status, output = await host.finish("run")
        assert status == NEEDS_A_PERSON and "Another Spellwright is using" in output
        assert host.discord.gateway.identifies == 1
        assert await bot.terminate(PATIENCE) == 0

    link = parse_qs(urlsplit(re.search(r"Invite it with (\S+)", bot.output)[1]).query)
    assert link["client_id"] == [str(host.discord.bot.id)] and link["scope"] == ["bot applications.commands"]
    asked = {name for name, wanted in Permissions(int(link["permissions"][0])) if wanted}
    assert asked == {"read_messages", "send_messages", "send_messages_in_threads", "embed_links", "attach_files"}
    assert host.discord.gateway.intents == Intents(guilds=True, guild_messages=True).value
    assert "discord.client" in bot.output and "simcord" not in bot.output
    assert not re.search("WARNING|ERROR|Traceback", re.sub("import time:.*", "", bot.output))


async def test_a_command_list_that_was_changed_elsewhere_is_repaired(host):
    discord = host.discord
    async with host.run():
        ours = [command["name"] for command in discord.commands]
    discord.commands = []
    async with host.run():
        game = await host.game()
        discord.commands.append({"id": "1", "name": "stray"})
        assert "has changed" in (await game.by_dave("stray").answer(PATIENCE)).text
        await host.until(lambda: [command["name"] for command in discord.commands] == ours)


async def test_a_command_list_that_discord_refuses_needs_a_person(host):
    host.discord.fail("sync", 400)
    status, output = await host.finish("run")
    assert status == NEEDS_A_PERSON and "refused the list of commands" in output and "network" not in output


@pytest.mark.parametrize(("token", "words"), [("", "is not set"), ("an.old.token", "Discord rejected")])
async def test_a_missing_or_rejected_token_gets_the_steps(host, token, words):
    status, output = await host.finish("run", DISCORD_TOKEN=token)
    assert status == NEEDS_A_PERSON and words in output and "Reset Token" in output
    assert "Traceback" not in output and "an.old.token" not in output and not host.database.exists()


async def test_a_token_that_is_reset_meanwhile_stops_the_bot_for_good(host):
    async with host.run() as bot:
        host.discord.gateway._token = "another.bot.token"
        host.discord.gateway.drop()
        assert await bot.wait(PATIENCE) == NEEDS_A_PERSON
    assert "Discord rejected" in bot.output and "Traceback" not in bot.output


async def test_a_failure_at_discord_may_be_retried_and_logs_no_token(host):
    host.discord.token = "Missing"  # The stand-in's 403 says "Missing Permissions": a token echoed in an error.
    host.discord.fail("sync", 403)
    status, output = await host.finish("run")
    assert status == 1 and "[token] Permissions" in output and "Missing" not in output


async def test_a_newer_database_is_refused_untouched(host):
    for statement in "PRAGMA application_id=0x5370656C", "PRAGMA user_version=999":
        query(host.database, statement)
    before = host.database.read_bytes()
    status, output = await host.finish("run")
    assert status == NEEDS_A_PERSON and "newer Spellwright" in output and "Traceback" not in output
    assert host.database.read_bytes() == before and host.discord.gateway.identifies == 0


@pytest.mark.parametrize(
    ("token", "status", "words"),
    [(None, 0, "ok      Discord: signed in as Spellwright"), ("an.old.token", 1, "PROBLEM Discord: Discord rejected")],
)
async def test_doctor_tries_the_connection_and_changes_nothing(host, token, status, words):
    token = token or host.discord.token
    found, output = await host.finish("doctor", DISCORD_TOKEN=token)
    assert found == status and words in output and token not in output
    assert not (host.database.exists() or host.discord.gateway.identifies or host.discord.counts["sync"])


async def test_the_portals_default_install_settings_are_no_problem_and_doctor_says_which_link_to_use(host):
    asked = {"scopes": ["applications.commands"], "permissions": str(Permissions.send_messages.flag)}
    host.discord.portal = {"integration_types_config": {"0": {"oauth2_install_params": asked}}}
    status, output = await host.finish("doctor")
    assert status == 0 and re.search(
        "advice  Install: Invite it with .*`bot` scope, View Channel, Send Messages in", output
    )
    assert "advice  Privacy:" in output
