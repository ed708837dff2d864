"""Laying a change over what a campaign has said of a spell. The newest word on a field holds."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import structs

from bot.rules.model.homebrew import Details, Homebrew

Fields = dict[str, Any]

STILL_HIDDEN = "Players will learn of it when it is cast in public, or when one of them is given it."

_ANY_CLASS = ""


def _by_class(brew: Homebrew) -> dict[str, Fields]:
    found = {}
    for version in brew.versions:
        fields = version.given()
        for name in fields.pop("classes", None) or [_ANY_CLASS]:
            found[name] = dict(fields)
    return found


def _overwrite(by_class: dict[str, Fields], changes: Mapping[str, Any]) -> None:
    for fields in by_class.values():
        fields.update({field: value for field, value in changes.items() if field in fields})


def _grouped(by_class: dict[str, Fields]) -> tuple[Details, ...]:
    """Return one version for each set of fields. The one for any class comes first, so that the rest override it."""
    versions = [Details(**fields)] if (fields := by_class.pop(_ANY_CLASS, None)) else []
    groups: dict[tuple[Any, ...], list[str]] = {}
    for name, fields in by_class.items():
        groups.setdefault(tuple(sorted(fields.items())), []).append(name)
    return *versions, *(Details(classes=tuple(names), **dict(fields)) for fields, names in groups.items() if fields)


def for_everyone(brew: Homebrew, changes: Mapping[str, Any]) -> Homebrew:
    """Change the spell for every class."""
    by_class = _by_class(brew)
    _overwrite(by_class, changes)
    if only := changes.get("classes"):
        by_class = {name: fields for name, fields in by_class.items() if name in (_ANY_CLASS, *only)}
    return structs.replace(brew, **changes, versions=_grouped(by_class))


def in_secret(brew: Homebrew, changes: Mapping[str, Any]) -> Homebrew:
    """Change a spell that only NPCs have. Its level is kept apart, since `level` would open it to players."""
    rest = {field: value for field, value in changes.items() if field != "level"}
    return structs.replace(for_everyone(brew, rest), unlisted_level=changes.get("level", brew.unlisted_level))


def for_some(brew: Homebrew, classes: Sequence[str], changes: Mapping[str, Any]) -> Homebrew:
    """Change the spell for these classes or, with none, for those that have it."""
    by_class = _by_class(brew)
    if not classes:
        _overwrite(by_class, changes)
    for name in classes or [_ANY_CLASS]:
        by_class.setdefault(name, {}).update(changes)
    return structs.replace(brew, versions=_grouped(by_class))
