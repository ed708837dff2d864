"""The table itself: takes a line, acts it out on the simulated server, and returns the answer."""

import re
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from discord import ChannelType

from bot.client import Spellwright
from bot.play import forms, longpress
from bot.play.commands import parse
from bot.play.dice import LoadedDice
from bot.play.downloads import Downloads
from bot.play.message import Blocked, Json, Message
from bot.play.options import Options, fixed_choices
from bot.play.server import BOT_NAME, GUILD_ID, Post, Server, buttons, menus
from bot.play.world import World

T = TypeVar("T")

CONTENT_LIMIT = 2000
NO_ANSWER = "The application did not respond."
QUIT = ("quit", "exit")
MENTION = re.compile(rf"@{BOT_NAME}\b", re.IGNORECASE)
EXAMPLES = {
    "/cast fireball +2sp": "A command. /help explains the bot's commands.",
    f"@{BOT_NAME} party": "A message that mentions the bot.",
    f"He points. @{BOT_NAME} [cast sleep]": "A post with a command inside it.",
    "as dave": "Speak as this person. dm may manage channels, and admin the server.",
    "role Keepers": "Give this person a role.",
    "in tavern": "Move to a channel, or to its thread: in tavern/cellar. Only dm can read a channel named dm-...; "
    "one named ...-forum is a forum.",
    "dice 14 3": "Set the first dice of the next command, message or press.",
    "press Confirm": "Press the newest button whose label starts so.",
    "pick Fireball": "Choose the option that starts so, in the newest menu that has one.",
    "fill int:17 wis:12": "Send the form that is open.",
    "suggest /cast spell:fi": "See what autocomplete offers for the last option.",
    "menu Amend #5 value:+2": "Long-press a post, the newest if no number is given. `menu Undo` is the other choice.",
    "quit": "Leave the table.",
}
HELP = "\n".join(f"`{example}` {meaning}" for example, meaning in EXAMPLES.items())


