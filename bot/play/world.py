"""The table's people, roles and channels: made on first use, with ids that follow from their names."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from discord import ChannelType, Permissions

from bot.play.message import Blocked
from bot.play.server import BOT_NAME, GUILD_ID, Server

NAME_LIMIT = 100
POWERS = {
    "dm": Permissions(manage_channels=True, manage_messages=True),
    "admin": Permissions(manage_guild=True),
}


def _id(kind: str, name: str) -> int:
    digest = hashlib.blake2b(f"{kind} {name.casefold()}".encode(), digest_size=7).digest()
    return 1 << 59 | int.from_bytes(digest)


def _tidy(name: str, sign: str) -> str:
    name = " ".join(name.strip().removeprefix(sign).split())
    if not 0 < len(name) <= NAME_LIMIT:
        raise Blocked(f"Give a name of 1 to {NAME_LIMIT} characters.")
    return name


class World:
    def __init__(self, server: Server) -> None:
        self._server = server
        self.people = {server.bot_id: BOT_NAME}
        self.roles = {GUILD_ID: "everyone"}
        self.channels: dict[int, str] = {}

    def person(self, name: str) -> int:
        name = _tidy(name, "@").lower()
        if name == BOT_NAME.lower():
            return self._server.bot_id
        person = _id("person", name)
        if person not in self.people:
            self.people[person] = name
            self._server.add_member(person, name)
            if name in POWERS:
                role = _id("powers", name)
                self._server.add_role(role, f"{name}'s powers", POWERS[name].value)
                self._server.give_role(person, role)
        return person

    def role(self, name: str) -> int:
        name = _tidy(name, "@")
        role = GUILD_ID if name.lower() == "everyone" else _id("role", name)
        if role not in self.roles:
            self.roles[role] = name
            self._server.add_role(role, name)
        return role

    def channel(self, path: str) -> int:
        """Return the channel `tavern`, or its thread `tavern/cellar`."""
        names = [_tidy(name, "#").lower() for name in path.split("/", 1)]
        path = "/".join(names)
        channel = _id("channel", path)
        if channel not in self.channels:
            if len(names) > 1:
                self._server.add_thread(channel, names[1], parent=self.channel(names[0]))
            else:
                kind = ChannelType.forum if path.endswith("-forum") else ChannelType.text
                only_for = self.person("dm") if path.startswith("dm-") else None
                self._server.add_channel(channel, path, kind, only_for)
            self.channels[channel] = path
        return channel

    def save(self, file: Path) -> None:
        """Keep the names, so that in a later run the bot finds whatever its database refers to."""
        groups = {"people": self.people, "roles": self.roles, "channels": self.channels}
        file.write_text(json.dumps({group: list(names.values()) for group, names in groups.items()}), "utf-8")

    def load(self, file: Path) -> None:
        """Read the saved names. If the file is missing or damaged, each name gets its old id when it is next used."""
        with suppress(OSError, ValueError, KeyError, TypeError, Blocked):
            saved = json.loads(file.read_bytes())
            for group, make in ("people", self.person), ("roles", self.role), ("channels", self.channel):
                for name in saved[group]:
                    make(str(name))
