"""`/ongoing` and `/recap`."""

from cogs.base import Cog


class Ongoing(Cog):
    """Running spells."""
