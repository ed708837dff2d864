"""Type a command's options from the synced tree, as Discord's client does."""

from collections.abc import Mapping

from discord import AppCommandOptionType as Kind

from tests.wire.world import Channel, File, Json, User, role_json

PLAIN = {Kind.string: str, Kind.integer: int, Kind.boolean: bool, Kind.number: int | float}


def command_data(
    tree: list[Json], path: str, values: Mapping[str, object], focused: str | None, base_url: str, user: User
) -> Json:
    """Return the `data` of an interaction. Raise `ValueError` for what a client would not let a person send."""
    name, *subcommands = path.removeprefix("/").split()
    node = command = _named(tree, name)
    resolved: Json = {}
    level = data = {"id": command["id"], "name": name, "type": 1, "resolved": resolved}
    for name in subcommands:
        node = _named(node.get("options", []), name)
        inner = {"name": name, "type": node["type"]}
        level["options"] = [inner]
        level = inner

    declared = node.get("options", [])
    for option in declared:
        if Kind(option["type"]) in (Kind.subcommand, Kind.subcommand_group):
            raise ValueError(f"{path} needs a subcommand")
        if option.get("required") and option["name"] not in values and not focused:
            raise ValueError(f"{path} needs {option['name']}")
    if focused and not _named(declared, focused).get("autocomplete"):
        raise ValueError(f"{focused} has no autocomplete")

    level["options"] = []
    for name, value in values.items():
        option = _named(declared, name)
        if name == focused:
            typed = {"value": str(value), "focused": True}
        else:
            typed = {"value": _value(option, value, resolved, base_url, user)}
        level["options"].append({"name": name, "type": option["type"]} | typed)
    return data


def _named(items: list[Json], name: str) -> Json:
    for item in items:
        if item["name"] == name:
            return item
    raise ValueError(f"{name!r} is not among the synced {[item['name'] for item in items]}")


def _value(option: Json, value: object, resolved: Json, base_url: str, asker: User) -> object:
    kind = Kind(option["type"])
    if kind in PLAIN and isinstance(value, PLAIN[kind]):
        allowed = [choice["value"] for choice in option.get("choices", ())]
        if allowed and value not in allowed:
            raise ValueError(f"{option['name']} takes one of {allowed}, not {value!r}")
        return value
    match kind, value:
        case Kind.user | Kind.mentionable, User(id=id) as user:
            entries = {"users": user.json(), "members": user.member()}
        case Kind.role | Kind.mentionable, int(id):
            entries = {"roles": role_json(id, f"Role {id}")}
        case Kind.channel, Channel(id=id) as channel:
            entries = {"channels": channel.json() | {"permissions": str(asker.permissions.value)}}
        case Kind.attachment, File(id=id) as file:
            entries = {"attachments": file.json(base_url)}
        case _:
            raise ValueError(f"{option['name']} takes a {kind.name}, not {value!r}")
    for table, entry in entries.items():
        resolved.setdefault(table, {})[str(id)] = entry
    return str(id)
