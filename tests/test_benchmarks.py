"""The benchmarks measure everything that the bot offers."""

import pytest

from benchmarks.evening import uncovered


@pytest.fixture
def tree(table):
    return [command.to_dict(table.bot.tree) for command in table.bot.tree.get_commands()]


async def test_every_command_button_and_autocomplete_has_a_case(tree):
    assert uncovered(tree) == []


async def test_a_new_command_is_missed(tree):
    scry = {"name": "scry", "type": 1, "options": [{"name": "whom", "type": 3, "autocomplete": True}]}
    tree.append({"name": "seer", "type": 1, "options": [scry]})
    assert uncovered(tree)[-2:] == ["`/seer scry`", "Autocomplete `/seer scry whom:`"]


async def test_a_new_menu_is_missed(tree):
    assert "Menu `Scry`" in uncovered([*tree, {"name": "Scry", "type": 3}])
