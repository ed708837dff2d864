"""One bot process on a stand-in of its own: play steps at it, check every answer, and time them."""

import asyncio
import time
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import psutil
from discord import AppCommandOptionType as Kind
from discord import InteractionResponseType

from benchmarks.stage import Stage
from benchmarks.steps import CONTROL, DM, FORM, GUEST, HOST, MENU, TABLES_A_SERVER, Long, Lucky, Script, Step, leaves
from tests.wire.process import BotProcess, running
from tests.wire.records import Interaction, Message
from tests.wire.world import MANAGER, PLAYER, Channel, File, Guild, Json, User

SPELLWRIGHT = ("bot.cli:main", "run")
PROFILED = ("benchmarks.profiled:main", "run")
BARE = ("benchmarks.bare:main",)
SAVING = ("benchmarks.saving:main",)

PATIENCE = 120.0
POST_SECONDS = 10.0
RETRIES = 3
FIRST_ID = 10**18  # Ids are the same in every run and as long as real ones, so databases can be reused.
EXPORT = "export"  # As an attachment: the latest file that the bot sent in this server.


class Refused(Exception):
    """The bot did not do what was asked, so the time that it took means nothing."""


@dataclass(frozen=True)
class Sample:
    """Averages for one step of a timed batch."""

    cpu: float
    seconds: float
    calls: float


