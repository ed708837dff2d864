"""Getting a token when the environment and `.env` have none: the saved one, or one that the host pastes."""

import asyncio
import sys
from contextlib import suppress

import discord

from bot import settings
from bot.rules.core import limits
from bot.settings import BadSetting, Settings
from bot.store import checking, database, facts
from bot.store.errors import Unavailable
from bot.store.store import Store

PATIENCE_SECONDS = 20

WELCOME = "Spellwright needs a bot account of its own on Discord. Making one is free, and takes a few minutes."
SAVED_REJECTED = "Discord rejected the saved token. It was probably reset in the developer portal."
PASTED_REJECTED = (
    "Discord rejected that token. Copy the one on the Bot page, and not the Application ID, the Public Key or the "
    "Client Secret. Each Reset Token cancels the token before it."
)
USE_A_TERMINAL = "Run `spellwright run` at a terminal, which will ask you, or set DISCORD_TOKEN."

_BOT = "application"  # The fact that says which bot last ran on a database.


async def note_bot(store: Store, application: int) -> None:
    """Record which bot runs on this database, so that another bot's token can be told from its own."""
    if await facts.get(store, _BOT) != str(application):
        with suppress(Unavailable):  # A bot on a full disk can still answer, and tell its owner.
            await facts.put(store, _BOT, str(application))


async def _identify(token: str) -> discord.AppInfo | None:
    """Return the application that has this token, or None if Discord rejects the token."""
    async with discord.Client(intents=discord.Intents.none()) as client, asyncio.timeout(PATIENCE_SECONDS):
        try:
            await client.login(token)
        except discord.LoginFailure:
            return None
        return client.application


def _risk(chosen: Settings, application: discord.AppInfo) -> str:
    """Return a warning if this bot may not be the one that the database's campaigns were played with."""
    last = facts.in_file(chosen.database, _BOT)
    if last == str(application.id) or not chosen.database.is_file():
        return ""
    with database.opened(chosen.database) as (db, _):
        if not checking.count(db).campaigns:
            return ""
    doubt = "were played with another bot" if last else "may have been played with another bot"
    return (
        f"This token is for the bot {application.name}. The campaigns in {chosen.database} {doubt}. "
        f"A campaign is deleted after {limits.KEEP_DAYS} days if the bot is not in its server."
    )


def _accepts(chosen: Settings, token: str, rejected: str) -> bool:
    """Return whether Discord takes the token and the host wants its bot. If nobody can be asked, raise BadSetting."""
    application = asyncio.run(_identify(token))
    doubt = _risk(chosen, application) if application else rejected
    if not doubt:
        return True
    if not _at_terminal():
        raise BadSetting(f"{doubt} {USE_A_TERMINAL}")
    print(doubt)
    return application is not None and _ask("Type yes to use this bot, or press Enter for another: ").lower() == "yes"


def _at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def _ask(question: str, *, secret: bool = False) -> str:
    from prompt_toolkit import prompt  # It is slow to import, and only a first run needs it.

    try:
        return prompt(question, is_password=secret).strip()
    except EOFError:
        raise BadSetting("No token was given, so the bot did not start.") from None


def _pasted_token() -> str:
    while True:
        try:
            if token := settings.clean_token(_ask("Paste the token here (it stays hidden): ", secret=True)):
                return token
        except settings.NoToken as error:
            print(error)


def token(chosen: Settings) -> str:
    """Return a token that Discord accepts. At a terminal, ask until there is one, and save it."""
    saved = settings.saved_token()
    if saved and _accepts(chosen, saved, SAVED_REJECTED):
        return saved
    if not _at_terminal():
        raise BadSetting(settings.TOKEN_MISSING)
    print(settings.NEW_TOKEN_STEPS if saved else f"{WELCOME}\n{settings.FIRST_TOKEN_STEPS}")
    while not _accepts(chosen, pasted := _pasted_token(), PASTED_REJECTED):
        pass
    try:
        print(f"The token is saved in {settings.save_token(pasted)}, which only you can read.")
    except OSError as error:
        print(f"The token works, but it could not be saved, so you will be asked again next time: {error}")
    return pasted
