"""A character's class, as people type it."""

from collections.abc import Sequence
from contextlib import suppress

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.reading import levels

WITHOUT_MAGIC = (
    *("fighter", "thief", "rogue", "barbarian", "monk", "assassin", "acrobat", "cavalier", "knight", "warrior"),
    *("fighting man", "dwarf", "halfling", "mystic", "scout", "expert", "commoner", "aristocrat"),
)


def read(typed: str, preferred: Sequence[str], casting: Sequence[str]) -> tuple[str, str]:
    """Return the class, and a note if its spelling was corrected. The start of a name tries `preferred` first."""
    typed, every = text.unhinted(typed), (*casting, *WITHOUT_MAGIC)
    key = text.key(typed)
    if found := next((name for name in every if text.key(name) == key), None):
        return found, ""
    if any(mark in typed for mark in "/,+&"):
        raise Refusal("Give one class here, then add the other with `/caster multiclass`.")
    for classes in preferred, every:
        with suppress(Refusal):
            return levels.class_in(typed, classes) or text.pick(typed, classes, "a class"), ""
    near = process.extract(key, every, scorer=OSA.distance, score_cutoff=2, limit=3)
    if len(near) == 1 and len(key) > 2 + near[0][1]:
        return near[0][0], f"Read “{typed}” as {near[0][0]}."
    choices = text.listed(map(text.code, [name for name, _, _ in near] or [*casting, "fighter", "thief"]), "or")
    raise Refusal(
        f"“{typed}” is not a class that I know. Choose {choices}. For any other class without magic, add `system:none`."
    )
