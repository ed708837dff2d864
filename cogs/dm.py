"""`/dm`. Discord's command permissions are per server, so the rules check who is a DM of this campaign."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.rules.actions import completion
from bot.rules.actions.characters import moving
from bot.rules.actions.dm import adjusting, amending, modifiercommands, rulings
from bot.rules.actions.homebrew import editing, fields, importing, owntables
from bot.rules.actions.time import party, rounds
from bot.rules.core import limits
from bot.rules.core.errors import Refusal
from bot.rules.service import Answer
from bot.rules.session import access, inbox
from bot.rules.session.session import Session, Who
from bot.rules.views.cards import Reply
from cogs.base import DURATION, Cog, EntryNumber, choices, completer, download, suggestions, with_caster

CASTER_LIST = completer(completion.caster_list)
WHICH_CAST = {
    "entry": "The cast's number in the log; the latest if left out",
    "caster": "Use this character's latest cast",
}
WHO_ELSE = {
    "caster": "Pass it only for these characters, and leave the date as it is: Dave, Mira",
    "npcs": "NPCs to include: The Lich",
}


class Dm(Cog):
    group = app_commands.Group(name="dm", description="For the campaign's DMs")
    modifier = app_commands.Group(name="modifier", description="Bonuses and penalties on casts to come", parent=group)

    @modifier.command(name="add", description="Add a modifier to later casts")
    @app_commands.describe(
        value="+2 or -3. Add a unit to change only costs in that unit: +4sp, +4mana, +4gp",
        label="The reason that players see: howling wind",
        caster="Whom it is for; everyone if left out",
        to="Whether it changes the roll or the cost; the roll if left out",
        only="Only for one spell, school or spell level: fireball, illusion, level 3",
        until="When it ends: next cast, or a game time such as 2h. If left out, when you remove it",
        hidden="Hide the modifier and the roll's total from players",
    )
    @app_commands.autocomplete(
        only=completer(completion.spells_or_schools), until=suggestions(("next cast", "1 turn", "1h", "1d", "removed"))
    )
    @with_caster
    async def add_modifier(
        self,
        interaction: discord.Interaction,
        value: str,
        label: str,
        caster: str | None = None,
        to: Literal["roll", "cost"] = "roll",
        only: str | None = None,
        until: str | None = None,
        hidden: bool = False,
    ) -> None:
        await self.desk.run(
            interaction,
            modifiercommands.add,
            value=value,
            label=label,
            caster=caster,
            to=to,
            only=only,
            until=until,
            hidden=hidden,
        )

    @modifier.command(name="remove", description="Remove a modifier")
    @app_commands.describe(label="Its label or number", caster="Whose it is, if several share the label")
    @app_commands.autocomplete(label=completer(completion.dm_modifiers))
    @with_caster
    async def remove_modifier(self, interaction: discord.Interaction, label: str, caster: str | None = None) -> None:
        await self.desk.run(interaction, modifiercommands.remove, label, caster)

    @modifier.command(name="list", description="See every modifier, hidden ones too")
    async def list_modifiers(self, interaction: discord.Interaction) -> None:
        await self.desk.run(interaction, modifiercommands.listing)

    @group.command(description="Change a past cast or rule on it, keeping its dice")
    @app_commands.describe(
        value="The modifier: +2 or -3",
        label="Name a new modifier, one to replace, or the component or variation that you are ruling on",
        spell="Redo the latest cast from this corrected line",
        level="When you rule on a variation: the spell level that it counts as from now on",
        effect="Make the spell weaker or stronger. Its damage, healing, count and time all follow",
        **WHICH_CAST,
    )
    @app_commands.autocomplete(label=completer(completion.open_wordings))
    @with_caster
    async def amend(
        self,
        interaction: discord.Interaction,
        value: str | None = None,
        label: str | None = None,
        spell: str | None = None,
        entry: EntryNumber | None = None,
        caster: str | None = None,
        level: Range[int, 1, limits.MAX_SPELL_LEVEL] | None = None,
        effect: Literal["half", "+2 a die", "double", "as rolled"] | None = None,
    ) -> None:
        await self.desk.run(
            interaction,
            amending.amend,
            value=value,
            label=label,
            spell=spell,
            entry=entry,
            caster=caster,
            level=level,
            effect=effect,
        )

    @group.command(description="Spoil a cast. Its cost stays spent")
    @app_commands.describe(**WHICH_CAST)
    @with_caster
    async def interrupt(
        self, interaction: discord.Interaction, caster: str | None = None, entry: EntryNumber | None = None
    ) -> None:
        await self.desk.run(interaction, amending.interrupt, entry, caster)

    @group.command(description="Change a character's points, slots, doses, bindings or gold")
    @app_commands.describe(
        by="+2 or -3",
        what="What to change; points if left out. For example: maximum, slot 3, dose Sleep, binding Web, gold",
        caster="Which character",
        reason="The reason to show in the post",
    )
    @app_commands.autocomplete(what=completer(completion.adjustables, "caster"))
    @with_caster
    async def adjust(
        self,
        interaction: discord.Interaction,
        by: str,
        what: str | None = None,
        caster: str | None = None,
        reason: str | None = None,
    ) -> None:
        await self.desk.run(interaction, adjusting.adjust, by, what, caster, reason)

    @group.command(description="Pass game time for the party, or set the date")
    @app_commands.describe(
        by="How long: 2 turns, 3h, 7d",
        awake="Keep everyone awake. Otherwise they sleep and study on each whole day",
        to="Only set the date: Day 3, 14:00",
        **WHO_ELSE,
    )
    @app_commands.autocomplete(by=DURATION, caster=CASTER_LIST, npcs=CASTER_LIST)
    async def time(
        self,
        interaction: discord.Interaction,
        by: str | None = None,
        awake: bool = False,
        to: str | None = None,
        caster: str | None = None,
        npcs: str | None = None,
    ) -> None:
        await self.desk.run(interaction, party.pass_time, by=by, awake=awake, to=to, caster=caster, npcs=npcs)

    @group.command(name="round", description="Pass rounds, roll what hurts each round, and say what ended")
    @app_commands.describe(count="How many; one if left out", caster="Only these characters: Dave, Mira")
    @app_commands.autocomplete(caster=CASTER_LIST)
    async def pass_rounds(
        self, interaction: discord.Interaction, count: Range[int, 1, limits.ROUNDS.most] = 1, caster: str | None = None
    ) -> None:
        await self.desk.run(interaction, rounds.pass_rounds, count, caster)

    @group.command(description="The party finishes what it was doing, then sleeps")
    @app_commands.rename(without="except")
    @app_commands.describe(
        time="How long: 8h",
        without="Who stays awake: Dave, Mira",
        interrupted="They are woken early. If they sleep again within two hours, the two sleeps add up",
        **WHO_ELSE,
    )
    @app_commands.autocomplete(time=DURATION, without=CASTER_LIST, caster=CASTER_LIST, npcs=CASTER_LIST)
    async def rest(
        self,
        interaction: discord.Interaction,
        time: str,
        without: str | None = None,
        interrupted: bool = False,
        caster: str | None = None,
        npcs: str | None = None,
    ) -> None:
        await self.desk.run(
            interaction, party.rest, time=time, without=without, interrupted=interrupted, caster=caster, npcs=npcs
        )

    @group.command(description="Heal the party's wounded")
    @app_commands.describe(
        by="Hit points for each character; heals them fully if left out", caster="Only these characters: Dave, Mira"
    )
    @app_commands.autocomplete(caster=CASTER_LIST)
    async def heal(
        self,
        interaction: discord.Interaction,
        by: Range[int, 1, limits.POINTS.most] | None = None,
        caster: str | None = None,
    ) -> None:
        await self.desk.run(interaction, party.heal, by, caster)

    @group.command(name="inbox", description="See the rulings and requests that wait for you")
    @app_commands.describe(
        page="A later page",
        close="Close the question about this entry, and change nothing",
        accept="Accept the character who asks to join in this entry",
    )
    async def open_inbox(
        self,
        interaction: discord.Interaction,
        page: Range[int, 1, limits.QUESTIONS.most] = 1,
        close: EntryNumber | None = None,
        accept: EntryNumber | None = None,
    ) -> None:
        async def act(session: Session) -> Answer:
            if close and accept:
                raise Refusal("Give `close:` or `accept:`, one at a time.")
            if close:
                inbox.close_entry(session, close)
            elif accept:
                await moving.accept(session, accept)
            else:
                return await inbox.show(session, page)
            return None

        await self.desk.run(interaction, act)

    @group.command(name="rulings", description="See the remembered rulings, or drop one")
    @app_commands.describe(drop="The ruling to forget: its spell and words")
    @app_commands.autocomplete(drop=completer(completion.rulings))
    async def list_rulings(self, interaction: discord.Interaction, drop: str | None = None) -> None:
        if drop:
            await self.desk.run(interaction, rulings.drop, drop)
        else:
            await self.desk.run(interaction, rulings.listing)

    @group.command(description="Add, change or ban a spell. Type none in a field to clear it")
    @app_commands.rename(schools="school", casting_time="casting-time", aliases="alias")
    @app_commands.describe(
        name="A listed spell to change, or a new name",
        level="0 to 9. A new spell needs it",
        schools="Its school or schools",
        components="V, S, M",
        needs="Components that it cannot do without: V, S",
        casting_time="3 segments, 1 round, 2 turns",
        range="30 yards, touch, or 10 yards + 10 yards/level",
        area="20-foot radius",
        duration="1 turn, 2 rounds/level, until dispelled",
        save="negates, half, none",
        cost="Its own price, in the caster's points or gold",
        effect="Its dice: 1d6/level max 10, or Healing: 1d8+{level}",
        scaling="Other figures that grow: Range {30+20*points} yards",
        aliases="Other names for it",
        classes="Whose lists it is on; anyone may take it up if left out",
        reagents="Reagents only: its named ingredients",
        rare="Ingredients that are not for sale",
        cantrip="Reagents only: the cantrip that comes with it",
        text="Your own description, which players can read",
        banned="Nobody may cast or learn it",
        remove="Remove the spell, or this campaign's changes to a listed spell",
    )
    @app_commands.autocomplete(name=completer(completion.any_spells))
    async def spell(
        self,
        interaction: discord.Interaction,
        name: str,
        level: str | None = None,
        schools: str | None = None,
        components: str | None = None,
        needs: str | None = None,
        casting_time: str | None = None,
        range: str | None = None,
        area: str | None = None,
        duration: str | None = None,
        save: str | None = None,
        cost: str | None = None,
        effect: str | None = None,
        scaling: str | None = None,
        aliases: str | None = None,
        classes: str | None = None,
        reagents: str | None = None,
        rare: str | None = None,
        cantrip: str | None = None,
        text: str | None = None,
        banned: bool | None = None,
        remove: bool = False,
    ) -> None:
        options = locals()  # Each field of a spell is the parameter of the same name.
        given = {field: str(options[field]) for field in fields.READERS if options[field] is not None}
        await self.desk.run(interaction, editing.edit, name, given, remove)

    @group.command(name="import", description="Load spells or a table from a CSV or .xlsx file, after a preview")
    @app_commands.describe(
        file="Spells need the columns name and level. For a table, edit the file from /dm table",
        what="Spells, if left out",
        confirm="Skip the preview",
    )
    @app_commands.choices(what=choices(["spells", *owntables.KINDS]))
    async def import_file(
        self, interaction: discord.Interaction, file: discord.Attachment, what: str = "spells", confirm: bool = False
    ) -> None:
        async def load(who: Who) -> Reply:
            await self.desk.service.ask(who, access.need_dm)
            return await self.desk.service.run(
                who, importing.preview, await download(file, limits.CSV_BYTES), what, confirm
            )

        await self.desk.respond(interaction, load)

    @group.command(description="Get a table as a CSV file to edit, or go back to the standard one")
    @app_commands.describe(what="Which table", reset="Remove this campaign's own version of the table")
    @app_commands.choices(what=choices(owntables.KINDS))
    async def table(self, interaction: discord.Interaction, what: str, reset: bool = False) -> None:
        await self.desk.run(interaction, owntables.hand_over, what, reset)
