"""`/dm round`."""

from bot.rules.session.session import Session


async def pass_rounds(session: Session, count: int) -> None:
    """Pass rounds for everyone."""
