"""Running spells."""

from bot.rules.model.entries import Entry
from bot.rules.session.session import Session
from bot.store.draft import Change


def before_record(session: Session, entry: Entry) -> None:
    """The entry is about to be stored."""


async def after_rewind(session: Session, entry: Entry, sequel: Entry, changes: list[Change]) -> None:
    """`sequel`, an undo or a redo of `entry`, has reverted `changes`, and is about to be recorded."""
