"""What each control does. One that acts calls the same action as the command that it stands for."""

from functools import partial
from inspect import isawaitable

from bot.rules.actions import buttons, contextmenus
from bot.rules.actions.buttons import Pressed
from bot.rules.core.errors import Refusal
from bot.rules.service import Answer, Service
from bot.rules.session import controls
from bot.rules.session.session import Session, Who
from bot.rules.views.cards import Reply

FORMS: dict[str, buttons.Handler] = {"amend": contextmenus.amend}


async def use(service: Service, who: Who, pressed: Pressed) -> Reply:
    """Answer a button, a menu or a form."""
    if not pressed.action.startswith(controls.PREFIX):
        return await buttons.press(service, who, pressed)

    async def act(session: Session) -> Answer:
        name, *words = await controls.read(session, pressed.action, pressed.picked)
        if name not in FORMS:
            raise Refusal(controls.TOO_OLD)
        answer = FORMS[name](session, *words, filled=pressed.filled)
        return await answer if isawaitable(answer) else answer

    return await service.run_in(partial(buttons.load, service, who, pressed.campaign), who, act)
