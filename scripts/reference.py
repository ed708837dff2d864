"""Write docs/commands.md from the command tree and docs/limits.md from the table of limits.

scripts/uv run scripts/reference.py
"""

from collections.abc import Iterator
from pathlib import Path

from discord import app_commands

import cogs
from bot.rules.core import limits
from bot.rules.systems import houserules
from bot.store.log import OFFERS_EACH

DOCS = Path(__file__).resolve().parent.parent / "docs"
MADE_BY = "<!-- Written by scripts/reference.py. -->"


def _commands() -> Iterator[app_commands.Command]:
    for cog in cogs.ALL:
        for top in cog.__cog_app_commands__:
            found = top.walk_commands() if isinstance(top, app_commands.Group) else [top]
            yield from (command for command in found if isinstance(command, app_commands.Command))


def _option(option: app_commands.Parameter) -> str:
    values = ", ".join(f"`{choice.value}`" for choice in option.choices)
    takes = values or {"string": "text", "integer": "number", "boolean": "true, false"}.get(option.type.name)
    name = f"`{option.display_name}`" + (" (required)" if option.required else "")
    meaning = option.description.replace("*", r"\*")
    return f"| {name} | {takes or option.type.name} | {meaning} |"


def commands() -> Iterator[str]:
    yield from ("# Commands", "", MADE_BY, "", "Every command, as Discord lists it, and then every house rule.")
    for command in _commands():
        yield from ("", f"## /{command.qualified_name}", "", f"{command.description}.")
        if command.parameters:
            yield from ("", "| Option | Takes | Meaning |", "|---|---|---|", *map(_option, command.parameters))
    yield from ("", "## Undo and Amend", "", "Long-press or right-click an entry's post, and look under Apps.")
    yield from ("", "## House rules", "", "For `/campaign set`. The first value is the default.", "")
    yield from ("| Option | Values | Meaning |", "|---|---|---|")
    for name, option in houserules.OPTIONS.items():
        values = ", ".join(f"`{value}`" for value in option.values) + (", or another" if option.reader else "")
        yield f"| `{name}` | {values} | {option.in_full} |"


def limit_table() -> Iterator[str]:
    yield from ("# Limits", "", MADE_BY, "", "Input past a limit is refused privately, and changes nothing.", "")
    yield from ("| At most | Of what |", "|--:|---|")
    yield from (f"| {each.most:,} | {each.what} |" for each in vars(limits).values() if isinstance(each, limits.Limit))
    yield from (
        "",
        f"Caster levels run from 1 to {limits.MAX_LEVEL}, scores from 1 to {limits.MAX_SCORE}, and spell levels from 0 "
        f"to {limits.MAX_SPELL_LEVEL}.",
        f"A button that confirms or chooses works for {limits.OFFER_DAYS} days, while it is among its person's "
        f"{OFFERS_EACH} newest in the campaign. Every other button has no end.",
        "A post that is too long for Discord is cut short, and attached whole as a text file.",
    )


def pages() -> dict[Path, str]:
    made = {"commands.md": commands(), "limits.md": limit_table()}
    return {DOCS / name: "\n".join(lines) + "\n" for name, lines in made.items()}


if __name__ == "__main__":
    for path, page in pages().items():
        path.write_text(page, encoding="utf-8", newline="\n")