class Table:
    bot: Spellwright
    commands: dict[str, Json]

    def __init__(self, database: Path, seed: int | None, downloads: Path | None) -> None:
        self._database = database
        self._server = Server()
        self._downloads = Downloads(downloads)
        self.dice = LoadedDice(seed)
        self.world = World(self._server)
        self._person = self.world.person("dm")
        self._channel = self.world.channel("table")

    @property
    def person(self) -> str:
        return self.world.people[self._person]

    @property
    def channel(self) -> str:
        return self.world.channels[self._channel]

    @property
    def prompt(self) -> str:
        return f"{self.person} #{self.channel}> "

    async def start(self) -> None:
        self.bot = Spellwright(self._database, source=self.dice, board_pause=0)
        try:
            await self._server.connect(self.bot)
        except BaseException:
            await self.stop()
            raise
        self.commands = self._server.commands()

    async def stop(self) -> None:
        await self._server.disconnect(self.bot)

    async def restart(self) -> None:
        """Replace the bot with a new one on the same database. Old posts and their buttons stay."""
        await self.stop()
        await self.start()

    async def send(self, line: str) -> list[Message]:
        """Act out one line. Return all that the present person saw sent or edited in answer."""
        try:
            return await self._obey(line.strip())
        except Blocked as problem:
            return [self._notice(str(problem))]

    async def complete(self, line: str) -> list[tuple[str, str]]:
        """Return the labels and values that Discord would offer for the option that the line ends in."""
        try:
            self._check_can_read()
            typed = parse(line, self.commands)
        except Blocked:
            return []
        if not typed.options:
            return []
        name = next(reversed(typed.texts), next(iter(typed.options)))
        if typed.options[name].get("autocomplete"):
            sent = Options(typed, self._person, self.world, self._server).while_typing(name)
            choices = await self._server.autocomplete(self._person, self._channel, typed.name, sent)
        else:
            text = typed.texts.get(name, "").casefold()
            choices = [c for c in fixed_choices(typed.options[name]) if text in c["name"].casefold()]
        return [(choice["name"], str(choice["value"])) for choice in choices]

    async def press_id(self, custom_id: str) -> list[Message]:
        """Press a button by its id. If this person sees no such button, a post is made here to carry it."""
        found = self._find_button(lambda button: button["custom_id"] == custom_id)
        post = found[0] if found else self._server.plant_button(self._channel, custom_id)
        return self._answer(await self._server.press(self._person, post, custom_id))

    async def _obey(self, line: str) -> list[Message]:
        if not line or line.startswith("#") or line.lower() in QUIT:
            return []
        if line.startswith("/"):
            return await self._command(line)
        if MENTION.search(line):
            return await self._mention(line)
        word, *words = line.split(maxsplit=1)
        word, rest = word.lower(), "".join(words)
        match word:
            case "help":
                return [self._notice(HELP)]
            case "press" if rest:
                return await self._press(rest)
            case "pick" if rest:
                return await self._pick(rest)
            case "fill" if rest:
                return self._answer(await forms.fill(self._server, self._person, rest))
            case "suggest" if rest:
                labels = [label for label, _ in await self.complete(rest)]
                return [replace(self._notice("" if labels else "Nothing is suggested."), choices=labels)]
            case "menu" if rest:
                return self._answer(await longpress.choose(self._server, self._person, self._channel, rest))
            case "as" if rest:
                self._become(rest)
            case "in" if rest:
                self._move(rest)
            case "role" if rest:
                self._take_role(rest)
            case "dice" if re.fullmatch(r"([1-9][0-9]{0,8}([\s,]+|$))+", rest):
                self.dice.load(map(int, re.findall("[0-9]+", rest)))
            case "as" | "in" | "role" | "dice" | "press" | "menu" | "pick" | "fill" | "suggest":
                example = next(each for each in EXAMPLES if each.startswith(word))
                raise Blocked(f"Type it like this: `{example}`.")
            case _:
                raise Blocked("Start a command with `/`, as in `/help`. Type `help` for the table's own lines.")
        return []

    def _become(self, name: str) -> None:
        person = self.world.person(name)
        if person == self._server.bot_id:
            raise Blocked("That is the bot's name. Choose another, as in `as dave`.")
        self._person = person

    def _move(self, path: str) -> None:
        channel = self.world.channel(path)
        if self._server.channel_type(channel) is ChannelType.forum:
            raise Blocked(f"A forum holds only posts. Type `in {self.world.channels[channel]}/first post`.")
        self._channel = channel

    def _take_role(self, name: str) -> None:
        if (role := self.world.role(name)) != GUILD_ID:  # Everyone has @everyone.
            self._server.give_role(self._person, role)

    def _check_can_read(self) -> None:
        if not self._server.can_read(self._person, self._channel):
            raise Blocked(f"{self.person} cannot read #{self.channel}. Type `as dm` or `in table`.")

    async def _command(self, line: str) -> list[Message]:
        self._check_can_read()
        typed = parse(line, self.commands)
        options = Options(typed, self._person, self.world, self._server).finished()
        return self._answer(await self._server.command(self._person, self._channel, typed.name, options))

    async def _mention(self, line: str) -> list[Message]:
        self._check_can_read()
        content = MENTION.sub(f"<@{self._server.bot_id}>", line)
        if len(content) > CONTENT_LIMIT:
            raise Blocked(f"A message holds {CONTENT_LIMIT} characters. Shorten it.")
        await self._server.say(self._person, self._channel, content)
        return self._answer(answered=True)  # A bot may ignore a message.

    async def _press(self, label: str) -> list[Message]:
        found = self._find_button(lambda button: _label(button).casefold().startswith(label.casefold()))
        if not found:
            raise Blocked(
                f"{self.person} sees no button that starts with `{label[:80]}`. "
                "Check its label, or type `as` and the name of someone who sees it."
            )
        return self._answer(await self._server.press(self._person, *found))

    async def _pick(self, label: str) -> list[Message]:
        """Choose from a menu. Where several can be chosen, choosing one again takes it out."""

        def matching(post: Post) -> Iterator[tuple[Json, str]]:
            options = [(menu, option) for menu in menus(post) for option in menu["options"]]
            options.sort(key=lambda pair: _label(pair[1]).casefold().split(" · ")[0] != label.casefold())
            return (
                (menu, each["value"]) for menu, each in options if _label(each).casefold().startswith(label.casefold())
            )

        if not (found := self._newest(matching)):
            raise Blocked(
                f"{self.person} sees no menu with a choice that starts with `{label[:80]}`. `/status` has menus."
            )
        post, (menu, value) = found
        chosen = [each["value"] for each in menu["options"] if each.get("default") and not menu["min_values"]]
        values = [each for each in chosen if each != value] if value in chosen else [*chosen, value]
        return self._answer(await self._server.pick(self._person, post, menu["custom_id"], values))

    def _find_button(self, wanted: Callable[[Json], bool]) -> tuple[Post, str] | None:
        """Return the newest such button, as its post and its id."""
        return self._newest(lambda post: (button["custom_id"] for button in buttons(post) if wanted(button)))

    def _newest(self, find: Callable[[Post], Iterator[T]]) -> tuple[Post, T] | None:
        """Return the newest post in which something is found, here or failing that anywhere, and what was found."""

        def newest(channel: int) -> tuple[Post, T] | None:
            return next(
                ((post, each) for post in self._server.history(self._person, channel) for each in find(post)), None
            )

        anywhere = filter(None, map(newest, self.world.channels))
        return newest(self._channel) or max(anywhere, key=lambda found: found[0].id, default=None)

    def _answer(self, answered: bool) -> list[Message]:
        self.dice.load(())
        messages = [self._message(post, edit) for post, edit in self._server.news(self._person)]
        if form := self._server.forms.get(self._person):
            asks = (f"`{label['component']['custom_id']}:` {label['label']}" for label in form.modal["components"])
            words = "\n".join([f"**{form.modal['title']}**", *asks])
            messages.append(Message(private=True, content=words, channel=self.channel, form=list(form.boxes)))
        return messages if answered else [*messages, self._notice(NO_ANSWER)]

    def _message(self, post: Post, edit: bool) -> Message:
        shown = buttons(post)
        return Message(
            private=post.is_ephemeral,
            content=post.content,
            channel=self.world.channels.get(post.channel_id, "direct message"),
            embeds=post.embeds,
            buttons=[_label(button) for button in shown],
            custom_ids=[button.get("custom_id", "") for button in shown],
            choices=[_label(option) for menu in menus(post) for option in menu["options"]],
            files=[
                self._downloads.save(file["url"], file["filename"], self._server.download(file["url"]))
                for file in post.attachments
            ],
            edit=edit,
        )

    def _notice(self, text: str) -> Message:
        return Message(private=True, content=text, channel=self.channel, from_table=True)


def _label(button: Json) -> str:
    return str(button["label"])


@asynccontextmanager
async def open_table(database: Path, *, seed: int | None = None, downloads: Path | None = None) -> AsyncIterator[Table]:
    """Run the bot on `database`, starting as `dm` in `#table`.

    `seed` makes the dice repeatable. `downloads` is where the folder for the bot's files is made.
    """
    names = database.with_name(f"{database.name}.table.json")
    table = Table(database, seed, downloads)
    table.world.load(names)
    await table.start()
    try:
        yield table
    finally:
        await table.stop()
        table.world.save(names)
