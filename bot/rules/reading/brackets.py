"""Commands inside a post: `He points. [cast web at the door]`."""

import re
from collections.abc import Collection, Iterator

from msgspec import Struct

_INNER = r"\[[^\[\]]*\]"
_BRACKET = rf"\[(?:[^\[\]]|\[(?:[^\[\]]|{_INNER})*+\])*+\]"  # Three deep: `[[roll d8[fire]]]`.
_PIECE = re.compile(
    r"```.*?```|``.+?``|`[^`]+`|~~.+?~~"
    r"|^ *>>> .*|^ *> [^\n]*"
    r'|(?<!\w)["“][^"“”\n]*["”]'
    r"|\|\|(?P<spoiler>.+?)\|\|"
    rf"|(?P<bracket>{_BRACKET})(?P<link>\(<?https?://)?",
    re.DOTALL | re.MULTILINE,
)
_COMMAND = re.compile(r"(?:/|i |i['’]ll )?(?P<verb>[a-z]+)(?::|\s|$)(?P<words>.*)", re.IGNORECASE | re.DOTALL)
_NAMED = re.compile(r"(?P<name>[^\W\d][^:\n]{0,39}): ?(?P<rest>.+)", re.DOTALL)
_NO_NAMES = ("ooc", "ic", "note", "edit", "ps", "dm", "gm", "i", "casts", "rolls")
_INLINE_ROLL = re.compile(r" *(?:[0-9]+[#x] ?)?\(?[0-9]*d[0-9%]", re.IGNORECASE)  # `[[1d20+5]]`
_TOLD = re.compile(r"casts\b|rolls\b(?=.*d[0-9%])", re.IGNORECASE | re.DOTALL)  # But not `[rolls his eyes]`.
_PROSE = re.compile(
    r"party\s+\S|rest (?:of|in|easy|assured)\b|wait (?:for|a|what)\b|wake up\b"
    r"|hp\b\W*\d+ ?(?:/|of )|hp:? *\d+ *(?:$|[|,;·])",  # A status line: `[HP 12/30]`, `[HP: 12 | AC 4]`.
    re.IGNORECASE,
)


class Command(Struct, frozen=True):
    line: str  # Its verb, and the words after it.
    in_spoiler: bool = False


def commands(post: str, verbs: Collection[str]) -> list[Command]:
    """Return the post's commands in order. Code, quotes, links, struck-out text and inner brackets hold none."""
    found = list(_commands(post, verbs))
    if not found and re.fullmatch(_BRACKET, post):  # A proxy bot's tags, around the whole post.
        return list(_commands(post[1:-1], verbs))
    return found


def _commands(post: str, verbs: Collection[str]) -> Iterator[Command]:
    for piece in _PIECE.finditer(post):
        if piece["spoiler"]:
            yield from (Command(hidden.line, in_spoiler=True) for hidden in _commands(piece["spoiler"], verbs))
        elif piece["bracket"] and not piece["link"] and (line := _line(piece["bracket"][1:-1], verbs)):
            yield Command(line)


def _line(inside: str, verbs: Collection[str]) -> str:
    """Return the command between two brackets, or nothing."""
    if inside.startswith("[") and inside.endswith("]"):
        inside = inside[1:-1]
        if "roll" in verbs and _INLINE_ROLL.match(inside):
            return f"roll {inside.strip()}"
    inside = inside.strip().rstrip("\\")
    if inside.startswith(("*", "_")):
        inside = re.sub(r"^([*_]+)(.*?)\1", r"\2", inside, count=1)
    return _as_command(name_after_verb(inside, verbs), verbs)


def name_after_verb(typed: str, verbs: Collection[str]) -> str:
    """Turn `Hodge: roll d20` into `roll Hodge: d20`. Return any other line as it is."""
    match = _NAMED.fullmatch(typed)
    if not match or match["name"].split()[0].lower() in (*verbs, *_NO_NAMES):
        return typed
    verb, _, words = _as_command(match["rest"], verbs).partition(" ")
    return f"{verb} {match['name']}: {words}".removesuffix(": ") if verb else typed


def _as_command(inside: str, verbs: Collection[str]) -> str:
    """Return the verb and the words after it, or nothing if this is only talk."""
    if told := _TOLD.match(inside):
        inside = told[0][:-1] + inside[told.end() :]
    match = _COMMAND.fullmatch(inside)
    if not match or match["verb"].lower() not in verbs or _PROSE.match(inside):
        return ""
    return f"{match['verb'].lower()} {match['words'].strip()}".strip()
