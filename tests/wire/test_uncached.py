"""Discord sends commands that name things which discord.py has not cached."""

import pytest

from tests.wire.game import PATIENCE

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_dm_by_role_is_one_before_the_servers_roles_are_known(live):
    """As they are not for a moment after each start. The stand-in never announces this role at all."""
    game = await live[0].game()
    game.by_dm("campaign dm", role=77)
    await game.post(3)
    game.dave.roles.append(77)
    assert "Inbox" in (await game.by_dave("dm inbox").answer(PATIENCE)).text


async def test_an_archived_thread_can_be_named(live):
    discord, game = live[0].discord, await live[0].game()
    thread = discord.add_channel(game.channel, "last year")
    archived = thread.json()
    archived["thread_metadata"]["archived"] = True
    discord.gateway.dispatch(thread.guild, "THREAD_UPDATE", archived)
    assert "is not linked" in (await game.by_dm("campaign unlink", channel=thread).answer(PATIENCE)).text
    assert "Linking takes Manage" in (await game.by_dm("campaign link", channel=thread).answer(PATIENCE)).text
