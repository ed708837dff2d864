"""The one reader of a wish for secrecy, for every command that publishes a person's words."""

import re
from typing import Literal

from msgspec import Struct
from rapidfuzz.distance import OSA

from bot.rules.core.errors import Refusal
from bot.rules.reading import prose

Secrecy = Literal["open", "secret", "unclear"]

OUTRIGHT = r"secretly|privately|covertly|in (?:secret|private)|[dg]m[ -]only"  # For other patterns to hold.
WORD = re.compile(r"[^\W_]+(?:'\w*)?")

_SURE = re.compile(
    r"(?<![\w'-])(?:(?:secret|hidden|private) ?[:=] ?(?:true|yes)|secret (?:roll|cast)"
    rf"|(?:for )?(?:the )?[dg]m'?s?'?[ -](?:eyes )?only|{OUTRIGHT})(?![\w'-])"
    r"|(?<=[(\[])(?:private|whisper|spoiler)(?=[)\]])",
    re.IGNORECASE,
)
_LIKELY = re.compile(
    r"\b(?:only|just) (?:for )?(?:the )?[dg]m\b|\b(?:don'?t|do not) (?:tell|show|reveal|post)\b|\bhide (?:it|this)\b"
    r"|\b(?:discreetly|in confidence|on the (?:sly|quiet)|from hiding|shh+)\b"
    r"|(?:^|(?<=[(\[]))(?:quietly|stealthily|subtly|whisper|spoiler|shh+)(?=$|[)\]])",
    re.IGNORECASE,
)
_SUSPECT = re.compile(
    r"\bs[ecr]{2}|priv|covert|hid|[dg]m|don|do not|discr|confid|sly|quiet|stealthi|subt|shh|whisp|spoil|\|\|"
)
_DECLINED = re.compile(r" ?[:=] ?(?:false|no)\b", re.IGNORECASE)
_ADJECTIVES = frozenset({"secret", "secrecy", "private", "hidden", "covert"})
_OF_THE_COMMAND = re.compile(r"cast|casting|spell|roll|please|pls|true|and|adv|dis|[0-9].*|d[0-9%].*")


class Wish(Struct):
    """The place of some words that ask for secrecy. Words that are not `sure` could mean something else."""

    start: int
    end: int
    sure: bool = False


def is_like(word: str, meant: str, slips: int = 1) -> bool:
    """Return whether the word is `meant`, or a typo of it with the same first letter."""
    return word[0] == meant[0] and OSA.distance(word, meant, score_cutoff=slips) <= slips


def wish(said: str) -> Wish | None:
    """Find the words that ask for secrecy. `the secret door` asks for none."""
    if not _SUSPECT.search(said.lower()):  # Keeps most lines cheap.
        return None
    if (bars := said.find("||")) >= 0:
        return Wish(bars, said.rfind("||") + 2, sure=True)
    if match := _SURE.search(said):
        before, after = said[: match.start()].lower().split(), WORD.match(said, match.end() + 1)
        goes_on = match[0].lower().startswith("in ") and after and not _OF_THE_COMMAND.fullmatch(after[0].lower())
        return Wish(*match.span(), sure=not goes_on and before[-1:] not in (["not"], ["no"]))
    words = list(WORD.finditer(said))
    found = next(filter(None, (_one_word(said, words, index) for index in range(len(words)))), None)
    return found or (Wish(*likely.span()) if (likely := _LIKELY.search(said)) else None)


def _one_word(said: str, words: list[re.Match[str]], index: int) -> Wish | None:
    """Return the wish in a word like `secret`, unless the word describes a thing or is one."""
    match, word = words[index], words[index][0].lower()
    if is_like(word, "secretly"):
        return Wish(*match.span())
    is_secret = is_like(word, "secret") and word not in ("secrets", "secrete")
    if not (is_secret or word in _ADJECTIVES) or _DECLINED.match(said, match.end()):
        return None
    before = words[index - 1][0].lower() if index else ""
    after = words[index + 1] if index + 1 < len(words) else None
    follows = after[0].lower() if after and said[match.end() : after.start()] in (" ", "-") else ""
    if not follows or _OF_THE_COMMAND.fullmatch(follows):
        return Wish(*match.span(), sure=word == "secret" and not prose.introduces(before) and before != "not")
    describes = not prose.introduces(follows) and follows not in ("slow", "silent", "still")
    if describes and (not is_secret or (prose.introduces(before) and before not in ("this", "that"))):
        return None
    return Wish(*match.span())


def closed_up(before: str, after: str) -> str:
    """Join the text on both sides of words that were taken out, without the brackets that held them."""
    if before[-1:] + after[:1] in ("()", "[]"):
        before, after = before[:-1], after[1:]
    return f"{before.rstrip(' ,')} {after.lstrip()}".strip(" ,:")


def read(said: str, *, name: bool = False) -> tuple[str, Secrecy]:
    """Return clean text without its plain wish for secrecy, and what it asked for.

    Text that is wholly in quotes asks for nothing. A `name`, like Secret Page, asks only if it does so plainly.
    """
    found = wish(said)
    if found is None or (said[0] == said[-1] == '"' and "||" not in said):
        return said, "open"
    if not found.sure:
        return said, "open" if name else "unclear"
    if "||" in said:
        return " ".join(said.replace("||", " ").split()), "secret"
    return closed_up(said[: found.start], said[found.end :]).removesuffix(" -"), "secret"


def read_name(said: str) -> tuple[str, bool]:
    """Return a clean name without its wish for secrecy, and whether it had one. `Curse (hidden)` has."""
    if found := re.fullmatch(r"(.+?)(?: ?[(\[]hidden[)\]]|(?:,| -) hidden)", said, re.IGNORECASE):
        return found[1], True
    words, secrecy = read(said, name=True)
    return words, secrecy == "secret"


def need_open(said: str, fix: str, *, name: bool = False) -> str:
    """Refuse clean text that asks for secrecy, in a command that has none to give. Return any other text.

    `fix` is a sentence that says what to do instead.
    """
    if name and read_name(said)[1]:
        raise Refusal(f"“{said}” asks to be kept secret, but other players would see it. {fix}")
    if not name and read(said)[1] != "open":
        raise Refusal(
            f"“{said}” seems to ask for secrecy, but other players would see it. {fix} "
            "To post the words as they are, put quotes around them."
        )
    return said
