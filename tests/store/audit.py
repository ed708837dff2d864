"""A check for every test: no command may write through what it only read.

A campaign's documents are shared between commands, and Python cannot freeze them for nothing. So tests compare.
"""

import pytest
from msgspec import json

from bot.store.store import Store


class Audit:
    def __init__(self):
        self.seen = []

    def note(self, snapshot):
        self.seen.append((snapshot, json.encode(snapshot.rows)))

    def take_changes(self):
        """The rows that are no longer as they were when their campaign was cached."""
        seen, self.seen = self.seen, []
        changed = set()
        for snapshot, then in seen:
            if (now := json.encode(snapshot.rows)) != then:
                old, new = (_by_address(json.decode(each)) for each in (then, now))
                changed |= {address for address in old | new if old.get(address) != new.get(address)}
        return changed


def _by_address(shelves):
    return {(kind, key): doc for kind, shelf in shelves.items() for key, doc in shelf.items()}


@pytest.fixture(autouse=True)
def audit():
    audit, remember = Audit(), Store._add_to_cache

    def noting(store, snapshot):
        audit.note(snapshot)
        return remember(store, snapshot)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Store, "_add_to_cache", noting)
        yield audit
    if changed := audit.take_changes():
        pytest.fail(f"Changed in the shared snapshot, and not through `Draft.edit`: {sorted(changed)}", pytrace=False)
