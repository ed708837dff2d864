"""What each button does. A button carries its campaign, an action and numbers, so it outlives any restart."""

from collections.abc import Awaitable, Callable
from inspect import signature

from msgspec import json

from bot.rules.actions.campaign import exporting, privacy
from bot.rules.actions.casting import casting
from bot.rules.actions.characters import moving
from bot.rules.actions.dm import amending
from bot.rules.actions.homebrew import importing
from bot.rules.actions.log import logbook, undoing
from bot.rules.actions.time import party, resting
from bot.rules.core.errors import Refusal
from bot.rules.service import Answer, Done, Rules
from bot.rules.session import access, inbox
from bot.rules.session.session import Session, Who, dm_channel
from bot.rules.views.cards import Reply
from bot.store.draft import Draft

Handler = Callable[..., Answer | Awaitable[Answer]]

OFFERS: dict[str, Callable[..., Answer]] = {"cast": casting.cast_offered, "import": importing.apply}


async def _take_offer(session: Session, offer: int, index: int) -> Answer:
    found = await session.history.offer(offer, session.who.user)
    choices = json.decode(found[0], type=list[list[str]]) if found else []
    if not found or not 0 <= index < len(choices):
        raise Refusal("That button is not yours, or is too old. Use the command again.")
    if found[1]:
        raise Done
    session.key = offer  # The entry takes the id of the command that asked, so two presses make one entry.
    name, *arguments = choices[index]
    return OFFERS[name](session, *arguments)


async def _refund(session: Session, entry: int) -> Answer:
    access.need_dm(session)
    return await undoing.undo(session, entry, refund=True)


ACTIONS: dict[str, Handler] = {
    "offer": _take_offer,
    "wait": resting.wait_by_button,
    "log": logbook.page,
    "rule": amending.rule_by_button,
    "close": inbox.close,
    "accept": moving.accept,
    "heal": party.heal_by_button,
    "refund": _refund,
    "delete": exporting.delete,
}
_ARGUMENTS = {name: len(signature(handler).parameters) - 1 for name, handler in ACTIONS.items()}


async def press(rules: Rules, who: Who, campaign: int, action: str) -> Reply:
    name, *typed = action.split(":")
    numbers = list(map(int, typed))
    if name == "forget":
        return await privacy.forget(rules, who.user, confirm=True)
    if _ARGUMENTS.get(name) != len(numbers) or any(abs(number) >= 2**63 for number in (campaign, *numbers)):
        raise Refusal("That button no longer works. Use its command.")

    async def load() -> Draft:
        """Buttons work in the campaign's own channels, and in its `dm-channel`."""
        draft = await rules.store.draft(campaign)
        in_dm_channel = draft and dm_channel(draft) == who.channel
        if draft and (in_dm_channel or (await rules.locate(who)).base.id == campaign):
            return draft
        raise Refusal("That button is from a campaign that is not in this channel. Use its command.")

    return await rules.run_in(load, who, lambda session: ACTIONS[name](session, *numbers))
