"""What the live party board shows, and where a new one goes."""

from msgspec import Struct

from bot.rules.actions.characters import status
from bot.rules.model.audience import GAP, PUBLIC, Line, visible
from bot.rules.session import access, answers, running
from bot.rules.session.session import Session
from bot.rules.views.cards import Card


class Contents(Struct):
    """The party as every player may see it."""

    title: str
    top: list[Line]
    characters: list[list[Line]]
    plain: bool
    ticking: bool  # It can change with no command, since a timer is running in real time.

    def card(self, left_out: int) -> Card:
        """Return the board without its last few characters."""
        kept = self.characters[: len(self.characters) - left_out]
        lines = [*self.top, *(line for each in kept for line in each)]
        if left_out:
            lines += [GAP, Line(f"… and {left_out} more")]
        return Card(self.title, lines, buttons=[answers.MY_CHARACTER])


async def contents(session: Session) -> Contents:
    """Return what the board shows now."""
    post, characters = status.party_parts(session, await running.aims(session))
    public = (visible(lines, PUBLIC) for lines in characters)
    known = [lines for lines in public if any(line.text for line in lines)]  # Or "3 more" would count hidden NPCs.
    ticking = session.options["timers"] == "real" and any(
        access.read_unguarded(session, sheet).sheet.timer for sheet in session.sheets() if sheet.timer
    )
    plain = session.options["style"] == "plain"
    return Contents(f"{post.title} (live)", visible(post.lines, PUBLIC), known, plain, ticking)


def destination(session: Session) -> tuple[int, int, int]:
    """Return the campaign, and the channel and its parent where the board would go. Refuse anyone but a DM.

    From the `dm-channel` it goes to the players, as any public post does.
    """
    access.need_dm(session)
    if session.channel == session.who.channel:
        return session.id, session.channel, session.who.parent
    linked = session.draft.base.places.get(session.channel, session.channel)
    return session.id, session.channel, 0 if linked == session.channel else linked
