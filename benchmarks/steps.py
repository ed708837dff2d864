"""What a person does, written as a line of text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from tests.wire.world import Json

DM = "dm"
GUEST = "guest"  # A different person in each server.
HOST = "host"  # Manages channels too, and is no DM of the usual campaign.
TABLES_A_SERVER = 5
MENU, CONTROL, FORM = "&", ">", "="


@dataclass(frozen=True)
class Step:
    """One thing that a person does, and the kind of answer that it must get.

    `line` is `/command option:value`, `?command option:typed so far`, `!button` or `@words after a mention`.
    A channel is given as a distance from this step's `table`, a user by name, and an attachment by a name in
    `Bot.files`. A button is named by its action, and must be on the latest answer in the same server.
    `&Amend` long-presses that answer. `>target Morg` uses its control `target`, and picks the first option whose
    label starts so. `=hp amount:-4` sends in the open form, whose control must be `hp`.
    """

    who: str
    line: str
    table: int = 0
    private: bool = False  # Otherwise a private answer is a failure.
    may_be_empty: bool = False  # Otherwise an autocomplete without choices is a failure.
    says: str = ""  # Words that the answer must hold. Otherwise an answer without a title is a failure.

    @cached_property
    def parts(self) -> tuple[str, dict[str, str]]:
        """Return the command's full name, and the text of each option."""
        path, *named = re.split(r" ([a-z-]+):(?! )", self.line[1:])
        return path, dict(zip(named[::2], named[1::2], strict=True))

    def at(self, table: int) -> "Step":
        return replace(self, table=table)

    def floor(self) -> "Step":
        """Return what the bare bot is sent in its place."""
        return Step(self.who, "?cast spell:fire" if self.line[0] == "?" else "/cast spell:fireball", self.table)


class Long(Step):
    """A command with a public and a private answer, whose order depends on whether it was slow enough to defer."""


class Lucky(Step):
    """A cast that needs one outcome, which it `says`. It is sent again if a natural 1 or 20 gives another."""


Script = list[Step]  # Each step waits for the answer to the one before.

BOARD = Step(DM, "/party live:true", private=True, says="pin it")


def singly(steps: list[Step]) -> list[Script]:
    return [[step] for step in steps]


def leaves(tree: list[Json], above: str = "") -> Iterator[tuple[str, dict[str, Json]]]:
    """Yield each command that can be run in a synced tree, with its options by name."""
    for node in tree:
        if not above and node["type"] != 1:  # A post's menu, which runs one of the commands.
            continue
        path, options = f"{above} {node['name']}".lstrip(), node.get("options", [])
        if any(option["type"] in (1, 2) for option in options):
            yield from leaves(options, path)
        else:
            yield path, {option["name"]: option for option in options}
