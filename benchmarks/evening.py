"""All the cases, in the order of play, and what they leave unmeasured."""

from discord import AppCommandType

from benchmarks import cases, ongoing_cases, party_cases, tap_cases
from benchmarks.steps import leaves
from bot.rules.actions import buttons
from tests.wire.world import Json

PLAY = [
    *cases.LOOKING,
    *cases.TYPING,
    *cases.PLAYING,
    *party_cases.REVEALING,
    *cases.RULING,
    *cases.SYSTEMS,
    *party_cases.CASES,
    *ongoing_cases.CASES,
    *tap_cases.CASES,
]
CASES = [*PLAY, *cases.KEEPING]  # It ends by deleting the campaign.


def uncovered(tree: list[Json]) -> list[str]:
    """What a synced tree offers that no timed case measures. One case stands for every `caster:` option."""
    wanted = [f"Menu `{each['name']}`" for each in tree if each["type"] == AppCommandType.message.value]
    wanted += [f"Button `{action}`" for action in buttons.ACTIONS]
    for path, options in leaves(tree):
        completed = [name for name, option in options.items() if option.get("autocomplete") and name != "caster"]
        wanted += [f"`/{path}`", *(f"Autocomplete `/{path} {name}:`" for name in completed)]
    covered = {case.subject for case in CASES if case.timed}
    return [subject for subject in wanted if subject not in covered]
