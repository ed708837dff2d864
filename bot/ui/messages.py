"""Finding the commands in a message that mentions the bot."""

import re
from collections.abc import Collection

import discord

from bot.rules.reading import brackets
from bot.rules.reading.brackets import Command

SURE_VERBS = "cast", "roll", "hp"  # In any case of letters. `Wait!` and `Rest easy` begin prose.

_FOR_A_PROXY = re.compile(r"(?:pk|tul)[;!]|\w{1,8}[;!]edit\s", re.IGNORECASE)  # PluralKit's and Tupperbox's commands.
_EDIT_BY_MENTION = re.compile(r"<@!?([0-9]+)> *e(?:dit)?\s", re.IGNORECASE)
_PROXY_TAG = re.compile(
    r"\w[\w .'’-]{0,39}(?:[:;>=/\\+$%&^#-]{1,3})"  # `m:`, `Sir Bob>`
    r"|\w[.!?]"
    r"|<a?:\w+:[0-9]+>:?"  # A server's own emoji.
    r"|[^\w\s>|`\"“'*_~]{1,12}\w?"  # Other emoji, signs and opening brackets, but not markdown or quotation marks.
)
_CLOSERS = {"[": "]", "{": "}", "(": ")", "<": ">", "«": "»"}
_SPEAKER = re.compile(r"([^:\n]{1,60}):")


def verb_and_words(typed: str) -> tuple[str, str]:
    """Split a command into its first word and the rest."""
    verb, *words = typed.lstrip(",:/ \n").split(maxsplit=1) or [""]
    return verb, "".join(words)


def speaker(message: discord.Message) -> str:
    """Return the `Name` of a message that begins `Name:`, as a proxy tag often does."""
    found = _SPEAKER.match(message.content)
    return found[1] if found else ""


def commands(message: discord.Message, own: Collection[int], verbs: Collection[str]) -> list[Command]:
    """Return what a message asks of the bot, whose user and role have the ids in `own`.

    A proxied post is edited by sending it again as a command to the proxy bot. That asks nothing.
    """
    content = message.content
    if _FOR_A_PROXY.match(content) or _tells_another_bot_to_edit(message, own):
        return []
    mention = re.search(f"<@[!&]?(?:{'|'.join(map(str, own))})>", content)
    if not mention:
        is_pinged = any(user.id in own for user in message.mentions)  # By a reply.
        return brackets.commands(content, verbs) if is_pinged else []
    inside = brackets.commands(content, verbs)
    before, after = content[: mention.start()].strip(), content[mention.end() :].strip()
    if before and not _PROXY_TAG.fullmatch(before):
        return inside or _misplaced(before, after)
    after = after.removesuffix("".join(_CLOSERS.get(sign, "") for sign in reversed(before)))
    line = brackets.name_after_verb(after, verbs)
    verb = verb_and_words(line)[0]
    has_verb = verb.lower() in SURE_VERBS or (verb in verbs and not before)
    return inside if inside and not has_verb else [Command(line, in_spoiler="||" in verb)]


def _tells_another_bot_to_edit(message: discord.Message, own: Collection[int]) -> bool:
    found = _EDIT_BY_MENTION.match(message.content)
    others = (user.id for user in message.mentions if user.bot and user.id not in own)
    return found is not None and int(found[1]) in others


def _misplaced(before: str, after: str) -> list[Command]:
    """Return an empty command, which is answered with help, if a command follows a mention in the middle of a post.

    It is not run, since it may be talk about the bot. In code or in a quotation it surely is, and gets no answer.
    """
    verb, words = verb_and_words(after)
    is_command = verb.lower() in SURE_VERBS and brackets.commands(f"{before} [{verb}] {words}", SURE_VERBS)
    return [Command("")] if is_command else []
