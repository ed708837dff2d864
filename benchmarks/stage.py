"""The stand-in as both bots meet it: with no chat, and with the long press that opens a post's menu."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from discord import InteractionResponseType, InteractionType

from benchmarks import driver
from benchmarks.driver import PATIENCE, Refused, channel_id, server_id
from benchmarks.steps import Step
from tests.wire.records import Interaction, Message
from tests.wire.standin import StandIn
from tests.wire.world import User

MENU, FORM = "&", "="  # `&Amend` long-presses the server's latest answer, and `=Amend value:+2` sends its form in.


class Long(Step):
    """A command with a public and a private answer, whose order depends on whether it was slow enough to defer."""


class Stage(StandIn):
    def _announce(self, name: str, message: Message) -> None:
        """No post comes back as a message event: Spellwright would drop it unread, and the bare bot would parse it."""
        for file in message.files:
            self._remember(self._files, file.id, file)

    def long_press(self, message: Message, menu: str, user: User) -> Interaction:
        command = next(each for each in self.commands if each["name"] == menu)
        data = {key: command[key] for key in ("id", "name", "type")}
        data |= {"target_id": str(message.id), "resolved": {"messages": {str(message.id): message.json(self.url)}}}
        return self._interact(InteractionType.application_command, data, message.channel, user, None)

    def submit(self, opened: Interaction, filled: dict[str, str], user: User) -> Interaction:
        assert opened.accepted
        form = opened.accepted.body["data"]
        boxes = (label["component"] for label in form["components"])
        labels = [{"type": 18, "component": box | {"value": filled.get(box["custom_id"], "")}} for box in boxes]
        data = {"custom_id": form["custom_id"], "components": labels}
        return self._interact(InteractionType.modal_submit, data, opened.channel, user, None)


class Bot(driver.Bot):
    discord: Stage

    def __init__(self, plain: driver.Bot) -> None:
        super().__init__(plain.discord, plain.process)
        self._forms: dict[int, Interaction] = {}  # By server.

    async def _take(self, step: Step) -> None:
        if isinstance(step, Long):
            await self._wait_out(step)
        elif step.line[0] in (MENU, FORM):
            await self._use_menu(step)
        else:
            await super()._take(step)

    async def _answer(self, interaction: Interaction) -> Message:
        """When the inbox only turns its page, no post follows."""
        turns = ":inbox:" in interaction.event["data"].get("custom_id", "")
        return await (interaction.answer(PATIENCE) if turns else super()._answer(interaction))

    async def _wait_out(self, step: Step) -> None:
        channel, user = self._channel(step.table), self._user(step.who, step.table)
        answer = await self._answer(self.discord.slash(*self._command(step), channel=channel, user=user))
        if not any(embed.get("title") for embed in answer.embeds):
            raise Refused(f"{step} was answered: {answer.text}")

    async def _use_menu(self, step: Step) -> None:
        server, user, (menu, filled) = server_id(step.table), self._user(step.who, step.table), step.parts
        if step.line[0] == MENU:
            sent = self.discord.long_press(self.latest[server], menu, user)
        else:
            sent = self.discord.submit(self._forms.pop(server), filled, user)
        if (await sent.callback(PATIENCE)).body["type"] == InteractionResponseType.modal.value:
            self._forms[server] = sent
        elif (answer := await sent.answer(PATIENCE)).private:
            raise Refused(f"{step} was answered privately: {answer.text}")


@asynccontextmanager
async def world(tables: int) -> AsyncIterator[Stage]:
    async with Stage(record=False, deadline=PATIENCE) as discord:
        for table in range(tables):
            guild = discord.guilds.setdefault(server_id(table), driver._Server(server_id(table)))
            discord.add_channel(guild, f"table-{table}", id=channel_id(table))
        yield discord


@asynccontextmanager
async def started(discord: Stage, target: tuple[str, ...], database: Path | None = None) -> AsyncIterator[Bot]:
    async with driver.started(discord, target, database) as bot:
        yield Bot(bot)
