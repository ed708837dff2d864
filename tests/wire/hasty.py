"""`spellwright`, with a short pause between the edits of a live board."""

from functools import partial

from bot import cli, daemon

PAUSE = 0.3  # Seconds.


def main() -> int:
    daemon.Spellwright = partial(daemon.Spellwright, board_pause=PAUSE)
    return cli.main()
