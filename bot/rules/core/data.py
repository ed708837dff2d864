"""The shipped spell lists, rule tables and sample campaign."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")

_BOT = Path(__file__).parents[2]
# A wheel carries the folder inside `bot`, so that it cannot clash with another package called `data`.
FOLDER = _BOT / "shipped" if (_BOT / "shipped").is_dir() else _BOT.parent / "data"


def read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def rows(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(read(name))))


def toml(name: str, shape: type[T]) -> T:
    return msgspec.toml.decode(read(name), type=shape)


def at(table: Sequence[T], index: int) -> T:
    """Return a table's row, where the first and last rows stand for everything beyond them."""
    return table[max(0, min(index, len(table) - 1))]
