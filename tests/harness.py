"""A terse way to play the terminal table in tests, which also checks the limits that simcord does not."""

import logging
import re
import tomllib
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.client import Spellwright
from bot.play import Message, Table, open_table
from bot.play.server import UPLOAD_LIMIT
from bot.play.table import CONTENT_LIMIT, NO_ANSWER
from bot.rules.core import data
from bot.ui.render import BLANK, ROW_BREAK

SAMPLE = "\n".join(tomllib.loads(data.read("sample.toml"))["lines"])
CHOICES_LIMIT = 25
CHOICE_LENGTH_LIMIT = 100
NOT_SHOWN = {"choices", "form", "type", "url", "icon_url", "timestamp", "files"}
PLACES = {"title": -2, "description": -1, "footer": 1}  # Reading order; discord.py's JSON has another.


def plain(text: str) -> str:
    """Text without markdown or runs of spaces."""
    text = re.sub(r"(?<!\\)\[(#\d+)\]\(https://discord\.com/channels/[\d/]+\)", r"\1", text)
    text = re.sub(r"[*_`\\]", "", text.replace(BLANK, " ").replace(ROW_BREAK, " · ")).replace("\N{MINUS SIGN}", "-")
    return re.sub(r"(?<=\d) ?/ ?(?=\d)", "/", " ".join(text.split()))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item)
    elif isinstance(value, dict):
        keys = sorted((key for key in value if key not in NOT_SHOWN), key=lambda key: PLACES.get(key, 0))
        yield from _strings([value[key] for key in keys])


@dataclass(frozen=True, repr=False)
class Answer:
    """All that one person saw in answer to one line."""

    messages: list[Message]

    @property
    def text(self) -> str:
        return plain(" ¦ ".join(filter(None, _strings([message.to_json() for message in self.messages]))))

    @property
    def public(self) -> "Answer":
        return Answer([message for message in self.messages if not message.private])

    @property
    def public_text(self) -> str:
        return self.public.text

    @property
    def posted(self) -> bool:
        return bool(self.public.messages)

    @property
    def private(self) -> bool:
        return bool(self.messages) and not self.posted

    @property
    def blocked(self) -> bool:
        """Whether the table answered by itself, so that the bot never saw the line."""
        return any(message.from_table for message in self.messages)

    @property
    def refused(self) -> bool:
        """A refusal is the one answer that has no title."""
        return self.private and not any(
            each.embeds or each.content.startswith(("**", "Done.")) for each in self.messages
        )

    @property
    def outcome(self) -> str | None:
        """`Normal`, for the title `Normal · Dave casts Fireball`. A cast that names no outcome is a `Success`."""
        titles = (embed.get("title", "") for message in self.messages for embed in message.embeds)
        told = (title if "·" in title else "Success" for title in titles if re.search("·| casts | uses ", title))
        leads = (plain(title.split("·")[0]) for title in told)
        return next((re.sub(r"^\W+|\W+$", "", lead) for lead in leads), None)

    @property
    def buttons(self) -> list[str]:
        return [label for message in self.messages for label in message.buttons]

    @property
    def choices(self) -> list[str]:
        return [label for message in self.messages for label in message.choices]

    @property
    def form(self) -> list[str]:
        return [name for message in self.messages for name in message.form]

    @property
    def custom_ids(self) -> list[str]:
        return [custom_id for message in self.messages for custom_id in message.custom_ids]

    @property
    def files(self) -> list[Path]:
        return [path for message in self.messages for path in message.files]

    def __contains__(self, text: str) -> bool:
        """Match whole words and numbers, in any case."""
        return bool(re.search(rf"(?<!\w){re.escape(plain(text).casefold())}(?!\w)", self.text.casefold()))

    def __repr__(self) -> str:
        def describe(message: Message) -> str:
            kind = "table" if message.from_table else "private" if message.private else "public"
            edit = " edit" if message.edit else ""
            files = "".join(f" ¦ {path.name}" for path in message.files)
            return f"[{kind}{edit} #{message.channel}] {Answer([message]).text}{files}"

        return f"<Answer {' '.join(map(describe, self.messages)) or 'of no messages'}>"


