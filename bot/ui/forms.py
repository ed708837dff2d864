"""A form as a modal. Like a button, it has all that it needs in its id, so it can be sent in after any restart."""

from typing import Any

import discord

from bot.rules.views.cards import Form


def modal(form: Form, campaign: int) -> discord.ui.Modal:
    made = discord.ui.Modal(title=form.title, custom_id=f"sw:{campaign}:{form.entry}")
    for field in form.fields:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=field.name, placeholder=field.example, required=False, max_length=field.most
        )
        made.add_item(discord.ui.Label(text=field.label, component=box))
    made.stop()  # Or discord.py would keep it in memory, to no purpose.
    return made


def read(interaction: discord.Interaction) -> tuple[int, int, dict[str, str]]:
    """Its campaign and entry, and the fields that were filled in."""
    data: Any = interaction.data
    _, campaign, entry = data["custom_id"].split(":")
    boxes = (label["component"] for label in data["components"])
    return int(campaign), int(entry), {box["custom_id"]: box["value"] for box in boxes if (box["value"] or "").strip()}
