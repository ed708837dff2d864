"""Settings, from the environment or a `.env` file in the present folder."""

import os
import re
from pathlib import Path

from dotenv import dotenv_values
from msgspec import Struct
from platformdirs import user_data_path

_TOKEN_STEPS = """To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token and copy it. No privileged intent is needed.
  3. Put DISCORD_TOKEN=<the token> in a file called .env in this folder, and run this again.
`spellwright play` works without a token."""
TOKEN_MISSING = f"DISCORD_TOKEN is not set. {_TOKEN_STEPS}"
TOKEN_REJECTED = f"Discord rejected DISCORD_TOKEN. {_TOKEN_STEPS}"


class BadSetting(Exception):
    """The text says which setting, and what to write."""


class Shards(Struct, frozen=True):
    """With no count, Discord chooses it and this process runs them all."""

    count: int | None = None
    ids: tuple[int, ...] = ()

    def hold(self, guild: int) -> bool:
        return not self.count or not self.ids or (guild >> 22) % self.count in self.ids


class Settings(Struct, frozen=True):
    token: str
    database: Path
    shards: Shards
    privacy_url: str = ""

    def __repr__(self) -> str:
        return f"Settings(database={self.database}, shards={self.shards})"


def _shards(count: str, ids: str) -> Shards:
    numbers = ids.replace(",", " ").split()
    if count and (not count.isdecimal() or not int(count)):
        raise BadSetting("SHARD_COUNT must be a whole number of 1 or more, or left out.")
    if numbers and not (count and all(each.isdecimal() and int(each) < int(count) for each in numbers)):
        raise BadSetting("SHARD_IDS needs SHARD_COUNT, and lists numbers below it, like SHARD_COUNT=4 SHARD_IDS=0,1.")
    return Shards(int(count) if count else None, tuple(sorted(set(map(int, numbers)))))


def _token(typed: str) -> str:
    token = typed.removeprefix("Bot ")
    if not re.fullmatch("[!-~]*", token):
        raise BadSetting("DISCORD_TOKEN holds a space or another character that no token has. Copy it again.")
    return token


def _database(typed: str) -> Path:
    try:
        return Path(typed).expanduser() if typed else user_data_path("spellwright", appauthor=False) / "spellwright.db"
    except RuntimeError:
        raise BadSetting("The home folder in SPELLWRIGHT_DB cannot be found. Give the file's full path.") from None


def _link(typed: str) -> str:
    if typed and not re.fullmatch(r"https?://[^\s<>]{1,500}", typed):
        raise BadSetting("PRIVACY_URL must be the address of a web page, like https://example.org/privacy.")
    return typed


def need_writable(database: Path) -> None:
    """SQLite opens a read-only file without complaint, and writes files of its own beside it."""
    folder = next(parent for parent in database.absolute().parents if parent.exists())
    files = (database.with_name(database.name + ending) for ending in ("", "-wal", "-shm", "-lock"))
    for path in folder, *filter(Path.exists, files):
        if not folder.is_dir() or not os.access(path, os.W_OK):
            raise BadSetting(f"{path} cannot be written: it is read-only. Change its permissions, or SPELLWRIGHT_DB.")


def load() -> Settings:
    try:
        saved = dotenv_values(".env", encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError):
        raise BadSetting("The .env file here cannot be read. Check its permissions, and save it as UTF-8.") from None

    def get(name: str) -> str:
        value = os.environ.get(name) or saved.get(name) or ""
        if any(character < " " for character in value.strip()):
            raise BadSetting(
                f"{name} holds a control character. Between double quotes, a backslash in .env begins one, as in "
                f"\\n or \\t. Leave the quotes out: {name}=..."
            )
        return value.strip()

    return Settings(
        _token(get("DISCORD_TOKEN")),
        _database(get("SPELLWRIGHT_DB")),
        _shards(get("SHARD_COUNT"), get("SHARD_IDS")),
        _link(get("PRIVACY_URL")),
    )
