"""Settings, from the environment or a `.env` file in the present folder, and the token that a first run saves."""

import os
import re
from pathlib import Path

from dotenv import dotenv_values
from msgspec import Struct
from platformdirs import user_config_path, user_data_path

from bot.store import disk

FIRST_TOKEN_STEPS = """\
  1. Open https://discord.com/developers/applications, choose New Application, and give it a name.
  2. Choose Bot, then Reset Token, and copy the token. Leave every other setting as it is."""
NEW_TOKEN_STEPS = """\
  1. Open https://discord.com/developers/applications, and choose the application that your bot already has.
  2. Choose Bot, then Reset Token, and copy the token."""
TOKEN_MISSING = f"""DISCORD_TOKEN is not set, and no token is saved. To get one:
{FIRST_TOKEN_STEPS}
  3. Run `spellwright run` at a terminal, which asks for it. Or write DISCORD_TOKEN=<the token> in .env here.
`spellwright play` works without a token."""
TOKEN_REJECTED = f"""Discord rejected the token. To get a new one:
{NEW_TOKEN_STEPS}
  3. Put it in DISCORD_TOKEN, if you set that. Otherwise run `spellwright run` at a terminal, which asks for it."""

BACKUPS_KEPT, MOST_BACKUPS = 7, 365


class BadSetting(Exception):
    """The text says which setting, and what to write."""


class NoToken(BadSetting):
    """The text cannot be a token."""


class Shards(Struct, frozen=True):
    """The shards that this process runs. With no count, Discord chooses it and this process runs them all."""

    count: int | None = None
    ids: tuple[int, ...] = ()

    def hold(self, guild: int) -> bool:
        """Return whether this server is on one of these shards."""
        return not self.count or not self.ids or (guild >> 22) % self.count in self.ids


class Settings(Struct, frozen=True):
    token: str  # From the environment or `.env`, and otherwise empty.
    database: Path
    shards: Shards
    backup_folder: Path
    backup_keep: int = BACKUPS_KEPT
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


def clean_token(typed: str) -> str:
    """Return the token without what is often copied with it. Refuse text that no token could be."""
    token = typed.strip().removeprefix("DISCORD_TOKEN=").strip("\"'").removeprefix("Bot ")
    if not re.fullmatch("[!-~]*", token):
        raise NoToken("The token holds a space, or another character that no token has. Copy it again.")
    return token


def _token_file() -> Path:
    return user_config_path("spellwright", appauthor=False) / "token"


def saved_token() -> str:
    """Return the token that a first run saved, or nothing if there is no such file or it holds no token."""
    try:
        return clean_token(_token_file().read_text("utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError, UnicodeDecodeError, NoToken):
        return ""
    except OSError as error:
        raise BadSetting(f"The saved token cannot be read: {error}. Delete that file, or set DISCORD_TOKEN.") from None


def save_token(token: str) -> Path:
    """Save the token where only this user can read it, and return the file."""
    file = _token_file()
    file.parent.mkdir(0o700, parents=True, exist_ok=True)
    with disk.writing(file) as partial:
        partial.write_text(f"{token}\n", "utf-8")
    return file


def _path(name: str, typed: str) -> Path | None:
    try:
        return Path(typed).expanduser() if typed else None
    except RuntimeError:
        raise BadSetting(f"The home folder in {name} cannot be found. Give the full path.") from None


def _backup_keep(typed: str) -> int:
    if typed and not (re.fullmatch("[0-9]{1,3}", typed) and int(typed) <= MOST_BACKUPS):
        raise BadSetting(
            f"BACKUP_KEEP must be the number of daily backups to keep, from 1 to {MOST_BACKUPS}, or 0 to take none."
        )
    return int(typed or BACKUPS_KEPT)


def _link(typed: str) -> str:
    if typed and not re.fullmatch(r"https?://[^\s<>]{1,500}", typed):
        raise BadSetting("PRIVACY_URL must be the address of a web page, like https://example.org/privacy.")
    return typed


def need_writable(database: Path) -> None:
    """Refuse a database that is read-only, or whose folder is. SQLite would open it without complaint."""
    folder = disk.nearest_folder(database)
    files = (disk.beside(database, ending) for ending in ("", "-lock", *disk.SIDE_FILES))
    for path in folder, *filter(Path.exists, files):
        if not folder.is_dir() or not os.access(path, os.W_OK):
            raise BadSetting(f"{path} cannot be written: it is read-only. Change its permissions, or SPELLWRIGHT_DB.")


def load() -> Settings:
    """Read the settings, or raise BadSetting. The environment wins over `.env`."""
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

    usual = user_data_path("spellwright", appauthor=False) / "spellwright.db"
    database = _path("SPELLWRIGHT_DB", get("SPELLWRIGHT_DB")) or usual
    return Settings(
        clean_token(get("DISCORD_TOKEN")),
        database,
        _shards(get("SHARD_COUNT"), get("SHARD_IDS")),
        _path("BACKUP_DIR", get("BACKUP_DIR")) or database.parent / "backups",
        _backup_keep(get("BACKUP_KEEP")),
        _link(get("PRIVACY_URL")),
    )
