"""`/caster`."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range
from msgspec import structs

from bot.rules.actions import completion
from bot.rules.actions.characters import classes, moving, roster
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
    """The options that `create` and `edit` share."""
    for decorate in (
        app_commands.rename(**_NAMES),
        app_commands.describe(
            name="The caster's name",
            level="Their level, 1 to 20",
            system="Their magic system, or none; the campaign's if left out",
            caster_class="Their class, with magic or without; wizard if left out",
            hp="Their maximum hit points; 0 stops tracking them",
            school="A specialist wizard's school",
            spells="Spells to know with no rolls: fireball, sleep",
            points="What is in the pool now; full for a new caster if left out",
            gold="What is in the purse, for Reagents",
            npc="DMs: keep their numbers from the players",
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
    """From a command's own arguments, by name."""
    values = {field.name: given[field.name] for field in structs.fields(classes.Fields) if field.name in given}
    values["scores"] = {score: given[f"{score}_"] for score in SCORES if given.get(f"{score}_")}
    values["player"] = person(given.get("player"))
    return classes.Fields(**values)


class Casters(Cog):
    group = app_commands.Group(name="caster", description="Make and change casters")

    @group.command(description="Make a caster")
    @_sheet_options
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
        hp: Points = None,
        school: str | None = None,
        spells: str | None = None,
        points: Points = None,
        gold: Gold = None,
        npc: bool | None = None,
        player: discord.User | None = None,
    ) -> None:
        given = locals()
        await self.desk.run(interaction, lambda session: roster.create(session, _fields(given)))

    @group.command(description="Change a caster's sheet")
    @_sheet_options
    @app_commands.describe(
        armor="What they wear: leather, full plate +2, none",
        shield="Whether they carry a shield",
        encumbrance=", ".join(f"{step} {name}" for step, name in enumerate(ENCUMBRANCE)),
        book="Whether their spellbook is to hand",
        trained="Whether they have the Meditation or Cogitation proficiency",
    )
    @app_commands.autocomplete(armor=suggestions(armor.CLASSES))
    @with_caster
    async def edit(
        self,
        interaction: discord.Interaction,
        caster: str | None = None,
        name: str | None = None,
        level: Level | None = None,
        system: str | None = None,
        caster_class: str | None = None,
        str_: Score = None,
        dex_: Score = None,
        con_: Score = None,
        int_: Score = None,
        wis_: Score = None,
        cha_: Score = None,
        hp: Points = None,
        school: str | None = None,
        spells: str | None = None,
        points: Points = None,
        gold: Gold = None,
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

    @group.command(description="Add a further class to a character, or change or drop one")
    @app_commands.rename(caster_class="class", int_="int", wis_="wis", cha_="cha")
    @app_commands.describe(
        caster_class="The class",
        level="Their level in it",
        system="Its magic system; the campaign's if that has the class, or else Slots",
        spells="Spells to know with no rolls: fireball, sleep",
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
        level: Level | None = None,
        system: str | None = None,
        spells: str | None = None,
        remove: bool = False,
        school: str | None = None,
        int_: Score = None,
        wis_: Score = None,
        cha_: Score = None,
        caster: str | None = None,
    ) -> None:
        given = locals()
        await self.desk.run(interaction, lambda session: roster.multiclass(session, _fields(given), caster, remove))

    @group.command(description="Choose your active caster, or bring back a retired one")
    @app_commands.describe(caster="Which caster")
    @with_caster
    async def use(self, interaction: discord.Interaction, caster: str) -> None:
        await self.desk.run(interaction, roster.use, caster)

    @group.command(description="Take a caster out of the party, keeping their sheet")
    @with_caster
    async def retire(self, interaction: discord.Interaction, caster: str | None = None) -> None:
        await self.desk.run(interaction, roster.retire, caster)

    @group.command(description="Show a caster's numbers again after a secret cast, or let the party meet an NPC")
    @with_caster
    async def reveal(self, interaction: discord.Interaction, caster: str | None = None) -> None:
        await self.desk.run(interaction, roster.reveal, caster)

    @group.command(description="Move a caster to another campaign in this server, if its DM accepts")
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
