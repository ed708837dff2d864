"""Why the store would not open, or would not take a write."""

from pathlib import Path


class Unusable(Exception):
    """The file cannot be used as it is. The text is for whoever hosts the bot."""


class Damaged(Unusable):
    """A file is not as it was written. The text says how, and whoever chose the file names it and gives the advice."""


class InUse(Unusable):
    """A running Spellwright has the database."""


class Unavailable(Exception):
    """The disk is full or failing, or another program holds the database. Nothing was written."""


class DiskFault(Unavailable):
    """The cause is the disk, and not another program."""


class Stale(Exception):
    """The campaign changed under this draft. Nothing was written: decide again."""


class Unrecorded(Exception):
    """A bug: a command changed a row and logged no entry for it. Nothing was written."""


class Replayed(Exception):
    """This interaction already has its entry."""


class ChannelTaken(Exception):
    """The channel belongs to another campaign."""


def damage_advice(database: Path, error: Damaged) -> str:
    """Return what to tell the host whose live database is damaged."""
    return (
        f"The database {database} is damaged: {error}. With the bot stopped, run `spellwright restore` to list "
        "the backups."
    )
