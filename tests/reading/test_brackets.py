"""Commands inside a post."""

import gzip

import pytest

from bot.rules.reading import brackets

VERBS = "cast", "roll", "hp", "wait", "party"


@pytest.mark.parametrize(
    ("post", "lines"),
    [
        ("He [quietly] points. [cast web] Then [[Roll: d20 luck]]", ["cast web", "roll d20 luck"]),
        ('"Sleep!" *[casts sleep at "the ogre"]* [**wait**]', ['cast sleep at "the ogre"', "wait"]),
        ("[[roll 1d8[cold]+1d6[fire]]]", ["roll 1d8[cold]+1d6[fire]"]),
        ("[A proxy's tags hold the post: [cast web]]", ["cast web"]),
        ("> [cast web]\n[roll d6]\n>>> So\n[cast sleep]", ["roll d6"]),
        ("`[cast web]` ``[cast web]`` ```\n[cast web]\n``` ~~[cast web]~~", []),
        ('Type "[cast web]" or “so [cast web]”. [cast web](https://example.com)', []),
        ("[HP: 12/30] [HP 12 | AC 4] [HP = 9 of 14] [HP 12] [hp -3] [hp 5 damage]", ["hp -3", "hp 5 damage"]),
        ("Hm. [OOC: may I [cast web]?] [castle] [rolls his eyes] [wait, what?] [party cheers] [cast web", []),
    ],
)
def test_only_commands_are_taken_from_a_post(post, lines):
    assert [command.line for command in brackets.commands(post, VERBS)] == lines


async def test_each_command_is_an_entry_and_the_prose_is_not_kept(party):
    post = "Dave mutters [quietly]. [cast web at the doorway] He ducks, @Spellwright. [[roll 1d100 luck]]"
    answer = await party(post, dice=[10, 1, 1, 71])
    titles = [message.embeds[0]["title"] for message in answer.public.messages]
    assert titles == ["Normal · Dave casts Web", "71 · Dave rolls 1d100"]
    [export] = (await party("/campaign export", who="dm")).files
    stored = gzip.decompress(export.read_bytes()).decode()
    assert "cast web at the doorway" in stored
    assert not any(word in stored for word in ("mutters", "quietly", "ducks"))


async def test_a_refused_command_stops_the_rest(party):
    answer = await party("@Spellwright [hp -1] [cast fireball +9sp] [hp -2] [hp -3]")
    assert len(answer.public.messages) == 2
    assert "command 2 of your post, and the 2 after it were not run" in answer
    assert "13/14" in await party("/status")


async def test_a_question_in_a_post_stops_the_rest_and_can_be_answered(party):
    asked = await party("@Spellwright [hp -1] [cast sleep at the monk silent] [hp -2]")
    assert "the one after it was not run" in asked
    assert "No verbal component" in await party("press Modifier")


async def test_a_post_runs_five_commands(party):
    assert "The limit is 5 commands" in await party("@Spellwright " + "[hp -1] " * 7)
    assert "9/14" in await party("/status")


@pytest.mark.parametrize("said", ["[roll d20 secret]", "[roll ||d20||]", "||so [cast sleep]||", "||roll d20||"])
async def test_a_post_refuses_what_is_secret(party, said):
    before = (await party("/log")).text
    assert "private reply" in await party(f"@Spellwright {said}")
    assert (await party("/log")).text == before


async def test_talk_about_the_bot_is_not_answered(party):
    assert not (await party("As I said, @Spellwright keeps the books [mostly].")).messages


async def test_a_verb_after_the_mention_is_the_command_unless_it_begins_prose(party):
    assert "Dave rolls 1d6" in await party("@Spellwright roll d6 [luck]")
    assert "Dave casts Sleep" in await party("@Spellwright Wait! he cries. [cast sleep]")


def test_dice_in_double_brackets_are_a_roll():
    found = brackets.commands('[[d20+5 attack]] [1d20] [[ooc: hi]] "[[d6]]" [OOC: roll on]', ["roll"])
    assert [command.line for command in found] == ["roll d20+5 attack"]
