"""Setting up a table for one system's tests. Unlike plain set-up lines, a step that is refused fails the test."""

from tests.harness import Answer, Harness


async def play(table: Harness, *lines: str, who: str | None = None) -> Answer:
    """Return the answer to the last line."""
    for line in lines:
        answer = await table(line, who=who)
        assert answer.posted, f"{line} was refused: {answer}"
    return answer


async def start(table: Harness, system: str, sheet: str, *options: str) -> Answer:
    """A campaign with options like `biomana on`, and the player `pat` speaking, with this caster."""
    await play(table, f"/campaign start system:{system}")
    for name, value in (option.split(" ", 1) for option in options):
        await play(table, f"/campaign set option:{system}.{name} value:{value}")
    return await play(table, f"/caster create {sheet}", who="pat")


async def dm(table: Harness, *lines: str) -> Answer:
    """The DM plays these, and `pat` speaks next."""
    answer = await play(table, *lines, who="dm")
    await table("as pat")
    return answer


def refused(answer: Answer, *texts: str) -> bool:
    return answer.private and not answer.blocked and all(text in answer for text in texts)