def _checked(messages: list[Message]) -> Answer:
    answer = Answer(messages)
    for message in messages:
        assert message.content != NO_ANSWER, f"the bot did not answer: {answer}"
        assert len(message.content) <= CONTENT_LIMIT, f"content too long: {answer}"
        assert sum(path.stat().st_size for path in message.files) <= UPLOAD_LIMIT, f"too large: {answer}"
    return answer


@dataclass(frozen=True)
class Harness:
    """Call it with lines to play them. `raw` is the table underneath."""

    raw: Table
    database: Path

    async def __call__(self, lines: str, *, dice: Iterable[int] = (), who: str | None = None) -> Answer:
        """Return the answer to the last line, which `dice` are for. `who` lasts, like `as`."""
        await self._become(who)
        *setup, last = lines.strip().split("\n")
        for line in setup:
            answer = _checked(await self.raw.send(line))
            assert not answer.blocked, f"{line.strip()!r} never reached the bot: {answer}"
            assert not answer.refused, f"{line.strip()!r} was refused: {answer}"
        with self._loaded(dice):
            return _checked(await self.raw.send(last))

    async def press_id(self, custom_id: str, *, dice: Iterable[int] = (), who: str | None = None) -> Answer:
        await self._become(who)
        with self._loaded(dice):
            return _checked(await self.raw.press_id(custom_id))

    async def complete(self, line: str, *, who: str | None = None) -> list[tuple[str, str]]:
        await self._become(who)
        choices = await self.raw.complete(line)
        assert len(choices) <= CHOICES_LIMIT, f"{len(choices)} choices for {line!r}"
        for label, value in choices:
            assert 0 < len(label) <= CHOICE_LENGTH_LIMIT, f"label of {len(label)} characters: {label!r}"
            assert len(value) <= CHOICE_LENGTH_LIMIT, f"value of {len(value)} characters: {value!r}"
        return choices

    async def restart(self) -> None:
        await self.raw.restart()

    @property
    def bot(self) -> Spellwright:
        return self.raw.bot

    def person_id(self, name: str) -> int:
        return self.raw.world.person(name)

    def role_id(self, name: str) -> int:
        return self.raw.world.role(name)

    def channel_id(self, name: str) -> int:
        return self.raw.world.channel(name)

    async def _become(self, who: str | None) -> None:
        if who:
            refusal = await self.raw.send(f"as {who}")
            assert not refusal, refusal

    @contextmanager
    def _loaded(self, dice: Iterable[int]) -> Iterator[None]:
        if faces := list(dice):
            self.raw.dice.load(faces)
        yield
        if faces:  # The table keeps the dice of a line that it blocks.
            self.raw.dice.load(())


@asynccontextmanager
async def new_table(database: Path | None = None, *, seed: int = 0) -> AsyncIterator[Harness]:
    """An empty table, or one on an existing database. Its files go when it closes. Several may be open."""
    with TemporaryDirectory() as folder:
        database = database or Path(folder, "table.db")
        async with open_table(database, seed=seed, downloads=Path(folder)) as table:
            yield Harness(table, database)


class ErrorLog(logging.Handler):
    """Collects whatever is logged at ERROR or above."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.unexpected: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.unexpected.append(self.format(record))

    @contextmanager
    def expect(self, text: str = "") -> Iterator[None]:
        """Require and excuse errors, logged within the block, whose message or traceback has this text."""
        start = len(self.unexpected)
        yield
        logged = self.unexpected[start:]
        assert any(text in error for error in logged), f"no error with {text!r} was logged: {logged}"
        self.unexpected[start:] = [error for error in logged if text not in error]
