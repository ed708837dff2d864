"""What it takes to turn a JSON document back into an earlier one, field by field.

A step is `[path]` (remove the key), `[path, value]` (set it), `[path, start, stop, items]` (splice a list) or
`[path, null, steps]` (take these steps there, so that the path is written once).
"""

from itertools import filterfalse
from typing import Any

from msgspec import Raw, json

Step = list[Any]

LONG = 8_000  # Bytes. A sheet is longer only if it knows hundreds of spells.

_members = json.Decoder(dict[str, Raw]).decode


def unlike(new: bytes | Raw, old: bytes | Raw) -> tuple[Any, Any]:
    """Decode two documents, for `steps_back`. The members that two long objects share are left out, unread."""
    if len(new) < LONG or any(memoryview(each)[0] != ord("{") for each in (new, old)):
        return json.decode(new), json.decode(old)
    ones, others = _members(new), _members(old)
    kept_new = {key: json.decode(raw) for key, raw in ones.items() if key not in others}
    kept_old = {}
    for key, raw in others.items():
        if key not in ones:
            kept_old[key] = json.decode(raw)
        elif ones[key] != raw:
            kept_new[key], kept_old[key] = unlike(ones[key], raw)
    return kept_new, kept_old


def steps_back(new: Any, old: Any) -> list[Step]:
    """Return the steps that turn the new document back into the old one."""
    steps: list[Step] = []
    _add_steps(steps, (), new, old)
    return steps


def _add_steps(steps: list[Step], path: tuple[str, ...], new: Any, old: Any) -> None:
    if isinstance(new, dict) and isinstance(old, dict):
        keys = [key for key, value in old.items() if key not in new or new[key] != value]
        keys += filterfalse(old.__contains__, new)
        if len(keys) > 1 and path:
            inner: list[Step] = []
            steps.append([path, None, inner])
            steps, path = inner, ()
        for key in keys:
            if key in old:
                _add_steps(steps, (*path, key), new.get(key), old[key])
            else:
                steps.append([(*path, key)])
    elif isinstance(new, list) and isinstance(old, list):
        head = _shared(new, old)
        tail = _shared(new[head:][::-1], old[head:][::-1])
        steps.append([path, head, len(new) - tail, old[head : len(old) - tail]])
    else:
        steps.append([path, old])


def _shared(one: list[Any], other: list[Any]) -> int:
    """Return how many items the two lists have in common at their start."""
    differing = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def apply(document: Any, steps: list[Step]) -> Any:
    """Take the steps, and return the document that they lead to. The given one is changed in place."""
    root = {"": document}
    for step in steps:
        path: list[str] = ["", *step[0]]
        *parents, key = path
        node = root
        for parent in parents:
            node = node[parent]
        match step[1:]:
            case []:
                del node[key]
            case [value]:
                node[key] = value
            case [None, inner]:
                apply(node[key], inner)
            case [start, stop, items]:
                node[key][start:stop] = items
    return root[""]
