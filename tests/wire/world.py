"""Servers, channels and people, and the JSON by which Discord describes them."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from discord import Permissions

Json = dict[str, Any]

EPOCH_MS = 1_420_070_400_000
LONG_AGO = "2020-01-01T00:00:00+00:00"
PLAYER = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,
    embed_links=True,
    attach_files=True,
    use_application_commands=True,
)
MANAGER = PLAYER | Permissions(manage_guild=True, manage_channels=True, manage_messages=True)

TEXT, PUBLIC_THREAD, PRIVATE_THREAD, FORUM = 0, 11, 12, 15
VIEW = str(Permissions.view_channel.flag)
OBFUSCATED = 1 << 17

_last_snowflake = 0


def snowflake() -> int:
    """Return a new id that holds the present time, greater than every id before it."""
    global _last_snowflake
    _last_snowflake = max(_last_snowflake + 1, (time.time_ns() // 1_000_000 - EPOCH_MS) << 22)
    return _last_snowflake


def timestamp(id: int) -> str:
    return datetime.fromtimestamp(((id >> 22) + EPOCH_MS) / 1000, UTC).isoformat()


@dataclass(eq=False)
class User:
    id: int
    name: str
    permissions: Permissions = field(default_factory=lambda: PLAYER)
    roles: list[int] = field(default_factory=list)
    bot: bool = False
    takes_private_messages: bool = True

    def json(self) -> Json:
        return {
            "id": str(self.id),
            "username": self.name,
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def member(self, permissions: Permissions | None = None) -> Json:
        return {
            "user": self.json(),
            "roles": [str(role) for role in self.roles],
            "joined_at": LONG_AGO,
            "flags": 0,
            "permissions": str((self.permissions if permissions is None else permissions).value),
        }


@dataclass(eq=False)
class Guild:
    id: int
    channels: list["Channel"] = field(default_factory=list, repr=False)
    available: bool = True

    def json(self, bot: User) -> Json:
        return {
            "id": str(self.id),
            "name": f"Server {self.id}",
            "owner_id": "1",
            "member_count": 2,
            "members": [bot.member()],
            "roles": [role_json(self.id, "@everyone")],
            "channels": [channel.cached(bot) for channel in self.channels if not channel.parent],
            "threads": [channel.json() for channel in self.channels if channel.parent and not channel.archived],
        }


@dataclass(eq=False)
class Channel:
    """A channel, or a thread if it has a parent. With `members` it is private, and open to them alone."""

    id: int
    guild: Guild
    name: str
    parent: "Channel | None" = None
    members: set[int] | None = None
    forum: bool = False
    denied: Permissions = field(default_factory=Permissions.none)  # To the bot. A thread has its parent's.
    archived: bool = False
    locked: bool = False

    def bot_permissions(self, bot: User) -> Permissions:
        return PLAYER & ~(self.parent or self).denied if self.admits(bot) else Permissions.none()

    def admits(self, user: User) -> bool:
        return self.members is None or user.id in self.members

    def cached(self, bot: User) -> Json:
        """Return the channel as the gateway gives it. One that the bot cannot view is disguised."""
        shown = self.json()
        if self.parent:
            return shown
        if self.admits(bot):
            if self.denied.value:
                others = [each for each in shown["permission_overwrites"] if each["id"] != str(bot.id)]
                own = {"id": str(bot.id), "type": 1, "allow": VIEW, "deny": str(self.denied.value)}
                shown["permission_overwrites"] = [*others, own]
            return shown
        return shown | {"name": "___hidden___", "flags": OBFUSCATED, "permission_overwrites": self._overwrites()[:1]}

    def _overwrites(self) -> list[Json]:
        if self.members is None:
            return []
        allowed = [{"id": str(user), "type": 1, "allow": VIEW, "deny": "0"} for user in self.members]
        return [{"id": str(self.guild.id), "type": 0, "allow": "0", "deny": VIEW}, *allowed]

    def json(self) -> Json:
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        if self.parent is None:
            kind = FORUM if self.forum else TEXT
            return common | {"type": kind, "position": 0, "permission_overwrites": self._overwrites()}
        metadata = {
            "archived": self.archived,
            "locked": self.locked,
            "auto_archive_duration": 10080,
            "archive_timestamp": LONG_AGO,
        }
        return common | {
            "type": PUBLIC_THREAD if self.members is None else PRIVATE_THREAD,
            "parent_id": str(self.parent.id),
            "owner_id": "1",
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": metadata,
        }


@dataclass(eq=False)
class File:
    """An upload, in either direction: pass one as the value of an attachment option."""

    name: str
    data: bytes = field(repr=False)
    id: int = field(default_factory=snowflake)

    def json(self, base_url: str) -> Json:
        url = f"{base_url}/attachments/{self.id}"
        return {
            "id": str(self.id),
            "filename": self.name,
            "size": len(self.data),
            "url": url,
            "proxy_url": url,
        }


def role_json(id: int, name: str) -> Json:
    return {"id": str(id), "name": name, "permissions": str(PLAYER.value), "colors": {"primary_color": 0}}


def buttons(components: Iterable[Json]) -> list[Json]:
    """Return every component that has a `custom_id`, however deeply nested."""
    found = []
    for component in components:
        if "custom_id" in component:
            found.append(component)
        found += buttons(component.get("components", ()))
    return found
