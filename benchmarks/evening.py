"""All the cases, in the order of play, and what they leave unmeasured."""

from discord import AppCommandType

from benchmarks import cases, ongoing_cases, party_cases, tap_cases
from benchmarks.steps import leaves
from bot.rules.actions import buttons
from bot.rules.actions.taps import routing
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
ON_THE_PANEL = {"applyto": ">press Apply", "use": ">press Use"}  # Buttons that only a control presses.


def uncovered(tree: list[Json]) -> list[str]:
    """Return what the bot offers that no timed case measures. One case stands for every `caster:` option."""
    wanted = [f"Menu `{each['name']}`" for each in tree if each["type"] == AppCommandType.message.value]
    wanted += [f"Button `{action}`" for action in buttons.ACTIONS]
    wanted += [f"Control `{name}`" for name in routing.SCREENS | routing.ACTS | routing.OTHERS]
    for path, options in leaves(tree):
        completed = [name for name, option in options.items() if option.get("autocomplete") and name != "caster"]
        wanted += [f"`/{path}`", *(f"Autocomplete `/{path} {name}:`" for name in completed)]
    timed = {case.step.line: case.subject for case in CASES if case.timed}
    covered = {*timed.values(), *(f"Button `{action}`" for action, line in ON_THE_PANEL.items() if line in timed)}
    return [subject for subject in wanted if subject not in covered]
