"""All the cases, in the order of play, and what they leave unmeasured."""

from discord import AppCommandType

from benchmarks import cases, ongoing_cases, party_cases, tap_cases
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
    """What a synced tree offers that no timed case measures."""
    menus = [f"Menu `{each['name']}`" for each in tree if each["type"] == AppCommandType.message.value]
    covered = {case.subject for case in CASES if case.timed}
    return [subject for subject in menus + cases.uncovered(tree) if subject not in covered]
