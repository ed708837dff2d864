"""The ways in which a call to Discord fails."""

import aiohttp
import discord

CONNECTION_ERRORS = (aiohttp.ClientError, OSError)
SEND_ERRORS = (discord.HTTPException, *CONNECTION_ERRORS)
LOOKUP_ERRORS = (*SEND_ERRORS, discord.InvalidData)  # That is a kind of channel which discord.py does not know.

# Discord's error codes.
UNKNOWN_CHANNEL = 10003
ALREADY_ANSWERED = 40060
TAKES_NO_POSTS = 50008  # A forum, which holds only threads.
DEAD_TOKEN = {10015, 10062, 50027}
UNFIT = {40005, 50035, 200000}  # Too large, malformed, blocked by AutoMod: the fault is in the message, not the place.


def code(error: Exception) -> int:
    """Return Discord's code for the error, or 0 if it has none."""
    return error.code if isinstance(error, discord.HTTPException) else 0


def diagnose(error: Exception) -> str:
    """Return what a host should do about a failure to reach Discord at all."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            f"Discord's certificate cannot be verified ({error.certificate_error}). Install the system's "
            "ca-certificates, or on macOS run Python's Install Certificates.command, and check this machine's date."
        )
    if isinstance(error, discord.HTTPException):
        return f"Discord answered with an error: {error}. If it lasts, see https://discordstatus.com."
    return f"Discord cannot be reached ({type(error).__name__}: {error}). Check the network."
