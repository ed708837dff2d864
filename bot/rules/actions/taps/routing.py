"""What each control does. One that acts calls the same action as the command that it stands for."""

import logging
from collections.abc import Awaitable, Callable
from functools import cache, partial
from inspect import Signature, isawaitable, signature

from bot.rules.actions import buttons, contextmenus
from bot.rules.actions.buttons import Handler, Pressed
from bot.rules.actions.taps import aiming, creating, deciding, panel, resting, working
from bot.rules.core.errors import Refusal
from bot.rules.model.sheet import Sheet
from bot.rules.service import Action, Answer, Done, Service
from bot.rules.session import access, controls, finding
from bot.rules.session.answers import CANCEL
from bot.rules.session.session import Session, Who
from bot.rules.views.cards import Card, Reply, note

Run = Callable[[Action[[]]], Awaitable[Reply]]

log = logging.getLogger(__name__)

# Each of these is given a character whom the asker may act for, and then the control's other words.
SCREENS: dict[str, Handler] = {
    "panel": panel.show,
    "recap": panel.show_recap,
    "hp-form": panel.ask_hit_points,
    "odds": aiming.show,
    "target": aiming.set_target,
    "extras": aiming.set_extras,
    "words": aiming.set_words,
    "rests": resting.show,
    "rest-form": resting.ask_length,
    "job": working.show,
    "job-out": working.take_out,
    "job-page": working.turn,
    "decision": deciding.show,
}
# These change something. Their first word is a cast line to offer afterwards, or is empty for the panel.
ACTS: dict[str, Handler] = {
    "cast": aiming.cast,
    "roll": panel.roll,
    "hp": panel.change_hit_points,
    "rest": resting.rest,
    "sleep": resting.sleep,
    "wait": resting.wait,
    "wake": resting.wake,
    "work": working.work,
    "work-on": working.work_on,
    "decide": deciding.decide,
    "press": lambda session, _sheet, action: buttons.handle(session, action),
}
# These are about no character yet.
OTHERS: dict[str, Handler] = {
    "amend": contextmenus.amend,
    "whose": panel.whose,
    "new-form": creating.ask_first,
    "new": creating.from_first,
    "scores-form": creating.ask_scores,
    "scores": creating.from_scores,
}


@cache
def _signature(handler: Handler) -> Signature:
    return signature(handler)


def _character(session: Session, caster: str) -> Sheet:
    sheet = finding.seen(session, controls.number(caster))
    if sheet is None:
        raise Refusal("That character is no longer here. `/status` shows yours.")
    return access.controlled(session, sheet)


class _Use:
    """One use of a control. What it does is decided first, and then the screen that follows is drawn."""

    def __init__(self, pressed: Pressed) -> None:
        self.pressed = pressed
        self.next_screen: tuple[str, str] | None = None  # A character's id, and a cast line or nothing.

    async def _call(self, handler: Handler, *arguments: object) -> Answer:
        shape = _signature(handler)
        filled = {"filled": self.pressed.filled} if "filled" in shape.parameters else {}
        try:
            shape.bind(*arguments, **filled)
        except TypeError:
            raise Refusal(controls.TOO_OLD) from None
        answer = handler(*arguments, **filled)
        return await answer if isawaitable(answer) else answer

    async def _act_once(self, session: Session) -> None:
        """Key the entry by the screen that held the control, so that two presses make one entry."""
        session.key = -controls.screen_of(self.pressed.action)
        if await session.history.has_acted(session.key):
            raise Done

    async def decide(self, session: Session) -> Answer:
        self.next_screen = None
        match await controls.read(session, self.pressed.action, self.pressed.picked):
            case [name, caster, *words] if name in SCREENS:
                return await self._call(SCREENS[name], session, _character(session, caster), *words)
            case [name, caster, then, *words] if name in ACTS:
                sheet = _character(session, caster)
                self.next_screen = caster, then
                await self._act_once(session)
                answer = await self._call(ACTS[name], session, sheet, *words)
                if isinstance(answer, Card) and not session.logged:  # A question, or a refusal with its fixes.
                    self.next_screen, back = None, controls.back(session, sheet)
                    answer.buttons += [] if back in answer.buttons else [back]
                return answer
            case [name, *words] if name in OTHERS:
                await self._act_once(session)
                answer = await self._call(OTHERS[name], session, *words)
                made = session.sheet(session.logged[0].number) if session.logged else None
                self.next_screen = (str(made.id), "") if made else None
                return answer
        raise Refusal(controls.TOO_OLD)

    async def draw(self, session: Session) -> Card:
        assert self.next_screen
        sheet, line = _character(session, self.next_screen[0]), self.next_screen[1]
        return await (aiming.show(session, sheet, line) if line else panel.show(session, sheet))


def _leave_waiting_to(screen: Card, reply: Reply) -> None:
    """Take Pass the time off a new post if the screen has it, since only the screen's leads on to what comes next."""
    if any(button.label == resting.PASS for button in screen.buttons):
        for card in filter(None, (reply.public.card if reply.public else None, reply.private)):
            card.buttons = [button for button in card.buttons if button.label != resting.PASS]


async def _decide(run: Run, this: _Use, pressed: Pressed) -> Reply:
    try:
        reply = await run(this.decide)
    except Refusal as refusal:
        return Reply(private=note(str(refusal)))
    if pressed.private and not (this.next_screen or reply.public or reply.notices):
        reply.turned, reply.private = reply.private, None
    return reply


async def use(service: Service, who: Who, pressed: Pressed) -> Reply:
    """Answer a button, a menu or a form. A private screen is changed in place."""
    run, this = partial(service.run_in, partial(buttons.load, service, who, pressed.campaign), who), _Use(pressed)
    if pressed.action.startswith(controls.PREFIX):
        reply = await _decide(run, this, pressed)
    else:
        reply = await buttons.press(service, who, pressed)
        backs = filter(None, map(controls.panel_of, pressed.beside))
        is_answered = pressed.action in reply.used_up or pressed.action.startswith(CANCEL.action)
        if pressed.private and is_answered and (caster := next(backs, None)):
            this.next_screen = caster, ""  # It has settled a question that a screen led to.
    if not this.next_screen or (reply.private and not pressed.private):
        return reply
    try:
        drawn = await run(this.draw)
    except Refusal:
        return reply
    except Exception:  # It may be committed: nothing may look like a failure now.
        log.exception("Campaign %s: could not draw the next screen", pressed.campaign)
        return reply
    assert drawn.private
    reply.campaign, reply.plain = drawn.campaign, drawn.plain
    if pressed.private:
        reply.turned = drawn.private
        _leave_waiting_to(drawn.private, reply)
    else:
        reply.private = drawn.private
    return reply
