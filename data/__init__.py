"""The shipped spell lists, rule tables and sample campaign."""

import csv
import io
from importlib.resources import files
from typing import TypeVar

import msgspec

T = TypeVar("T")


def read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def rows(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(read(name))))


def toml(name: str, shape: type[T]) -> T:
    return msgspec.toml.decode(read(name), type=shape)
