"""Where a mention may stand in a message, and whose command it is."""

import pytest

from tests.harness import new_table


@pytest.fixture
async def game():
    async with new_table() as table:
        await table("/campaign start system:weaving\nas dan\n/caster create name:Hodge class:fighter level:3 hp:19")
        await table("/caster create name:Gareth class:fighter level:9 hp:71")
        yield table


async def test_a_command_may_follow_any_proxy_tag(game):
    tags = (
        "g: {}",
        "g:{}",
        "G; {}",
        "Sir G> {}",
        "g. {}",
        "g- {}",
        "🦊 {}",
        "<:fox:123> {}",
        "[{}]",
        "{{{{{}}}}}",
        "$g {}",
    )
    for left, tag in enumerate(tags, 1):
        assert f"{71 - left}/71" in await game(tag.format("@Spellwright hp -1")), tag


@pytest.mark.parametrize("post", ["> {}", "`{}`", 'Type "{}" for that.', "~~{}~~", "```\n{}\n```"])
async def test_a_quoted_command_is_only_talk(game, post):
    assert not await game.raw.send(post.format("@Spellwright hp -1"))


@pytest.mark.parametrize("post", ["He falls. {}", "Hey, {}", "||{}||", "*{}*"])
async def test_a_command_in_the_middle_of_a_post_is_told_of_brackets_and_not_run(game, post):
    assert "square brackets" in await game(post.format("@Spellwright hp -1"))
    assert "71/71" in await game("/status")


async def test_prose_after_a_tag_and_a_mention_is_not_a_command(game):
    assert "70/71" in await game("g: @Spellwright wait for me, he cries. [hp -1]")


@pytest.mark.parametrize(
    ("post", "shown"),
    [
        ("Hodge: @Spellwright hp -4", "15/19"),
        ("hodge: He trips. @Spellwright [hp -4]", "15/19"),
        ("@Spellwright Hodge: hp -4", "15/19"),
        ("Hodge: @Spellwright [Gareth: hp -4]", "67/71"),
        ("Hodge: @Spellwright roll d20", "Hodge rolls"),
        ("Hodge: @Spellwright rest 8h", "Hodge"),
        ("Hodge: @Spellwright wake", "Hodge"),
        ("h: @Spellwright hp -4", "67/71"),
    ],
)
async def test_a_tag_that_is_the_name_of_ones_own_character_picks_them(game, post, shown):
    assert shown in await game(post)
