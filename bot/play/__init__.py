"""The terminal table: the real bot, played at a prompt instead of on Discord."""

from bot.play.console import main
from bot.play.message import Message
from bot.play.table import Table, open_table

__all__ = ["Message", "Table", "main", "open_table"]
