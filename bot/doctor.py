"""`spellwright doctor`: check the settings, the database and the bot's account, and change nothing."""

import asyncio
import os
import shutil
import stat
from typing import Literal

import discord

from bot.rules.core import text
from bot.settings import BadSetting, Settings, Shards, need_writable
from bot.store import database
from bot.store.errors import Unavailable, Unusable
from bot.ui import channels
from bot.ui.failures import SEND_ERRORS, diagnose

Finding = tuple[Literal["ok", "advice", "PROBLEM"], str]

LEAST_FREE_BYTES = 50 * 2**20
PATIENCE_SECONDS = 20


def _storage(settings: Settings) -> Finding:
    path = settings.database.absolute()
    need_writable(path)
    if shutil.disk_usage(next(parent for parent in path.parents if parent.exists())).free < LEAST_FREE_BYTES:
        return "PROBLEM", f"The disk of {path} is nearly full. Free some space."
    if not path.exists():
        return "ok", f"{path}: will be made on the first run"
    contents = database.check(path)
    if os.name == "posix" and path.stat().st_mode & stat.S_IROTH:
        return "PROBLEM", f"{path} holds secrets, and any user of this machine may read it. Use `chmod 600` on it."
    return "ok", f"{path}: {contents}"


def _storage_or_error(settings: Settings) -> Finding:
    try:
        return _storage(settings)
    except (BadSetting, Unusable, Unavailable, OSError) as error:
        return "PROBLEM", str(error)


def _install(application: discord.AppInfo) -> Finding:
    """The portal's own link and the Add App button ask for whatever its Default Install Settings say."""
    config = application.guild_integration_config
    asked = (config and config.oauth2_install_params) or application.install_params
    fixes = []
    if asked and "bot" not in asked.scopes:
        fixes.append("Under Installation, add the `bot` scope to Guild Install, or servers get no bot user.")
    if asked and (lacking := channels.lacking(asked.permissions)):
        fixes.append(f"Under Installation, add {text.listed(lacking)} to Guild Install.")
    if application.bot_require_code_grant:
        fixes.append("Under Bot, turn off Requires OAuth2 Code Grant, or no invite link works.")
    if application.interactions_endpoint_url:
        fixes.append("Under General Information, clear Interactions Endpoint URL, or no command reaches the bot.")
    if fixes:
        return "PROBLEM", " ".join(["Open the developer portal.", *fixes])
    return "ok", f"invite it with {channels.invite(application.id)}"


def _privacy(application: discord.AppInfo, settings: Settings) -> Finding:
    if not application.privacy_policy_url:
        return "advice", "Discord's terms ask for a Privacy Policy URL, under General Information in the portal."
    return "ok", settings.privacy_url or application.privacy_policy_url


async def _account(settings: Settings) -> dict[str, Finding]:
    if not settings.token:
        return {"Discord": ("PROBLEM", "Not tried: DISCORD_TOKEN is not set. `spellwright run` gives the steps.")}
    try:
        async with discord.Client(intents=discord.Intents.none()) as client, asyncio.timeout(PATIENCE_SECONDS):
            await client.login(settings.token)
            shards, _, logins = await client.http.get_bot_gateway()
            application = client.application or await client.application_info()
    except discord.LoginFailure:
        words = "Discord rejected DISCORD_TOKEN. Reset the token in the developer portal, and copy it again."
        return {"Discord": ("PROBLEM", words)}
    except SEND_ERRORS as error:
        return {"Discord": ("PROBLEM", diagnose(error))}
    allowed = f"Discord suggests {shards} shard(s) and allows {logins['remaining']} more logins today"
    return {
        "Discord": ("ok", f"signed in as {client.user}; {allowed}"),
        "Install": _install(application),
        "Privacy": _privacy(application, settings),
    }


def _shards(shards: Shards) -> str:
    return f"shards {', '.join(map(str, shards.ids))} of {shards.count}" if shards.ids else "one process, all shards"


def examine(settings: Settings) -> bool:
    findings: dict[str, Finding] = {
        "Settings": ("ok", _shards(settings.shards)),
        "Database": _storage_or_error(settings),
        **asyncio.run(_account(settings)),
    }
    for name, (verdict, words) in findings.items():
        print(f"{verdict:<7} {name}: {words}")
    return all(verdict != "PROBLEM" for verdict, _ in findings.values())
