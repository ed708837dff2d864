"""The one kind of button. All that it needs is in its id, so it works after any restart."""

import re
from collections.abc import Collection
from typing import Any, Self

import discord

from bot.rules.actions.buttons import Pressed
from bot.rules.model.entries import Button

LABEL = 80
_ID = re.compile(r"sw:(?P<campaign>[0-9]+):(?P<action>[a-z]+(?::-?[0-9]+)*)")


class Press(discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template=_ID):
    def __init__(self, campaign: int, action: str, label: str = "", row: int | None = None) -> None:
        super().__init__(discord.ui.Button(label=label[:LABEL], custom_id=f"sw:{campaign}:{action}"), row=row)
        self.campaign, self.action = campaign, action

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(int(match["campaign"]), match["action"], getattr(item, "label", None) or "")

    async def callback(self, interaction: discord.Interaction) -> None:
        message = interaction.message
        assert message
        beside = [button.action for button in _on(message)]
        interaction.client.dispatch(
            "press", interaction, Pressed(self.campaign, self.action, beside, message.flags.ephemeral)
        )


def _on(message: discord.Message) -> list[Button]:
    return [
        Button(getattr(part, "label", None) or "", found["action"], row=number)
        for number, row in enumerate(message.components)
        for part in getattr(row, "children", ())
        if (found := _ID.fullmatch(part.custom_id or ""))
    ]


def without(message: discord.Message, actions: Collection[str], campaign: int) -> discord.ui.View:
    """The message's buttons, less these."""
    return view([button for button in _on(message) if button.action not in actions], campaign)


def view(buttons: list[Button], campaign: int) -> discord.ui.View:
    made = discord.ui.View(timeout=None)
    for button in buttons:
        made.add_item(Press(campaign, button.action, button.label, button.row))
    made.stop()  # Or discord.py would keep it in memory, to no purpose.
    return made
