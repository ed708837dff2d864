"""Buttons, menus and forms. All that one needs is in its id, so it works after any restart."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import discord

from bot.rules.actions.buttons import Pressed
from bot.rules.core import text
from bot.rules.model.entries import Button
from bot.rules.views.cards import Form, Menu

BUTTON_LABEL, OPTION_LABEL, PROMPT, FORM_LABEL = 80, 100, 150, 45  # Discord's limits, in characters.

_ID = re.compile(r"sw:(?P<campaign>[0-9]{1,19}):(?P<action>.+)")
_STYLES = {False: discord.ButtonStyle.secondary, True: discord.ButtonStyle.primary}


def read(interaction: discord.Interaction) -> Pressed | None:
    """Return the button, menu or form that was used, or None if the interaction is not one of ours."""
    data: Any = interaction.data
    if not (found := _ID.fullmatch(data.get("custom_id", ""))):
        return None
    message, boxes = interaction.message, (label["component"] for label in data.get("components", ()))
    return Pressed(
        int(found["campaign"]),
        found["action"],
        [button.action for button in _buttons_on(message)] if message else [],
        message is not None and message.flags.ephemeral,
        data.get("values", []),
        {box["custom_id"]: box["value"] for box in boxes if (box["value"] or "").strip()},
    )


def _buttons_on(message: discord.Message) -> Iterator[Button]:
    for number, row in enumerate(message.components):
        for part in getattr(row, "children", ()):
            if isinstance(part, discord.Button) and (found := _ID.fullmatch(part.custom_id or "")):
                yield Button(part.label or "", found["action"], row=number, main=part.style is _STYLES[True])


def without(message: discord.Message, actions: Collection[str], campaign: int) -> discord.ui.View:
    """Return the message's buttons, less those with these actions."""
    return view([button for button in _buttons_on(message) if button.action not in actions], (), campaign)


def _select(menu: Menu, campaign: int) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(
            label=text.clipped(option.label, OPTION_LABEL),
            value=option.value,
            description=text.clipped(option.hint, OPTION_LABEL) or None,
            default=option.chosen,
        )
        for option in menu.options
    ]
    return discord.ui.Select(
        custom_id=f"sw:{campaign}:{menu.action}",
        placeholder=text.clipped(menu.prompt, PROMPT),
        options=options,
        min_values=0 if menu.several else 1,
        max_values=len(options) if menu.several else 1,
    )


def view(buttons: Sequence[Button], menus: Sequence[Menu], campaign: int) -> discord.ui.View:
    """Return the menus, each on its own row, and under them the buttons."""
    made = discord.ui.View(timeout=None)
    for menu in menus:
        made.add_item(_select(menu, campaign))
    for button in buttons:
        label, action = text.clipped(button.label, BUTTON_LABEL), f"sw:{campaign}:{button.action}"
        made.add_item(discord.ui.Button(label=label, custom_id=action, row=button.row, style=_STYLES[button.main]))
    made.stop()  # Or discord.py would keep it in memory, to no purpose.
    return made


def modal(form: Form, campaign: int) -> discord.ui.Modal:
    made = discord.ui.Modal(title=text.clipped(form.title, FORM_LABEL), custom_id=f"sw:{campaign}:{form.action}")
    for field in form.fields:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=field.name, placeholder=field.example, required=field.required, max_length=field.most
        )
        made.add_item(discord.ui.Label(text=text.clipped(field.label, FORM_LABEL), component=box))
    made.stop()
    return made
