"""The one kind of button. All that it needs is in its id, so it works after any restart."""

import re
from typing import Any, Self

import discord

from bot.rules.model.entries import Button

LABEL = 80


class Press(
    discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]],
    template=r"sw:(?P<campaign>[0-9]+):(?P<action>[a-z]+(?::-?[0-9]+)*)",
):
    def __init__(self, campaign: int, action: str, label: str = "", row: int | None = None) -> None:
        super().__init__(discord.ui.Button(label=label[:LABEL], custom_id=f"sw:{campaign}:{action}"), row=row)
        self.campaign, self.action = campaign, action

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(int(match["campaign"]), match["action"], getattr(item, "label", None) or "")

    async def callback(self, interaction: discord.Interaction) -> None:
        interaction.client.dispatch("press", interaction, self)


def view(buttons: list[Button], campaign: int) -> discord.ui.View:
    made = discord.ui.View(timeout=None)
    for button in buttons:
        made.add_item(Press(campaign, button.action, button.label, button.row))
    made.stop()  # Or discord.py would keep it in memory, to no purpose.
    return made
