"""Format 1's entries, which said in words some things that are now fields."""

import re
from collections.abc import Container

from bot.formats import casts
from bot.formats.plain import Old
from bot.rules.core.dice import Rolled
from bot.rules.model.audience import Line
from bot.rules.model.entries import Button, Entry, Post

_SECRET = " (secret)"
_ROLL = re.compile(r"(-?[0-9]+) · .* (\S+)")
_RESERVED_PLAY = (" counts the purse", " receives the mentor's boon")


def _post(old: Old) -> Post:
    post = Post(**old)
    post.lines = [Line(*line) for line in old.get("lines", ())]
    post.buttons = [Button(*button) for button in old.get("buttons", ())]
    if post.cover.endswith(f" a spell{_SECRET}"):
        post.cover, post.secret = post.cover.removesuffix(_SECRET), True
    return post


def _wounded(post: Post) -> list[int]:
    """Return whom a post lists as wounded. A line about a character named Wounded differs by having a lead."""
    named = (line.caster for line in post.lines if line.text.startswith("Wounded: ") and not line.lead)
    return list(dict.fromkeys(named))


def _rolls(entry: Entry, post: Post) -> list[Rolled]:
    """Read a `/roll` from its post, whose lines are any label, the working, and the roller if it had no character."""
    match = _ROLL.fullmatch(post.title)
    if match is None or not post.lines:
        return []
    total, dice = match.groups()
    label = "" if post.lines[0].text.startswith(f"{dice}: ") else post.lines[0].text
    return [Rolled(dice, [face for _, face in entry.dice], int(total), label)]


def _remarks(entry: Entry, words: str) -> bool:
    """Return whether this is an amendment with a remark that begins with these words."""
    return entry.kind == "amend" and any(line.text.startswith(words) for line in entry.remarks)


def is_ruling(entry: Entry) -> bool:
    return _remarks(entry, "Ruling, remembered: ")


def entry(old: Old, npcs: Container[int]) -> Entry:
    """Convert an entry. `npcs` has the ids of the characters who were NPCs at the time."""
    new = Entry(**old)
    new.remarks = [Line(*line) for line in old.get("remarks", ())]
    new.retyped = _remarks(new, "Redone from a corrected line")
    if old["kind"] == "act":
        new.kind = "play"
    if "cast" in old:
        new.cast = casts.cast(old["cast"], npc=new.caster in npcs)
    if "post" in old:
        new.post = post = _post(old["post"])
        edits = new.kind == "sheet" or (new.kind == "play" and post.title.endswith(_RESERVED_PLAY))
        new.reserved = edits and not new.as_dm
        if any(button.action.startswith("heal:") for button in post.buttons):
            new.wounded = _wounded(post)
        if new.kind == "roll":
            new.rolls = _rolls(new, post)
    return new
