"""Files that are private, and that appear under their names only when they are whole and on the disk."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

SPARE_BYTES = 64 * 2**20  # Left free for play. Even deleting takes room, in the write-ahead log.
PARTIAL = ".partial"
SIDE_FILES = "-wal", "-shm", "-journal"  # SQLite keeps these beside a database.


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def nearest_folder(path: Path) -> Path:
    """Return the folder that holds the path or, if there is none yet, the one in which it would be made."""
    return next(parent for parent in path.absolute().parents if parent.exists())


def free_bytes(path: Path) -> int:
    """Return the free room on the disk where this file is or would be."""
    return shutil.disk_usage(nearest_folder(path)).free


def create_private(path: Path) -> None:
    """Make an empty file that only its owner can read, unless it exists. SQLite's side files inherit the mode."""
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)


def sync(path: Path) -> None:
    """Wait until a file is on the disk. Never use it on the live database: closing a file drops SQLite's locks."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Wait until the folder's list of names is on the disk, where the file system can promise that."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _remove(path: Path) -> None:
    for ending in *SIDE_FILES, "":
        beside(path, ending).unlink(missing_ok=True)


@contextmanager
def writing(target: Path) -> Iterator[Path]:
    """Give a new private file to fill, which takes the target's name in one step if the block succeeds."""
    partial = beside(target, PARTIAL)
    _remove(partial)
    try:
        create_private(partial)
        yield partial
        sync(partial)
        partial.replace(target)
        sync_folder(target.parent)
    finally:
        _remove(partial)
