"""What each button does. A button carries its campaign, an action and numbers, so it outlives any restart."""

import logging
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache, partial
from inspect import isawaitable, signature
from typing import Literal

from msgspec import Struct, json, structs

from bot.rules.actions.campaign import exporting, guide, privacy
from bot.rules.actions.casting import applying, casting, rolling
from bot.rules.actions.characters import moving, spellbook, wounds
from bot.rules.actions.dm import amending, draining
from bot.rules.actions.homebrew import importing
from bot.rules.actions.log import logbook, undoing
from bot.rules.actions.taps import panel
from bot.rules.actions.time import counting, party, resting
from bot.rules.core.errors import Refusal
from bot.rules.model.rows import QUESTIONS
from bot.rules.service import Answer, Done, Service
from bot.rules.session import access, controls, finding, inbox
from bot.rules.session.answers import CANCEL
from bot.rules.session.session import Session, Who, dm_channel
from bot.rules.views.cards import Card, Reply, note
from bot.store.draft import Draft

log = logging.getLogger(__name__)

Handler = Callable[..., Answer | Awaitable[Answer]]

_NUMBERED = re.compile(r"[a-z]+(?::-?[0-9]+)*")
CANCELLED = "Cancelled. Nothing was changed."

OFFERS: dict[str, Handler] = {
    "cast": casting.cast_offered,
    "roll": rolling.roll_offered,
    "apply": applying.apply_offered,
    "hp": wounds.hp_offered,
    "import": importing.apply,
    "add": spellbook.add_offered,
    "learn": spellbook.learn_offered,
}


class Behaviour(Struct, frozen=True):
    """What a button does, and what becomes of its message.

    A button that `turns` shows its private answer in place of a private message. One that `goes` is removed once it
    has worked. One that `stays` changes nothing there.

    With `is_open`, settling is decided after every press, for each such button on the message: so its fellows go with
    it, and so does one that a command has settled. It takes as many of the button's numbers as it needs, and refuses
    a presser who has no say. With `redraw`, a private message is drawn afresh instead.
    """

    handler: Handler
    manner: Literal["turns", "goes", "stays"]
    is_open: Callable[..., Awaitable[bool]] | None = None
    redraw: Callable[[Session], Awaitable[Card]] | None = None


class Pressed(Struct):
    campaign: int
    action: str
    beside: list[str]  # The action of every button on its message.
    private: bool
    picked: list[str] = []  # From a menu.
    filled: dict[str, str] = {}  # In a form.


async def _offer_stands(session: Session, offer: int) -> bool:
    found = await session.history.offer(offer, session.who.user)
    return not (found and found[1])


async def _question_stands(session: Session, asker: int, place: int) -> bool:
    access.need_dm(session)
    return f"{asker}:{place}" in session.draft.all(QUESTIONS)


async def _timer_runs(session: Session, caster: int, entry: int) -> bool:
    if (sheet := finding.seen(session, caster)) is None:
        return not session.is_dm
    timer = access.control(session, sheet).timer
    return timer is not None and timer.entry == entry


async def _take_offer(session: Session, offer: int, index: int) -> Answer:
    found = await session.history.offer(offer, session.who.user)
    choices = json.decode(found[0], type=list[list[str]]) if found else []
    if not found or not 0 <= index < len(choices) or choices[index][0] not in OFFERS:
        raise Refusal(controls.TOO_OLD)
    if found[1]:
        raise Done
    session.key = offer  # The entry takes the id of the command that asked, so two presses make one entry.
    name, *arguments = choices[index]
    answer = OFFERS[name](session, *arguments)
    return await answer if isawaitable(answer) else answer


async def _cancel(session: Session, offer: int) -> Reply:
    """Withdraw an offer, and say so in place of the question."""
    found = await session.history.offer(offer, session.who.user)
    if not found:
        raise Refusal(controls.TOO_OLD)
    if found[1]:
        raise Done
    await session.history.drop_offer(offer, session.who.user)
    return Reply(turned=note(CANCELLED))


async def _redo(session: Session, undo: int) -> Answer:
    session.typed = f"/undo entry:{undo}"
    return await undoing.undo(session, undo)


async def _refund(session: Session, entry: int) -> Answer:
    access.need_dm(session)
    return await undoing.undo(session, entry, refund=True)


