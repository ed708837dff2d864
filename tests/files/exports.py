"""What the tests of exports share: the sample campaign's file, editing it by hand, and looking in the database."""

import gzip
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from copy import deepcopy
from pathlib import Path

from tests.fixtures.make import FOLDER
from tests.harness import Answer, Harness

SAMPLE = max(FOLDER.glob("format-*.jsonl.gz"))


def records(path: Path = SAMPLE) -> list[dict]:
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def packed(lines: list[dict]) -> bytes:
    return gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode(), 1)


def of_huge_entries(count):
    head, *lines, _ = records()
    first = next(line["entry"] for line in lines if "entry" in line)
    entries = [{"entry": first | {"number": n + 1, "typed": "a" * 500_000}} for n in range(count)]
    return packed([head, *entries, {"end": count}])


async def restore(table: Harness, content: bytes, channel: str = "table") -> Answer:
    path = table.database.with_name("upload.jsonl.gz")
    path.write_bytes(content)
    return await table(f"as dm\nin {channel}\n/campaign restore file:{path}")


async def export(table: Harness) -> bytes:
    return (await table("/campaign export", who="dm")).files[0].read_bytes()


def stored(database: Path) -> dict[str, list[tuple]]:
    """Every row of every table that holds anything of a campaign."""
    with closing(sqlite3.connect(database)) as db:
        names = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        found = {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in names}
    return {name: rows for name, rows in found.items() if rows and name not in ("erasures", "facts", "sqlite_sequence")}


def _slips(value: object) -> list[object]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [0, -1, 7, 9_999, 2**39, 2**62]
    if isinstance(value, str):
        return ["", "x", "0", "Fireball", "*" * 900]
    return [[], {}, None]


def _edits(value: object) -> Iterator[object]:
    """The value with one part, at any depth, changed or left out."""
    yield from _slips(value)
    if isinstance(value, dict):
        for key, item in value.items():
            rest = {other: each for other, each in value.items() if other != key}
            yield from (rest, {**rest, "x": item}, {**rest, "77": item})
            yield from ({**value, key: edited} for edited in _edits(item))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield value[:index] + value[index + 1 :]
            yield from ([*value[:index], edited, *value[index + 1 :]] for edited in _edits(item))


def hand_edits(lines: list[dict]) -> list[tuple[int, dict]]:
    """Each line's number, with each slip that could be made in it."""
    return [
        (index, {**line, part: deepcopy(edited)})
        for index, line in enumerate(lines)
        for part in ("value", "entry")
        if part in line
        for edited in _edits(line[part])
    ]
