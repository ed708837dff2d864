"""`spellwright doctor`: check the settings, the database, its backups and the bot's account, and change nothing."""

import asyncio
import os
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import discord

from bot import __version__, formats
from bot.hosting import alerts, restoring
from bot.hosting.firstrun import PATIENCE_SECONDS
from bot.rules.core import text
from bot.settings import BadSetting, Settings, Shards, need_writable, saved_token
from bot.store import checking, disk
from bot.store.errors import Damaged, Unavailable, Unusable, damage_advice
from bot.ui import channels
from bot.ui.failures import SEND_ERRORS, diagnose

Finding = tuple[Literal["ok", "advice", "PROBLEM"], str]

OLD_SECONDS = 2 * 24 * 3600  # Today's backup may not have been due yet.
RECENT_SECONDS = 7 * 24 * 3600


def _storage(settings: Settings) -> Finding:
    path = settings.database.absolute()
    need_writable(path)
    if disk.free_bytes(path) < disk.SPARE_BYTES:
        return "PROBLEM", f"The disk of {path} is nearly full. Free some space."
    if not path.exists():
        return "ok", f"{path}: will be made on the first run"
    try:
        contents = checking.check_file(path, formats.DOCUMENTS)
    except Damaged as error:
        return "PROBLEM", damage_advice(path, error)
    if os.name == "posix" and path.stat().st_mode & stat.S_IROTH:
        return "PROBLEM", f"{path} holds secrets, and any user of this machine may read it. Use `chmod 600` on it."
    return "ok", f"{path}: {contents}"


def _backups(settings: Settings) -> Finding:
    folder = settings.backup_folder.absolute()
    newest = restoring.newest(restoring.backups(settings))
    state = f"The newest was taken {restoring.age(newest.taken)}: {newest.path}" if newest else "There is none yet."
    if not settings.backup_keep:
        return "advice", f"Daily backups are off, because BACKUP_KEEP is 0. {state}"
    usual = folder.parent == settings.database.absolute().parent  # The bot makes that folder on its first run.
    place = folder if folder.exists() else folder.parent
    if (place.exists() or not usual) and not (place.is_dir() and os.access(place, os.W_OK)):
        return "PROBLEM", f"{place} is not a folder that can be written to. Make it one, or change BACKUP_DIR. {state}"
    stale = time.time() - newest.taken > OLD_SECONDS if newest else settings.database.exists()
    if stale:
        return "advice", f"The bot takes one a day while it runs, if anything has changed. {state}"
    return "ok", state


def _alerts(settings: Settings) -> Finding:
    recent = []
    with suppress(Unusable, Unavailable):  # The line about the database says why.
        recent = [each for each in alerts.latest(settings.database) if time.time() - each.at < RECENT_SECONDS]
    if not recent:
        return "ok", "The bot has reported no trouble in the last week."
    lines = [f"{restoring.age(each.at)}: {each.words}" for each in recent]
    told = "The bot told its owner of this trouble."
    if not all(each.delivered for each in recent):
        told = f"The bot could not tell its owner of this trouble. {alerts.OPEN_INBOX}"
    return "advice", "\n          ".join([told, *lines])


def _guarded(check: Callable[[Settings], Finding], settings: Settings) -> Finding:
    try:
        return check(settings)
    except (BadSetting, Unusable, Unavailable, OSError) as error:
        return "PROBLEM", str(error)


def _install(application: discord.AppInfo) -> Finding:
    """Check the portal's settings. Its Default Install Settings matter only to its own link and the Add App button."""
    fixes = []
    if application.bot_require_code_grant:
        fixes.append("Under Bot, turn off Requires OAuth2 Code Grant, or no invite link works.")
    if application.interactions_endpoint_url:
        fixes.append("Under General Information, clear Interactions Endpoint URL, or no command reaches the bot.")
    if fixes:
        return "PROBLEM", " ".join(["Open the developer portal.", *fixes])
    link = f"Invite it with {channels.invite(application.id)}"
    config = application.guild_integration_config
    asked = (config and config.oauth2_install_params) or application.install_params
    lacking = channels.lacking(asked.permissions) if asked else []
    if asked and "bot" not in asked.scopes:
        lacking.insert(0, "the `bot` scope")
    if lacking:
        return "advice", (
            f"{link} and not with Discord's Add App button. To make that button work too, add {text.listed(lacking)} "
            "to Guild Install, under Installation in the developer portal."
        )
    return "ok", link


def _privacy(application: discord.AppInfo, settings: Settings) -> Finding:
    if not application.privacy_policy_url:
        return "advice", "Discord's terms ask for a Privacy Policy URL, under General Information in the portal."
    return "ok", settings.privacy_url or application.privacy_policy_url


async def _account(settings: Settings) -> dict[str, Finding]:
    """Sign in without opening a gateway session, and check the application."""
    if not (token := settings.token or saved_token()):
        return {"Discord": ("PROBLEM", "Not tried, because there is no token. `spellwright run` asks for one.")}
    try:
        async with discord.Client(intents=discord.Intents.none()) as client, asyncio.timeout(PATIENCE_SECONDS):
            await client.login(token)
            shards, _, logins = await client.http.get_bot_gateway()
            application = client.application or await client.application_info()
    except discord.LoginFailure:
        return {"Discord": ("PROBLEM", "Discord rejected the token. `spellwright run` says how to get a new one.")}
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
    """Print each finding, and return whether none is a problem."""
    print(f"Spellwright {__version__}", flush=True)
    findings: dict[str, Finding] = {
        "Settings": ("ok", _shards(settings.shards)),
        "Database": _guarded(_storage, settings),
        "Backups": _guarded(_backups, settings),
        "Alerts": _alerts(settings),
        **asyncio.run(_account(settings)),
    }
    for name, (verdict, words) in findings.items():
        print(f"{verdict:<7} {name}: {words}")
    return all(verdict != "PROBLEM" for verdict, _ in findings.values())
