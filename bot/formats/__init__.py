"""Older formats, read into today's model."""

from bot.formats.campaign import Campaign
from bot.store.converting import Converter, Rows


def convert(version: int, stored: Rows) -> Converter | None:
    """Return a converter for a campaign in format 1. Format 3 only adds to format 2, which therefore needs none."""
    return Campaign(stored) if version == 1 else None
