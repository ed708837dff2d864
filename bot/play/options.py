"""Turns the text of each option into the value that Discord would send, and blocks what its client would."""

import re
from contextlib import suppress
from pathlib import Path

from discord import AppCommandOptionType as Kind

from bot.play.commands import Typed, listing
from bot.play.message import Blocked, Json
from bot.play.server import UPLOAD_LIMIT, Server, Upload
from bot.play.world import World

INTEGER_LIMIT = 2**53 - 1
TEXT_LIMIT = 6000
BOOLEANS = [{"name": "true", "value": True}, {"name": "false", "value": False}]

_CHANNEL = re.compile(r"#(?!\d+$)[\w-]+(/.+)?")  # `#42` is an entry in the log.


def fixed_choices(option: Json) -> list[Json]:
    return BOOLEANS if option["type"] == Kind.boolean.value else option.get("choices", [])


class Options:
    """The options of one command, as typed by one person."""

    def __init__(self, typed: Typed, person: int, world: World, server: Server) -> None:
        self._typed, self._person, self._world, self._server = typed, person, world, server

    def finished(self) -> list[Json]:
        typed = self._typed
        missing = [name for name, o in typed.options.items() if o.get("required") and name not in typed.texts]
        if missing:
            typed.check_for_stray_option(" ".join(typed.texts.values()))
            raise Blocked(f"`/{typed.name}` needs {listing(missing, '{}:')}.")
        return [self._read(name) for name in typed.texts]

    def while_typing(self, focused: str) -> list[Json]:
        """Return the options to send for autocomplete: the focused one as it stands, and the others that are usable."""
        kind, text = self._typed.options[focused]["type"], self._typed.texts.get(focused, "")
        sent = [{"name": focused, "type": kind, "value": text, "focused": True}]
        for name in self._typed.texts:
            if name != focused and self._typed.options[name]["type"] != Kind.attachment.value:
                with suppress(Blocked):
                    sent.append(self._read(name))
        return sent

    def _read(self, name: str) -> Json:
        option, text = self._typed.options[name], self._typed.texts[name].strip()
        try:
            return {"name": name, "type": option["type"], "value": self._value(option, text)}
        except Blocked as problem:
            self._typed.check_for_stray_option(" ".join(text.split()[1:]))
            raise Blocked(f"`{name}:` cannot take that. {problem}") from None

    def _value(self, option: Json, text: str) -> object:
        if not text:
            raise Blocked("Give it a value.")
        if choices := fixed_choices(option):
            return _choice(choices, text)
        match Kind(option["type"]):
            case Kind.integer:
                return _integer(option, text)
            case Kind.attachment:
                return _upload(text)
            case Kind.user:
                return str(self._world.person(text))
            case Kind.role:
                return str(self._world.role(text))
            case Kind.channel:
                return str(self._channel(option, text))
            case _:
                mention = _CHANNEL.fullmatch(text)
                return _string(option, f"<#{self._world.channel(text)}>" if mention else text)

    def _channel(self, option: Json, text: str) -> int:
        channel = self._world.channel(text)
        if not self._server.can_read(self._person, channel):
            raise Blocked("Name a channel that you can read, or type `as dm` first.")
        kind, allowed = self._server.channel_type(channel), option.get("channel_types")
        if allowed and kind.value not in allowed:
            raise Blocked(f"Name a channel that is not a {kind.name.replace('_', ' ')} channel.")
        return channel


def _choice(choices: list[Json], text: str) -> object:
    for choice in choices:
        if text.casefold() in (choice["name"].casefold(), str(choice["value"]).casefold()):
            return choice["value"]
    raise Blocked(f"Give one of {listing(choice['name'] for choice in choices)}.")


def _integer(option: Json, text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,99}", text):
        raise Blocked("Give a whole number.")
    if int(text) < (low := option.get("min_value", -INTEGER_LIMIT)):
        raise Blocked(f"Give {low} or more.")
    if int(text) > (high := option.get("max_value", INTEGER_LIMIT)):
        raise Blocked(f"Give {high} or less.")
    return int(text)


def _string(option: Json, text: str) -> str:
    low, high = option.get("min_length", 1), option.get("max_length", TEXT_LIMIT)
    if not low <= len(text) <= high:
        raise Blocked(f"Give {low} to {high} characters, not {len(text)}.")
    return text


def _upload(text: str) -> Upload:
    try:
        path = Path(text.strip("'\"")).expanduser()
        with path.open("rb") as file:
            data = file.read(UPLOAD_LIMIT + 1)
    except (OSError, ValueError, RuntimeError):
        raise Blocked(f"Give the path of a file that can be read: `{text[:200]}` is not one.") from None
    if len(data) > UPLOAD_LIMIT:
        raise Blocked(f"Give a file of at most {UPLOAD_LIMIT >> 20} MiB.")
    return Upload(path.name, data)
