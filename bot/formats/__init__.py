"""Older formats, read into today's model."""

from bot.formats.campaign import Campaign
from bot.rules.model import rows
from bot.rules.model.entries import read_entry
from bot.store.checking import Documents
from bot.store.converting import Converter, Rows

DOCUMENTS = Documents(rows.KINDS, read_entry)  # They read format 2 and every later one.


def convert(version: int, stored: Rows) -> Converter | None:
    """Return a converter for a campaign in format 1. Format 3 only adds to format 2, which therefore needs none."""
    return Campaign(stored) if version == 1 else None
