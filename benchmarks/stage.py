"""The stand-in as both bots meet it: with no chat, and with the long press that opens a post's menu."""

from discord import InteractionType

from tests.wire.records import Interaction, Message
from tests.wire.standin import StandIn
from tests.wire.world import User


class Stage(StandIn):
    def _announce(self, name: str, message: Message) -> None:
        """No post comes back as a message event: Spellwright would drop it unread, and the bare bot would parse it."""
        for file in message.files:
            self._remember(self._files, file.id, file)

    def long_press(self, message: Message, menu: str, user: User) -> Interaction:
        command = next(each for each in self.commands if each["name"] == menu)
        data = {key: command[key] for key in ("id", "name", "type")}
        data |= {"target_id": str(message.id), "resolved": {"messages": {str(message.id): message.json(self.url)}}}
        return self._interact(InteractionType.application_command, data, message.channel, user, None)

    def submit(self, opened: Interaction, filled: dict[str, str], user: User) -> Interaction:
        assert opened.accepted
        form = opened.accepted.body["data"]
        boxes = (label["component"] for label in form["components"])
        labels = [{"type": 18, "component": box | {"value": filled.get(box["custom_id"], "")}} for box in boxes]
        data = {"custom_id": form["custom_id"], "components": labels}
        return self._interact(InteractionType.modal_submit, data, opened.channel, user, None)
