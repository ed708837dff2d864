"""Run a bot against the stand-in: `python -m tests.wire.launch PORT module:function [args...]`.

This runs inside the measured process, so it imports only what discord.py would.
"""

import sys
from importlib import import_module
from typing import Any

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

HOST = "127.0.0.1"


def confine(port: int) -> None:
    """Point discord.py at the stand-in, and refuse every other connection and name look-up."""
    Route.BASE = f"http://{HOST}:{port}/api/v10"  # The webhook adapter uses this class too.
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/")

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event == "socket.connect" and args[1] != (HOST, port):
            raise PermissionError(f"Refused a connection to {args[1]!r}: it is not the stand-in")
        if event == "socket.getaddrinfo" and args[0] != HOST:
            raise PermissionError(f"Refused a look-up of {args[0]!r}: it is not the stand-in")

    sys.addaudithook(audit)


def main() -> None:
    port, target, *args = sys.argv[1:]
    module, function = target.split(":")
    confine(int(port))
    sys.argv = [module, *args]
    sys.exit(getattr(import_module(module), function)())


if __name__ == "__main__":
    main()