ACTIONS = {
    "offer": Behaviour(_take_offer, "goes", _offer_stands),
    "cancel": Behaviour(_cancel, "stays", _offer_stands),
    "wait": Behaviour(resting.wait_by_button, "goes", _timer_runs),
    "log": Behaviour(logbook.page, "turns"),
    "inbox": Behaviour(inbox.show, "turns"),
    "rule": Behaviour(amending.rule_by_button, "goes", _question_stands, inbox.show),
    "close": Behaviour(inbox.close, "goes", _question_stands, inbox.show),
    "accept": Behaviour(moving.accept, "goes", _question_stands, inbox.show),
    "heal": Behaviour(party.heal_by_button, "goes"),
    "apply": Behaviour(applying.apply_by_button, "goes", applying.is_open),
    "applyto": Behaviour(applying.apply_to, "goes", applying.is_open_for),
    "use": Behaviour(counting.use_by_button, "goes"),
    "effect": Behaviour(amending.effect_by_button, "goes"),
    "drain": Behaviour(draining.drain, "goes"),
    "mine": Behaviour(panel.mine, "stays"),
    "redo": Behaviour(_redo, "goes"),
    "help": Behaviour(guide.turn, "turns"),
    "refund": Behaviour(_refund, "goes"),
    "delete": Behaviour(exporting.delete, "goes"),
}


@cache
def _numbers_for(function: Callable[..., object]) -> int:
    return len(signature(function).parameters) - 1


def _read(action: str) -> tuple[Behaviour | None, list[int]]:
    """Return a button's behaviour and numbers. The behaviour is None if this release does not have the button."""
    if not _NUMBERED.fullmatch(action):
        return None, []
    name, *typed = action.split(":")
    behaviour, numbers = ACTIONS.get(name), list(map(int, typed))
    fits = behaviour and _numbers_for(behaviour.handler) == len(numbers) and all(abs(n) < 2**63 for n in numbers)
    return behaviour if fits else None, numbers


def handle(session: Session, action: str) -> Answer | Awaitable[Answer]:
    """Do what a button does, for a control that stands in for it."""
    behaviour, numbers = _read(action)
    if behaviour is None:
        raise Refusal(controls.TOO_OLD)
    return behaviour.handler(session, *numbers)


async def load(service: Service, who: Who, campaign: int) -> Draft:
    """Return the campaign of a pressed button. Refuse unless it is in one of its channels, or its `dm-channel`."""
    draft = await service.store.draft(campaign)
    if draft and (dm_channel(draft) == who.channel or (await service.locate(who)).base.id == campaign):
        return draft
    raise Refusal("That button is from a campaign that is not in this channel. Use its command.")


async def _afterwards(pressed: Pressed, behaviour: Behaviour, session: Session) -> Reply:
    """Return the pressed message as it should now be."""
    if behaviour.redraw and pressed.private:
        return Reply(turned=await behaviour.redraw(session))
    matters: defaultdict[tuple[Callable[..., Awaitable[bool]], tuple[int, ...]], list[str]] = defaultdict(list)
    for action in pressed.beside:
        other, numbers = _read(action)
        if other and other.is_open:
            matters[other.is_open, tuple(numbers[: _numbers_for(other.is_open)])].append(action)
    used_up = []
    for (is_open, about), actions in matters.items():
        with suppress(Refusal):
            if not await is_open(session, *about):
                used_up += actions
    return Reply(used_up=used_up)


async def press(service: Service, who: Who, pressed: Pressed) -> Reply:
    """Do what a button does, and say what becomes of its message."""
    if pressed.action == "forget":  # It belongs to no campaign.
        return structs.replace(await privacy.forget(service, who.user, confirm=True), used_up=[pressed.action])
    if pressed.action == CANCEL.action:
        return Reply(turned=note(CANCELLED))
    behaviour, numbers = _read(pressed.action)
    if behaviour is None or pressed.campaign >= 2**63:
        raise Refusal("That button no longer works. Use its command.")
    run = partial(service.run_in, partial(load, service, who, pressed.campaign), who)
    try:
        reply = await run(lambda session: behaviour.handler(session, *numbers))
    except Refusal as refusal:
        reply = Reply(private=note(str(refusal)))
    else:
        if behaviour.manner == "turns" and pressed.private:
            reply.turned, reply.private = reply.private, None
        elif behaviour.manner == "goes" and not behaviour.is_open:
            reply.used_up = [pressed.action]
    if behaviour.is_open:
        try:
            after = await run(partial(_afterwards, pressed, behaviour))
        except Refusal:
            pass
        except Exception:  # It may be committed: nothing may look like a failure now.
            log.exception("Campaign %s: could not tidy a pressed message", pressed.campaign)
        else:
            reply.campaign, reply.plain = after.campaign, after.plain
            reply.turned, reply.used_up = reply.turned or after.turned, after.used_up
    return reply
