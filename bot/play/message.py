"""What the table shows in answer to a line."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class Blocked(Exception):
    """A line that the table cannot pass to the bot. The text names the fix."""


@dataclass(frozen=True, slots=True)
class Message:
    private: bool
    content: str
    channel: str
    embeds: list[Json] = field(default_factory=list)
    buttons: list[str] = field(default_factory=list)
    custom_ids: list[str] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)  # The labels in its menus, or the suggestions.
    form: list[str] = field(default_factory=list)  # The names of the fields of a form that is open.
    files: list[Path] = field(default_factory=list)
    edit: bool = False
    from_table: bool = False  # The table's own words, not the bot's.

    def to_json(self) -> Json:
        return {
            "private": self.private,
            "content": self.content,
            "embeds": self.embeds,
            "buttons": self.buttons,
            "choices": self.choices,
            "form": self.form,
            "files": [str(path) for path in self.files],
        }
