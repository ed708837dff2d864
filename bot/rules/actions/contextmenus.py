"""What a long press on one of the bot's posts offers. Each is its command, with the post's entry filled in."""

from collections.abc import Mapping

from bot.rules.actions.dm import amending
from bot.rules.actions.log import undoing
from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.service import Answer, Service
from bot.rules.session import access, controls, history
from bot.rules.session.session import Session, Who
from bot.rules.views.cards import Field, Reply

_AMENDMENT = [
    Field("value", "Modifier", "+2 or -3", limits.LABEL.most),
    Field("label", "Why, or the player's words to rule on", "howling wind", limits.LINE.most),
    Field("spell", "Or redo the cast from this line", "fireball +2sp at the ogre", limits.LINE.most),
]


async def _entry(service: Service, who: Who, message: int, command: str) -> tuple[int, int]:
    if found := await service.entry_at(who.channel, message):
        return found
    raise Refusal(f"That is not an entry's own post. Choose the post that players see, or use `{command} entry:`.")


def _need_here(session: Session, campaign: int) -> None:
    if session.id != campaign:
        raise Refusal("That post is from a campaign that is no longer in this channel. Use the command there.")


async def undo(service: Service, who: Who, message: int) -> Reply:
    campaign, number = await _entry(service, who, message, "/undo")

    async def take_back(session: Session) -> Answer:
        _need_here(session, campaign)
        session.typed = f"/undo entry:{number}"
        return await undoing.undo(session, number)

    return await service.run(who, take_back)


async def ask_amendment(service: Service, who: Who, message: int) -> Reply:
    campaign, number = await _entry(service, who, message, "/dm amend")

    async def ask(session: Session) -> Reply:
        _need_here(session, campaign)
        access.need_dm(session)
        if (await history.fetch(session, number)).cast is None:
            raise Refusal(f"#{number} is not a cast, so it cannot be amended. `/undo entry:{number}` takes it back.")
        typed = f"/dm amend entry:{number}"
        return Reply(form=controls.form(session, f"Amend #{number}", ("amend", number), _AMENDMENT, typed))

    return await service.run(who, ask)


async def amend(session: Session, entry: str, *, filled: Mapping[str, str]) -> None:
    """Amend a cast as its form says."""
    number = controls.number(entry)
    session.typed = text.command("/dm amend", {"entry": number, **filled})
    value, label, spell = (filled.get(field.name) for field in _AMENDMENT)
    await amending.amend(session, value=value, label=label, spell=spell, entry=number, caster=None, level=None)
