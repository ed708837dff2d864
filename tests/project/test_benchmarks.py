"""The benchmarks measure everything that the bot offers."""

import pytest

from benchmarks import full_campaign, panel
from benchmarks.__main__ import SECTIONS
from benchmarks.evening import CASES, uncovered
from benchmarks.report import Grid, Row
from benchmarks.steps import leaves
from bot.rules.actions.taps import routing
from tests.wire.process import ROOT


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


@pytest.mark.parametrize("handlers", [routing.SCREENS, routing.ACTS, routing.OTHERS])
async def test_a_new_control_is_missed(tree, monkeypatch, handlers):
    monkeypatch.setitem(handlers, "scry", print)
    assert uncovered(tree) == ["Control `scry`"]


def test_the_panel_section_plays_and_shows_each_of_a_characters_controls():
    wanted = {"/status", *routing.SCREENS, *routing.ACTS} - {"decision", "decide"}  # A character uses those once.
    assert {case.subject.split("`")[1] for each in panel.PLAYERS for case in each.turn() if case.timed} == wanted
    assert {name for names in panel.LINES.values() for name in names} == wanted


async def test_the_cases_name_only_commands_and_options_that_exist(tree):
    offered = dict(leaves(tree))
    for case in [*CASES, *full_campaign.filling(), *full_campaign.TAPS, *full_campaign.DEAREST, *full_campaign.ROUNDS]:
        if case.step.line[0] in "/?":
            path, options = case.step.parts
            assert options.keys() <= offered[path].keys(), case.name


def test_the_manual_names_every_section():
    manual = (ROOT / "docs" / "performance.md").read_text("utf-8")
    assert [name for name in SECTIONS if f"| `{name}` |" not in manual] == []


def test_a_ratio_pairs_its_rounds_and_a_miss_is_bold():
    drifting = Row("", [0.002, 0.009, 0.004], [0.001, 0.003, 0.002], most=2.5)
    dear = Row("", [0.003, 0.009, 0.006], [0.001, 0.003, 0.002], most=2.5)
    last = str(Grid("A cast", "", ["One", "Two"], {"Plain": [drifting, dear]})).splitlines()[-1]
    assert last == "| Plain | 2.00x | **3.00x** | 5.00 ms | 2.00 ms | 2.5x |"
