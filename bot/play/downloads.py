"""Where the files that the bot sends are saved."""

import tempfile
from collections import Counter
from pathlib import Path


class Downloads:
    """Saves each attachment once, in a fresh folder that is made on first need and outlives the run."""

    def __init__(self, parent: Path | None) -> None:
        self._parent = parent
        self._folder: Path | None = None
        self._saved: dict[str, Path] = {}
        self._copies: Counter[str] = Counter()

    def save(self, url: str, filename: str, data: bytes) -> Path:
        if url not in self._saved:
            self._saved[url] = self._unused(Path(filename).name)
            self._saved[url].write_bytes(data)
        return self._saved[url]

    def _unused(self, name: str) -> Path:
        self._folder = self._folder or Path(tempfile.mkdtemp(prefix="spellwright-", dir=self._parent))
        path = self._folder / name
        while path.exists():
            self._copies[name] += 1
            path = self._folder / f"{self._copies[name] + 1}-{name}"
        return path
