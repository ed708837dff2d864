"""Every limit, each set above real use. docs/limits.md is made from this table."""

from msgspec import Struct

from bot.rules.core.errors import Refusal


class Limit(Struct, frozen=True):
    most: int
    what: str
    fix: str

    def check(self, count: int) -> None:
        """Refuse a count that is past the limit."""
        if count > self.most:
            raise Refusal(f"The limit is {self.most:,} {self.what}. {self.fix}")


CASTERS = Limit(100, "player characters in a campaign, retired ones included", "Reuse one with `/caster edit`.")
NPCS = Limit(200, "NPCs in a campaign, retired ones included", "Reuse one with `/caster edit`.")
DMS = Limit(20, "DMs and DM roles in a campaign", "Give them one role instead.")
CHANNELS = Limit(50, "channels in a campaign", "Threads need no link; drop one with `/campaign unlink`.")
KNOWN = Limit(2_500, "spells known by a character", "Drop some with `/spells forget`.")
HOMEBREW = Limit(2_000, "homebrew spells in a campaign", "Drop some with `/dm spell remove:true`.")
MODIFIERS = Limit(50, "DM's modifiers in a campaign", "Drop one with `/dm modifier remove`.")
CAST_MODIFIERS = Limit(8, "modifiers added to one cast", "Combine some into one.")
RULINGS = Limit(2_000, "remembered rulings in a campaign", "Drop some with `/dm rulings drop:`.")
QUESTIONS = Limit(200, "open questions in the inbox; past that the oldest closes as it stands", "")
DOSES = Limit(500, "doses held by a character", "Use some, or `/reagents discard` them.")
CLASSES = Limit(4, "classes for a character", "Drop one with `/caster multiclass remove:true`.")
ITEMS = Limit(100, "items held by a character", "Drop some with `/items remove`.")
ITEM_SPELLS = Limit(25, "spells in an item", "Make it two items.")
PREPARED = Limit(120, "different spells in a day's list", "Prepare more copies of fewer spells.")
RUNNING = Limit(1_000, "running spells in a campaign, and as many secret ones; past that the oldest goes", "")
ADDED = Limit(25, "things that `/ongoing add` keeps on one character", "End one with `/ongoing end`.")
APPLIED = Limit(30, "rolls of a round's damage applied at once", "Apply again for the rest.")
TABLE_ROWS = Limit(1_000, "rows in an outcome table", "Merge some rows.")

NAME = Limit(40, "characters in the name of a character, campaign or unit", "Shorten it.")
LABEL = Limit(60, "characters in a spell's name, a label or a component", "Shorten it.")
LINE = Limit(300, "characters in a cast line, a roll or a spell's details", "Shorten it.")
FACT = Limit(120, "characters in a spell's casting time, range, area, duration or save", "Shorten it.")
TEXT = Limit(1_000, "characters in a spell's description", "Shorten it.")
RESULT = Limit(1_000, "characters in a table's result", "Shorten it.")
COMMANDS = Limit(5, "commands in one post", "Send the rest in another.")
LEARNED = Limit(20, "spells in one `/spells learn`", "Send the list in parts.")
LIST = Limit(6_000, "characters in a list of spells", "Send it in parts.")

DICE = Limit(200, "dice in one roll", "Roll fewer.")
SIDES = Limit(1_000, "sides on a die", "Use a smaller die.")
ROLLS = Limit(20, "rolls in one line", "Send it in parts.")
PARTS = Limit(300, "numbers, dice and signs in one sum", "Shorten it.")
BRACKETS = Limit(10, "brackets within one another in a roll", "Use fewer.")
TOTAL = Limit(1_000_000_000, "for what a roll could come to", "Use smaller numbers.")
MODIFIER = Limit(100, "either way for a modifier", "Use a smaller one.")
POINTS = Limit(9_999, "for points, hit points and other amounts", "Use a smaller number.")
GOLD = Limit(1_000_000_000, "gp in a purse", "Use a smaller number.")
DAYS = Limit(1_000, "days in one duration or clock jump", "Pass the time in steps.")
ROUNDS = Limit(1_000, "rounds passed at once", "Use `/dm time`.")
EACH_DICE = Limit(40, "dice that one thing rolls each round", "Roll fewer.")
ROUND_DICE = Limit(10_000, "dice rolled by running spells in one `/dm round`", "Pass fewer rounds, or use `/dm time`.")
DATE = Limit(1_000_000, "for the campaign's day number", "Use a smaller day.")

CSV_BYTES = Limit(2 * 2**20, "bytes in a file to import", "Split it.")
TABLE_LINES = Limit(TABLE_ROWS.most + 100, "rows in a table's file", TABLE_ROWS.fix)
SLOT_LINES = Limit(200, "rows in a table of spells a day", "Keep one row for each caster level.")
WORKBOOK_BYTES = Limit(10 * 2**20, "bytes in a workbook, unpacked", "Save the one sheet as CSV.")
PART_BYTES = Limit(2**20, "bytes in a workbook's styles or any other part without cells", "Save the sheet as CSV.")
SHEETS = Limit(100, "sheets in a workbook", "Save the one sheet as CSV.")
WORKBOOK_CELLS = Limit(600_000, "cells, values and styles in a workbook", "Save the one sheet as CSV.")
WORKBOOK_TEXT = Limit(10_000_000, "characters in a workbook's cells", "Save the one sheet as CSV.")
SPELL_ROWS = Limit(10_000, "rows in a file of spells", "Split it.")
EXPORT_BYTES = Limit(25 * 2**20, "bytes in a file to restore", "Is it the file that `/campaign export` gave?")
UNPACKED_BYTES = Limit(400 * 2**20, "bytes in a file to restore, unpacked", "Is it an export?")
RECORD_BYTES = Limit(5 * 2**20, "bytes in one line of a file to restore", "Is it an export?")
ENTRY_BYTES = Limit(2**20, "bytes in one entry of the log", "Do it in smaller steps.")
ROWS_BYTES = Limit(48 * 2**20, "bytes of sheets, spells and tables in a file to restore", "Is it an export?")
ENTRIES = Limit(500_000, "entries in a file to restore", "Move the database itself, with `spellwright backup`.")

MAX_LEVEL = 20
MAX_SCORE = 50
MAX_SPELL_LEVEL = 9
KEEP_DAYS = 30  # How long a server's campaigns outlive the bot's removal.
OFFER_DAYS = 90  # How long a Confirm or "did you mean" button works.
