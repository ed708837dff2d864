"""What a cast line picks up from chat: markdown, spoiler bars, dashes, `secret:true` and `please`."""

import re

from bot.rules.reading.tokens import Grammar

_NOTE = re.compile(r"#(?!\d)")
_MARKED = re.compile(r"""[*_|:=]|--|^["'>]| (?:extra|more|pls|plz|please)\b""")
_WRAPPED = re.compile(r"""(?:> )?(?:"([^"]+)"|'+(.+?)'+|(.+))""")
_EMPHASIS = re.compile(r"(?<![^\W_])(\*{1,3}|_{1,3})(?=[^ *_]|[*_]+\w)(.+?)(?<! )\1(?![^\W_])")
_SPOILER = re.compile(r"\|\|(.+?)\|\|")
_SWITCH = re.compile(r",? ?[(\[]?\b([a-z]+) ?[:=] ?(true|yes|y|1|false|no)\b[)\]]?", re.IGNORECASE)
_OPTION = re.compile(r"\b([a-z]+)[:=](?=\w)", re.IGNORECASE)
_POINTS = r"(?:sp|mana|mp|hp|pts?|(?:spell ?)?points?)\b"
_EXTRA = re.compile(rf"(?:\b(?:with|spending|using|adding|for) )?\+?\b(\d+) (?:extra|more) (?={_POINTS})", re.I)
_PLEASE = re.compile(r",? (?:pls|plz|please)$", re.IGNORECASE)
_DOUBLE_HYPHEN = re.compile(r" ?--+ ?")


def parted(line: str) -> tuple[str, str]:
    """Split a line from its note. The `#` of `goblin #2` starts none."""
    body, *note = _NOTE.split(line, maxsplit=1) if "#" in line else [line]
    return body.rstrip(" .!"), "".join(note).strip()


def tidied(line: str, grammar: Grammar) -> tuple[str, str]:
    """Return the line in plain words, and its note."""
    if not _MARKED.search(line):
        return parted(line)
    flags = []

    def switch(match: re.Match[str]) -> str:
        known = grammar.words.get(word := match[1].lower())
        if known is None or known.shape != "flag":
            return match[0]
        if match[2].lower() not in ("false", "no"):
            flags.append(word)
        return ""

    if wrapped := _WRAPPED.fullmatch(line):
        line = wrapped[wrapped.lastindex or 0]
    for _ in range(2):  # Bold inside italics.
        line = _EMPHASIS.sub(lambda match: match[2] if _in_body(match) else match[0], line)
    if (spoiler := _SPOILER.search(line)) and _in_body(spoiler):
        line = _SPOILER.sub(r"\1", line)
        flags.append("secret")
    body, note = parted(_SWITCH.sub(switch, line).strip())
    body = _OPTION.sub(lambda match: f"{match[1]} " if match[1].lower() in grammar.words else match[0], body)
    body = _PLEASE.sub("", _EXTRA.sub(r"+\1 ", body))
    return ", ".join([_DOUBLE_HYPHEN.sub(" - ", body), *flags]), note


def _in_body(match: re.Match[str]) -> bool:
    return not _NOTE.search(match.string, 0, match.start() + 1)
