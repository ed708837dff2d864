"""`spellwright doctor`: check the settings, the database and the connection, and change nothing."""

import asyncio
import os
import shutil
import stat

import discord

from bot.client import invite
from bot.settings import Settings, Shards
from bot.store import database
from bot.store.errors import Unavailable, Unusable
from bot.ui.courier import SEND_ERRORS

LEAST_FREE_BYTES = 50 * 2**20
PATIENCE_SECONDS = 20


def _storage(settings: Settings) -> tuple[bool, str]:
    path = settings.database.absolute()
    folder = next(parent for parent in path.parents if parent.exists())
    if not folder.is_dir() or not os.access(path if path.exists() else folder, os.W_OK):
        return False, f"{path} cannot be written. Change its permissions, or SPELLWRIGHT_DB."
    if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
        return False, f"The disk of {path} is nearly full. Free some space."
    if not path.exists():
        return True, f"{path}: will be made on the first run"
    contents = database.check(path)
    if os.name == "posix" and path.stat().st_mode & stat.S_IROTH:
        return False, f"{path} holds secrets, and any user of this machine may read it. Use `chmod 600` on it."
    return True, f"{path}: {contents}"


async def _connection(settings: Settings) -> tuple[bool, str]:
    if not settings.token:
        return False, "Not tried: DISCORD_TOKEN is not set. `spellwright run` gives the steps."
    try:
        async with discord.Client(intents=discord.Intents.none()) as client, asyncio.timeout(PATIENCE_SECONDS):
            await client.login(settings.token)
            shards, _, logins = await client.http.get_bot_gateway()
            return True, (
                f"signed in as {client.user}; Discord suggests {shards} shard(s) and allows {logins['remaining']} more "
                f"logins today. Invite it with {invite(client.application_id or 0)}"
            )
    except discord.LoginFailure:
        return False, "Discord rejected DISCORD_TOKEN. Reset the token in the developer portal, and copy it again."
    except SEND_ERRORS as error:
        return False, f"Discord cannot be reached ({type(error).__name__}). Check the network."


def _shards(shards: Shards) -> str:
    return f"shards {', '.join(map(str, shards.ids))} of {shards.count}" if shards.ids else "one process, all shards"


def _storage_or_error(settings: Settings) -> tuple[bool, str]:
    try:
        return _storage(settings)
    except (Unusable, Unavailable, OSError) as error:
        return False, str(error)


def examine(settings: Settings) -> bool:
    findings = {
        "Settings": (True, _shards(settings.shards)),
        "Database": _storage_or_error(settings),
        "Discord": asyncio.run(_connection(settings)),
    }
    for name, (sound, words) in findings.items():
        print(f"{'ok     ' if sound else 'PROBLEM'} {name}: {words}")
    return all(sound for sound, _ in findings.values())
