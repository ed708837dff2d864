"""Splits a typed `/command option:value` into the command and the text of each option."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from bot.play.message import Blocked, Json

_OPTION_LIKE = re.compile(r"(?<!\S)([^\W\d][\w-]*):(?=\S)")


def listing(names: Iterable[str], form: str = "{}") -> str:
    return ", ".join(f"`{form.format(name)}`" for name in names)


@dataclass(frozen=True, slots=True)
class Typed:
    name: str
    options: dict[str, Json]  # Every option that the command has, as it was synced.
    texts: dict[str, str]  # In the order typed. The last may end in spaces.

    def check_for_stray_option(self, text: str) -> None:
        """Explain text that cannot be used, if a mistyped option has run into it."""
        if stray := _OPTION_LIKE.search(text):
            known = listing(self.options, "{}:")
            raise Blocked(f"`/{self.name}` has no option `{stray[1]}:`. Its options are {known}.")


def parse(line: str, commands: dict[str, Json]) -> Typed:
    name, rest = _find_command(line.lstrip().removeprefix("/"), commands)
    options = {option["name"]: option for option in commands[name].get("options", [])}
    typed = Typed(name, options, {})
    if not options:
        if rest.strip():
            raise Blocked(f"`/{name}` has no options. Type it alone.")
        return typed
    lead, *named = re.split(rf"(?<!\S)((?ai:{'|'.join(map(re.escape, options))})):", rest)
    if lead.strip():
        first = next(iter(options))
        # `/cast Mira:sleep` is a cast line, but `/caster edit levl:5` must not rename anyone.
        stray = _OPTION_LIKE.match(lead.strip())
        if stray and (not options[first].get("required") or get_close_matches(stray[1], options, cutoff=0.8)):
            typed.check_for_stray_option(lead)
        named = [first, lead, *named]
    for option, text in zip(map(str.lower, named[::2]), named[1::2], strict=True):
        if option in typed.texts:
            raise Blocked(f"`{option}:` is given twice. Give it once.")
        typed.texts[option] = text.lstrip()
    return typed


def _find_command(text: str, commands: dict[str, Json]) -> tuple[str, str]:
    """Return the command's full name and the text after it."""
    name = ""
    for word in re.finditer(r"\S+", text):
        longer = f"{name} {word[0].lower()}".lstrip()
        if longer in commands:
            return longer, text[word.end() :]
        if not any(command.startswith(f"{longer} ") for command in commands):
            break
        name = longer
    if name:
        group = (command for command in commands if command.startswith(f"{name} "))
        raise Blocked(f"`/{name}` needs one of its subcommands: {listing(group, '/{}')}.")
    unknown = "".join(text.lower().split()[:1])[:32]
    roots = sorted({command.split()[0] for command in commands})
    near = get_close_matches(unknown, roots) or roots
    raise Blocked(f"There is no command `/{unknown}`. Try {listing(near, '/{}')}.")
