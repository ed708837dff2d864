"""Why the store would not open, or would not take a write."""


class Unusable(Exception):
    """The file cannot be used as it is. The text is for whoever hosts the bot."""


class Unavailable(Exception):
    """The disk is full or failing, or another program holds the database. Nothing was written."""


class Stale(Exception):
    """The campaign changed under this draft. Nothing was written: decide again."""


class Unrecorded(Exception):
    """A bug: a command changed a row and logged no entry for it. Nothing was written."""


class Replayed(Exception):
    """This interaction already has its entry."""


class ChannelTaken(Exception):
    """The channel belongs to another campaign."""
