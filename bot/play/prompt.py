"""The interactive prompt, with history and completion."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bot.play.commands import parse
from bot.play.message import Blocked
from bot.play.server import BOT_NAME
from bot.play.table import Table

WORDS = ("as ", "in ", "role ", "dice ", "press ", "pick ", "fill ", "suggest /", "help", "quit", f"@{BOT_NAME} ")


def _starting(typed: str, offers: Iterable[tuple[str, str]]) -> Iterator[Completion]:
    """Return a completion for each of these texts that continues what was typed."""
    for text, description in offers:
        if text.lower().startswith(typed.lower()) and len(text) > len(typed):
            yield Completion(text, -len(typed), display_meta=description)


class TableCompleter(Completer):
    def __init__(self, table: Table) -> None:
        self._table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        """Whole lines: commands, the table's own words, and the names that it knows."""
        table, world = self._table, self._table.world
        line = document.text_before_cursor.lstrip()
        yield from _starting(line, ((f"/{n} ", c["description"]) for n, c in sorted(table.commands.items())))
        yield from _starting(line, ((word, "") for word in WORDS))
        for word, names in ("as ", world.people), ("in ", world.channels), ("role ", world.roles):
            if line.lower().startswith(word):
                yield from _starting(line[len(word) :], ((n, "") for n in names.values() if n != BOT_NAME))

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        for completion in self.get_completions(document, complete_event):
            yield completion
        for completion in await self._options(document.text_before_cursor.lstrip()):
            yield completion

    async def _options(self, line: str) -> list[Completion]:
        """Values for the option being typed, then the names of the options that could follow it."""
        try:
            typed = parse(line, self._table.commands)
        except Blocked:
            return []
        if not line.startswith("/") or not (typed.texts or line.endswith(" ")):
            return []
        text = next(reversed(typed.texts.values()), "")
        offers = [Completion(value, -len(text), label) for label, value in await self._table.complete(line)]
        if text or not typed.texts:
            unused = ((f"{n}:", o["description"]) for n, o in typed.options.items() if n not in typed.texts)
            offers += _starting(line.rpartition(" ")[2], unused)
        return offers


async def typed_lines(table: Table) -> AsyncIterator[str]:
    """Lines from the keyboard, until Ctrl-D. Ctrl-C drops the line being typed."""
    session: PromptSession[str] = PromptSession(completer=TableCompleter(table))
    while True:
        try:
            text = await session.prompt_async([("bold", table.prompt)])
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        for line in text.splitlines():  # A paste can hold several.
            yield line
