"""`/caster`."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range
from msgspec import structs

from bot.rules.actions import completion
from bot.rules.actions.characters import classes, moving, roster
from bot.rules.actions.taps import creating
from bot.rules.core import armor, limits
from bot.rules.core.errors import Refusal
from bot.rules.core.schools import SCHOOLS
from bot.rules.model.sheet import ENCUMBRANCE, SCORES
from bot.rules.reading import classnames
from bot.rules.service import Answer
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS, houserules
from bot.rules.systems.nomagic import NONE
from cogs.base import Channel, Cog, choices, completer, permissions_in, person, suggestions, with_caster

Level = Range[int, 1, limits.MAX_LEVEL]
Score = Range[int, 1, limits.MAX_SCORE] | None
Points = Range[int, 0, limits.POINTS.most] | None
Gold = Range[int, 0, limits.GOLD.most] | None

_NAMES = {"caster_class": "class", **{f"{score}_": score for score in SCORES}}
_ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")


CLASS = suggestions([*houserules.CLASSES, *classnames.WITHOUT_MAGIC])


def _sheet_options(command: Any) -> Any:
    """Name, describe and complete the options that `create` and `edit` share."""
    for decorate in (
        app_commands.rename(**_NAMES),
        app_commands.describe(
            school="A specialist wizard's school",
            spells="Spells that they know, added with no roll: fireball, sleep",
            gold="The gold in their purse, for Reagents",
            npc="For DMs: make them an NPC, whose numbers the players cannot see",
            player="Who plays them",
            **{f"{score}_": ability for score, ability in zip(SCORES, _ABILITIES, strict=True)},
        ),
        app_commands.choices(system=choices([*SYSTEMS, NONE])),
        app_commands.autocomplete(
            caster_class=CLASS,
            school=suggestions([*SCHOOLS.specialists, "none"]),
            spells=completer(completion.any_spells),
        ),
    ):
        command = decorate(command)
    return command


def _fields(given: dict[str, Any]) -> classes.Fields:
    """Return the fields that a command's own arguments give."""
    values = {field.name: given[field.name] for field in structs.fields(classes.Fields) if field.name in given}
    values["scores"] = {score: given[f"{score}_"] for score in SCORES if given.get(f"{score}_")}
    values["player"] = person(given.get("player"))
    return classes.Fields(**values)


