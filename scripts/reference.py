"""Write docs/commands.md from the command tree and docs/limits.md from the table of limits.

scripts/uv run scripts/reference.py
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import mode

from discord import app_commands

import cogs
from bot.rules.actions.casting import recent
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


def _sentence(words: str) -> str:
    return words[0].upper() + words[1:].removesuffix(".") + "."


def _usual_caster() -> str:
    """Return the description of the `caster:` that most commands share, which the page explains once."""
    return mode(each.description for command in _commands() for each in command.parameters if each.name == "caster")


def _option(option: app_commands.Parameter) -> str:
    values = ", ".join(f"`{choice.value}`" for choice in option.choices)
    takes = values or {"boolean": "true or false"}.get(option.type.name, "")
    remarks = "; ".join(filter(None, ["required" if option.required else "", takes]))
    meaning = option.description.replace("*", r"\*")
    return f"- `{option.display_name}:` {meaning}" + (f" ({remarks})" if remarks else "")


def commands() -> Iterator[str]:
    usual = _usual_caster()
    yield from ("# Commands", "", MADE_BY, "")
    yield "This page lists every command as Discord does, and then [every house rule](#house-rules)."
    yield from ("", "A command that is marked † also takes `caster:`, which names the character that it is for.")
    yield "If you leave that out, the command is for your active character."
    for command in _commands():
        own = [option for option in command.parameters if option.description != usual]
        mark = " †" if len(own) < len(command.parameters) else ""
        yield from ("", f"## /{command.qualified_name}", "", f"{_sentence(command.description)}{mark}")
        if own:
            yield from ("", *map(_option, own))
    yield from ("", "## Undo and Amend", "", "Long-press or right-click an entry's post, and look under Apps.")
    yield from ("", "## House rules", "", "A DM changes these with `/campaign set`. The first value is the default.")
    yield from ("", "| Option | Values | Meaning |", "|---|---|---|")
    for name, option in houserules.OPTIONS.items():
        values = ", ".join(f"`{value}`" for value in option.values) + (", or another" if option.reader else "")
        yield f"| `{name}` | {values} | {option.in_full} |"


def limit_table() -> Iterator[str]:
    yield from ("# Limits", "", MADE_BY, "")
    yield "The bot refuses input that is past a limit, and changes nothing. Two limits drop the oldest instead: that on"
    yield "questions in the inbox, and that on running spells. The bot then says which one it dropped."
    yield from ("", "| At most | Of what |", "|--:|---|")
    yield from (f"| {each.most:,} | {each.what} |" for each in vars(limits).values() if isinstance(each, limits.Limit))
    yield from (
        "",
        f"- Caster levels run from 1 to {limits.MAX_LEVEL}, scores from 1 to {limits.MAX_SCORE}, and spell levels from "
        f"0 to {limits.MAX_SPELL_LEVEL}.",
        f"- A button that answers a question works for {limits.OFFER_DAYS} days, or until you have {OFFERS_EACH} newer "
        "questions in the campaign. So does a control on the panel whose line is too long for Discord to hold. Other "
        "buttons never expire.",
        "- A ruling can start a spell only if it is one of the two latest failed casts of that spell on that "
        "character. If a recast is undone or spoiled, only the two latest casts before it can run again.",
        f"- `/cast again` and a roll's label look through a character's latest {recent.MOST_OLDER} casts or rolls, "
        f"within their latest {recent.REMEMBERED:,} entries.",
        "- A post that is too long for Discord is cut short, and attached whole as a text file.",
    )


def pages() -> dict[Path, str]:
    made = {"commands.md": commands(), "limits.md": limit_table()}
    return {DOCS / name: "\n".join(lines) + "\n" for name, lines in made.items()}


if __name__ == "__main__":
    for path, page in pages().items():
        path.write_text(page, encoding="utf-8", newline="\n")
