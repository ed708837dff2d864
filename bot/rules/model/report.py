"""What a command of a magic system has to say."""

from collections.abc import Sequence

from msgspec import Struct

from bot.rules.model.audience import Line


class Report(Struct):
    """What a character did: words that follow their name, and the details."""

    title: str
    lines: Sequence[Line | str] = ()
    granted: Sequence[str] = ()  # What they gave themselves, which others see even if the details are private.