class Casters(Cog):
    group = app_commands.Group(name="caster", description="Make and change characters")

    @group.command(description="Make a character")
    @_sheet_options
    @app_commands.describe(
        name="The character's name",
        level=f"Their level, 1 to {limits.MAX_LEVEL}",
        system="Their magic system, or none. If left out, the campaign's",
        caster_class="Their class, with magic or without. If left out, wizard",
        hp="Their maximum hit points. If left out, hit points are not tracked",
        points="The spell points or mana that they have now. If left out, all of them",
    )
    async def create(
        self,
        interaction: discord.Interaction,
        name: str,
        level: Level,
        system: str | None = None,
        caster_class: str | None = None,
        str_: Score = None,
        dex_: Score = None,
        con_: Score = None,
        int_: Score = None,
        wis_: Score = None,
        cha_: Score = None,
        hp: str | None = None,
        school: str | None = None,
        spells: str | None = None,
        points: Points = None,
        gold: Gold = None,
        npc: bool | None = None,
        player: discord.User | None = None,
    ) -> None:
        given = locals()
        await self.desk.run(interaction, lambda session: creating.create(session, _fields(given)))

    @group.command(description="Change a character's sheet. What you leave out stays as it is")
    @_sheet_options
    @app_commands.describe(
        name="Their new name",
        level="Their new level: 7, or +1 for one more",
        system="Another magic system for them, or none",
        caster_class="Their new class. If they have several, the one to change",
        hp="Their maximum hit points: 38, or +6 for six more. 0 stops tracking them",
        points="The spell points or mana that they have now",
        armor="What they wear: leather, full plate +2, none",
        shield="Whether they carry a shield",
        encumbrance=", ".join(f"{step} {name}" for step, name in enumerate(ENCUMBRANCE)),
        book="Whether their spellbook is with them",
        trained="Whether they have the Meditation or Cogitation proficiency",
    )
    @app_commands.autocomplete(armor=suggestions(armor.CLASSES))
    @with_caster
    async def edit(
        self,
        interaction: discord.Interaction,
        caster: str | None = None,
        name: str | None = None,
        level: str | None = None,
        system: str | None = None,
        caster_class: str | None = None,
        str_: str | None = None,
        dex_: str | None = None,
        con_: str | None = None,
        int_: str | None = None,
        wis_: str | None = None,
        cha_: str | None = None,
        hp: str | None = None,
        school: str | None = None,
        spells: str | None = None,
        points: str | None = None,
        gold: str | None = None,
        npc: bool | None = None,
        player: discord.User | None = None,
        armor: str | None = None,
        shield: bool | None = None,
        encumbrance: Range[int, 0, len(ENCUMBRANCE) - 1] | None = None,
        book: bool | None = None,
        trained: bool | None = None,
    ) -> None:
        given = locals()
        await self.desk.run(interaction, lambda session: roster.edit(session, _fields(given), caster))

    @group.command(description="Add another class to a character, or change or drop one")
    @app_commands.rename(caster_class="class", int_="int", wis_="wis", cha_="cha")
    @app_commands.describe(
        caster_class="The class",
        level="Their level in that class: 3, or +1 for one more",
        system="Its magic system. A new class gets the campaign's, or Slots if that lacks the class",
        spells="Spells that they know, added with no roll: fireball, sleep",
        remove="Drop this class",
        school="A specialist wizard's school",
        int_="Intelligence, if the class needs it",
        wis_="Wisdom, if the class needs it",
        cha_="Charisma, if the class needs it",
    )
    @app_commands.choices(system=choices([*SYSTEMS, NONE]))
    @app_commands.autocomplete(caster_class=CLASS, spells=completer(completion.any_spells))
    @with_caster
    async def multiclass(
        self,
        interaction: discord.Interaction,
        caster_class: str,
        level: str | None = None,
        system: str | None = None,
        spells: str | None = None,
        remove: bool = False,
        school: str | None = None,
        int_: str | None = None,
        wis_: str | None = None,
        cha_: str | None = None,
        caster: str | None = None,
    ) -> None:
        given = locals()
        await self.desk.run(interaction, lambda session: roster.multiclass(session, _fields(given), caster, remove))

    @group.command(description="Choose which of your characters you are playing, or bring back a retired one")
    @app_commands.describe(caster="Which character")
    @with_caster
    async def use(self, interaction: discord.Interaction, caster: str) -> None:
        await self.desk.run(interaction, roster.use, caster)

    @group.command(description="Take characters out of play, and keep their sheets")
    @app_commands.describe(caster="Who retires: Dave, Mira. If left out, your active character")
    @app_commands.autocomplete(caster=completer(completion.caster_list))
    async def retire(self, interaction: discord.Interaction, caster: str | None = None) -> None:
        await self.desk.run(interaction, roster.retire, caster)

    @group.command(description="Show a character's numbers again after a secret cast, or let the party meet an NPC")
    @with_caster
    async def reveal(self, interaction: discord.Interaction, caster: str | None = None) -> None:
        await self.desk.run(interaction, roster.reveal, caster)

    @group.command(description="Move a character to another campaign in this server, if its DM accepts")
    @app_commands.describe(channel="A channel of that campaign")
    @with_caster
    async def move(self, interaction: discord.Interaction, channel: Channel, caster: str | None = None) -> None:
        async def move(session: Session) -> Answer:
            if not permissions_in(channel, interaction).view_channel:
                raise Refusal("You cannot see that channel. Choose one that you can.")
            if channel.type in (discord.ChannelType.forum, discord.ChannelType.media):  # It takes no posts of its own.
                return await moving.move(session, 0, channel.id, caster)
            return await moving.move(session, channel.id, getattr(channel, "parent_id", 0), caster)

        await self.desk.run(interaction, move)
