"""One campaign's conversion: its rows, its log and the undo data between them."""

from collections import defaultdict
from typing import Any

from msgspec import Struct, json, structs

from bot.formats import entries, plain, sheets
from bot.formats.spells import Lists
from bot.rules.actions.homebrew import importing
from bot.rules.core import limits, text
from bot.rules.model import rows
from bot.rules.model.entries import Entry
from bot.rules.model.house import Ruling, ruling_key
from bot.rules.model.plan import ruled_as
from bot.store import patches
from bot.store.converting import Row, Rows
from bot.store.draft import Address, NewEntry, RowChange, pack

_KINDS = {kind.name: kind for kind in rows.KINDS}


class _Version(Struct):
    """A row as one entry left it."""

    old: bytes
    new: Any = None  # As plain JSON values, once it has been converted.


class Campaign:
    """The Converter for format 1."""

    def __init__(self, stored: Rows) -> None:
        self._stored = stored
        self._lists = Lists(stored)
        self._npcs = {
            int(key)
            for (kind, key), row in stored.items()
            if kind == rows.CASTERS.name and json.decode(row.doc).get("npc")
        }
        self._disguises: dict[int, str] = {}  # By entry.
        self._added: Rows = {}
        self._room = limits.RULINGS.most - sum(kind == rows.RULINGS.name for kind, _ in stored)
        # By the entry that left each. Undo goes back to older versions, so one row may have several in hand.
        self._versions: defaultdict[int, dict[Address, _Version]] = defaultdict(dict)
        for address, row in stored.items():
            self._versions[row.last][address] = _Version(row.doc)

    def entry(self, entry: NewEntry) -> NewEntry:
        new = entries.entry(json.decode(entry.body), self._npcs)
        self._note_disguise(new)
        added, undo = self._file_rulings(new), None
        if entry.undo is not None:
            changes = list(map(self._change, json.decode(entry.undo, type=list[RowChange])))
            undo = None if None in changes else pack([*changes, *added])
        self._versions.pop(entry.number, None)
        return NewEntry(entry.number, new.header(), pack(new), undo)

    def offer(self, body: bytes) -> bytes:
        choices = json.decode(body)
        for choice in choices:
            match choice:
                case ["import", "spells", payload]:
                    steps = [self._lists.step(number, brew) for number, brew in json.decode(payload)]
                    names = text.some([step.brew.name for step in steps], importing.MOST_NAMES)
                    choice[-1] = json.encode(importing.Previewed(steps, [names])).decode()
                case ["import", _, payload]:
                    choice[-1] = json.encode(plain.table(json.decode(payload))).decode()
        return json.encode(choices)

    def rows(self) -> Rows:
        stored = self._stored.items()
        return self._added | {at: Row(row.last, self._row(at, json.decode(row.doc))) for at, row in stored}

    def _row(self, address: Address, old: Any) -> bytes:
        """Return a converted row exactly as the store would write it, since undo data patches that."""
        kind, key = address
        if kind not in _KINDS:  # In an export, whose reader refuses it.
            return json.encode(old)
        return json.encode(_KINDS[kind].decode(json.encode(self._document(kind, key, old))))

    def _document(self, kind: str, key: str, old: Any) -> object:
        match kind:
            case "caster":
                return sheets.sheet(old, self._lists)
            case "spell":
                return self._lists.homebrew(old)
            case "question":
                return plain.question(old, self._disguises.get(int(key.partition(":")[0]), ""))
        return plain.row(kind, key, old)

    def _change(self, change: RowChange) -> RowChange | None:
        """Convert one change of undo data. Return None if it does not fit its row, which format 1 could cause."""
        address = change.kind, change.key
        after = self._versions[change.left].get(address) if change.left else _Version(b"null")
        if after is None:
            # A later entry changed the row, and an erasure took its undo data. So this change is blocked for good.
            return structs.replace(change, steps=[])
        if change.left and after.new is None:
            after.new = json.decode(self._row(address, json.decode(after.old)))
        try:
            old, new = patches.apply(json.decode(after.old), change.steps), None
        except LookupError:
            return None
        if old is not None:
            new = json.decode(self._row(address, old))
            self._versions[change.was].setdefault(address, _Version(json.encode(old), new))
            if change.kind == rows.CASTERS.name and old.get("npc"):
                self._npcs.add(old["id"])
            elif change.kind == rows.CASTERS.name:
                self._npcs.discard(old["id"])
        return structs.replace(change, steps=patches.steps_back(after.new, new))

    def _note_disguise(self, entry: Entry) -> None:
        """Remember a cast's disguise. Its question may be met first, in the undo data of an entry that closed it."""
        if entry.cast and (entry.kind == "cast" or entry.retyped):
            self._disguises.pop(entry.number, None)
            if entry.cast.plan.disguise:
                self._disguises[entry.number] = entry.cast.plan.disguise[0]
        elif entry.cast and entry.cast.plan.disguise:
            self._disguises.setdefault(entry.target, entry.cast.plan.disguise[0])
        elif entry.kind == "undo" and entry.post and entry.post.cover and not entry.post.secret:
            self._disguises.setdefault(entry.target, entry.post.cover.rpartition(" casts ")[2])

    def _file_rulings(self, entry: Entry) -> list[RowChange]:
        """File a ruling on a trickery cast under that disguise too, and return the undo data for doing so.

        In format 1, a ruling held for a spell however it was cast.
        """
        plan, changes = entry.cast.plan if entry.cast and entries.is_ruling(entry) else None, []
        if plan is None or plan.check is None or plan.disguise is None:
            return []
        for mod in plan.check.mods:
            row = self._stored.get((rows.RULINGS.name, ruling_key(plan.spell, mod.say.words))) if mod.say else None
            if row is None or not (mod.say and mod.say.ruled) or len(self._added) >= self._room:
                continue
            ruling = Ruling(**json.decode(row.doc) | {"spell": ruled_as(plan.spell, plan.disguise[0])})
            address = rows.RULINGS.name, ruling_key(ruling.spell, ruling.words)
            if ruling.value == mod.value and address not in self._added:
                self._added[address] = Row(entry.number, json.encode(ruling))
                changes.append(RowChange(*address, 0, entry.number, patches.steps_back(ruling, None)))
        return changes