def server_id(table: int) -> int:
    return FIRST_ID + (table // TABLES_A_SERVER << 22)


def channel_id(table: int) -> int:
    return server_id(table) + 1 + table % TABLES_A_SERVER


def _person_id(name: str) -> int:
    return FIRST_ID - zlib.crc32(name.encode())


def _is_wrong(answer: Message, step: Step) -> bool:
    """Return whether an answer lacks the step's words, or else a title, in an embed or in bold at its start."""
    if step.says:
        return step.says not in answer.text
    return not (answer.content.startswith("**") or any(embed.get("title") for embed in answer.embeds))


class _Server(Guild):
    """A server that the DM owns, so that they manage channels other than the one where a command is typed."""

    def json(self, bot: User) -> Json:
        return super().json(bot) | {"owner_id": str(_person_id(DM))}


@asynccontextmanager
async def world(tables: int) -> AsyncIterator[Stage]:
    async with Stage(record=False, deadline=PATIENCE) as discord:
        for table in range(tables):
            guild = discord.guilds.setdefault(server_id(table), _Server(server_id(table)))
            discord.add_channel(guild, f"table-{table}", id=channel_id(table))
        yield discord


@asynccontextmanager
async def started(discord: Stage, target: tuple[str, ...], database: Path | None = None) -> AsyncIterator["Bot"]:
    env = {"SPELLWRIGHT_DB": str(database)} if database else {}
    async with running(discord, *target, env=env, within=PATIENCE) as process:
        yield Bot(discord, process)
        if " ERROR " in process.output:
            raise Refused("The bot logged an error")
        await process.terminate(PATIENCE)
    discord.gateway.drop(resumable=False)


class Bot:
    def __init__(self, discord: Stage, process: BotProcess) -> None:
        self.discord, self.process = discord, process
        self.files: dict[str, File] = {}
        self.latest: dict[int, Message] = {}  # By server.
        self._forms: dict[int, Interaction] = {}  # Likewise.

    async def play(self, scripts: list[Script], in_flight: int = 10) -> None:
        waiting = iter(scripts)

        async def person() -> None:
            for script in waiting:
                for step in script:
                    await self._take(step)

        await asyncio.gather(*(person() for _ in range(in_flight)))
        self.discord.record = False  # A mention turns it on, as its answer can only be found in the history.

    async def timed(self, scripts: list[Script], in_flight: int) -> Sample:
        """Play the scripts and measure them. The CPU and the calls include the bot's work after the last answer."""
        await self.idle()
        cpu, calls, start = self.process.cpu(), self.discord.counts.total(), time.perf_counter()
        await self.play(scripts, in_flight)
        seconds = time.perf_counter() - start
        await self.idle()
        steps = sum(map(len, scripts))
        return Sample(
            (self.process.cpu() - cpu) / steps, seconds / steps, (self.discord.counts.total() - calls) / steps
        )

    async def idle(self) -> None:
        """Wait until the bot sleeps. The kernel's count of its CPU time is only exact then."""
        process, before = psutil.Process(self.process.pid), None
        while (now := self.process.cpu()) != before or process.status() == psutil.STATUS_RUNNING:
            before = now
            await asyncio.sleep(0.002)

    async def _take(self, step: Step) -> None:
        if isinstance(step, Long):
            await self._wait_out(step)
        elif step.line[0] in (MENU, CONTROL, FORM):
            await self._tap(step)
        else:
            for _ in range(RETRIES if isinstance(step, Lucky) else 0):
                with suppress(Refused):
                    await self._send(step)
                    return
            await self._send(step)

    async def _wait_out(self, step: Step) -> None:
        channel, user = self._channel(step.table), self._user(step.who, step.table)
        answer = await self._answer(self.discord.slash(*self._command(step), channel=channel, user=user))
        if _is_wrong(answer, step):
            raise Refused(f"{step} was answered: {answer.text}")

    async def _tap(self, step: Step) -> None:
        """Long-press a post, use a control or send a form. A screen that is changed in place stays the latest."""
        server, user = server_id(step.table), self._user(step.who, step.table)
        if step.line[0] == MENU:
            sent = self.discord.long_press(self.latest[server], step.parts[0], user)
        elif step.line[0] == CONTROL:
            sent = self.discord.use(self.latest[server], step, user)
        else:
            sent = self.discord.submit(self._forms.pop(server), step, user)
        if (await sent.callback(PATIENCE)).body["type"] == InteractionResponseType.modal.value:
            self._forms[server] = sent
            return
        answer = self.latest[server] = await sent.answer(PATIENCE)
        if not step.private:
            with suppress(TimeoutError):  # The post follows the screen.
                await sent.until(lambda: not all(each.private for each in sent.messages), POST_SECONDS)
        if _is_wrong(answer, step) or all(each.private for each in sent.messages) != step.private:
            raise Refused(f"{step} was answered: {[each.text for each in sent.messages]}")

    async def _send(self, step: Step) -> None:
        channel, user = self._channel(step.table), self._user(step.who, step.table)
        match step.line[0]:
            case "?":
                asked = self.discord.autocomplete(*self._command(step), channel=channel, user=user)
                if not await asked.choices(PATIENCE) and not step.may_be_empty:
                    raise Refused(f"{step} was offered no choices")
                return
            case "@":
                answer = await self._mention(step.line[1:], channel, user)
            case "!":
                answer = await self._answer(self._press(step, user))
            case _:
                answer = await self._answer(self.discord.slash(*self._command(step), channel=channel, user=user))
        if _is_wrong(answer, step) or answer.private != step.private:
            raise Refused(f"{step} was answered {'privately' if answer.private else 'publicly'}: {answer.text}")
        self.latest[channel.guild.id] = answer

    async def _answer(self, interaction: Interaction) -> Message:
        answer = await interaction.answer(PATIENCE)
        turns = ":inbox:" in interaction.event["data"].get("custom_id", "")
        if answer is interaction.pressed and answer.text.startswith("Inbox") and not turns:  # The post comes second.
            await interaction.until(lambda: len(interaction.messages) > 1, PATIENCE)
            answer = interaction.messages[1]
        if answer.text == "Done.":  # The post follows in the channel.
            return Message(answer.channel, answer.author, embeds=[{"title": "Done"}])
        return answer

    async def _mention(self, words: str, channel: Channel, user: User) -> Message:
        self.discord.record = True
        self.discord.mention(words, channel=channel, user=user)
        await self.discord.until(lambda: self.discord.history(channel)[-1].author.bot, PATIENCE)
        return self.discord.history(channel)[-1]

    def _press(self, step: Step, user: User) -> Interaction:
        message = self.latest[server_id(step.table)]
        for custom_id in message.custom_ids:
            if custom_id.split(":")[2] == step.line[1:]:
                return self.discord.press(message, custom_id, user=user)
        raise Refused(f"{step} found no such button on: {message.text}")

    @cached_property
    def _options(self) -> dict[str, dict[str, Json]]:
        return dict(leaves(self.discord.commands))

    def _command(self, step: Step) -> tuple[str, dict[str, object]]:
        path, texts = step.parts
        options = self._options[path]
        return path, {name: self._value(Kind(options[name]["type"]), text, step.table) for name, text in texts.items()}

    def _value(self, kind: Kind, text: str, table: int) -> object:
        match kind:
            case Kind.integer:
                return int(text)
            case Kind.boolean:
                return text == "true"
            case Kind.channel:
                return self._channel(table + int(text))
            case Kind.user:
                return self._user(text, table)
            case Kind.attachment:
                return self.latest[server_id(table)].files[0] if text == EXPORT else self.files[text]
        return text

    def _channel(self, table: int) -> Channel:
        return self.discord.channels[channel_id(table)]

    def _user(self, name: str, table: int) -> User:
        id = server_id(table) + 100 if name == GUEST else _person_id(name)
        permissions = MANAGER if name in (DM, HOST) else PLAYER
        return self.discord.users.get(id) or self.discord.add_user(name, permissions, id=id)
