"""Format 1, read into today's model."""

from bot.formats.campaign import Campaign
from bot.store.converting import Converter, Rows


def convert(version: int, stored: Rows) -> Converter:
    """Format 1 is the only older one."""
    return Campaign(stored)
