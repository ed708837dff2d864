"""What it takes to turn a JSON document back into an earlier one, field by field.

A step is `[path]` (remove the key), `[path, value]` (set it), `[path, start, stop, items]` (splice a list) or
`[path, null, steps]` (take these steps there, so that the path is written once).
"""

from typing import Any

Step = list[Any]


def steps_back(new: Any, old: Any) -> list[Step]:
    if isinstance(new, dict) and isinstance(old, dict):
        steps: list[Step] = [[(key,)] for key in new if key not in old]
        for key, value in old.items():
            if key not in new:
                steps.append([(key,), value])
            elif new[key] != value:
                steps.append(_under(key, steps_back(new[key], value)))
        return steps
    if isinstance(new, list) and isinstance(old, list):
        head = _shared(new, old)
        tail = _shared(new[head:][::-1], old[head:][::-1])
        return [[(), head, len(new) - tail, old[head : len(old) - tail]]]
    return [[(), old]]


def _under(key: str, steps: list[Step]) -> Step:
    if len(steps) > 1:
        return [(key,), None, steps]
    path, *rest = steps[0]
    return [(key, *path), *rest]


def _shared(one: list[Any], other: list[Any]) -> int:
    differing = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def apply(document: Any, steps: list[Step]) -> Any:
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
