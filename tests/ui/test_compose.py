"""Which commands in a message can be tapped."""

from types import SimpleNamespace

import pytest
from discord import AppCommandType

from bot.rules.model.audience import Line
from bot.rules.views.cards import Card, note
from bot.ui.compose import Composer

WORDS = "Use `/undo`, or `/undo entry:5`. `/dance` is no command."


@pytest.fixture
def composer():
    made = Composer()
    made.learn([SimpleNamespace(name="undo", id=7, type=AppCommandType.chat_input, options=[])])
    return made


def test_a_bare_command_can_be_tapped_and_an_example_stays_whole(composer):
    expected = "Use </undo:7>, or `/undo entry:5`. `/dance` is no command."
    assert composer.message(note(WORDS), 1, plain=False)["content"] == expected
    assert composer.edit(Card("Help", [Line(WORDS)]), 1, plain=True)["content"] == f"**Help**\n{expected}"


def test_nothing_in_an_embed_is_made_tappable(composer):
    assert composer.message(Card("Help", [Line(WORDS)]), 1, plain=False)["embed"].description == WORDS


def test_a_full_message_loses_no_words_to_its_mentions(composer):
    words = " ".join(["`/undo`"] * 250)
    assert composer.message(note(words), 1, plain=False)["content"] == words
