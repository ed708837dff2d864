"""The stand-in as both bots meet it: with no chat, and with long presses, menus and forms."""

from discord import ComponentType, InteractionType

from benchmarks.steps import Step
from bot.rules.session import controls
from tests.wire.records import Call, Interaction, Message
from tests.wire.standin import StandIn
from tests.wire.world import Json, User, buttons

STORED = ""  # Stands for the name of a control whose words were too long for its id.


def _name(custom_id: str, value: str = "") -> str | None:
    """Return the name that `routing` knows a control by, or None for a plain button."""
    action = custom_id.split(":", 2)[2]
    if not action.startswith(controls.PREFIX):
        return None
    name = action.split(":", 2)[2].partition("`")[0]
    return value.partition("`")[0] if name == controls.ANY else name


class Stage(StandIn):
    def __init__(self, *, record: bool, deadline: float) -> None:
        super().__init__(record=record, deadline=deadline)
        self.boards: dict[str, Message] = {}  # By id. Other messages are forgotten after a while.

    def _announce(self, name: str, message: Message) -> None:
        """Keep a post's files, and send no event: Spellwright would drop it unread, and the bare bot would parse it."""
        for file in message.files:
            self._remember(self._files, file.id, file)
        if not message.answers_interaction and "(live)" in message.text:
            self.boards[str(message.id)] = message

    def _public(self, call: Call) -> Message:
        if board := self.boards.get(call.params["message"]):
            self._remember(self._messages, board.id, board)
        return super()._public(call)

    def long_press(self, message: Message, menu: str, user: User) -> Interaction:
        command = next(each for each in self.commands if each["name"] == menu)
        data = {key: command[key] for key in ("id", "name", "type")}
        data |= {"target_id": str(message.id), "resolved": {"messages": {str(message.id): message.json(self.url)}}}
        return self._interact(InteractionType.application_command, data, message.channel, user, None)

    def use(self, message: Message, step: Step, user: User) -> Interaction:
        """Pick the step's option in a menu, or press its button. A stored control is found by its label alone."""
        name, _, label = step.line[1:].partition(" ")
        for part in buttons(message.components):
            for choice in part.get("options", [part]):
                found = _name(part["custom_id"], choice.get("value", ""))
                if (found == name or (label and found == STORED)) and choice["label"].startswith(label):
                    data: Json = {"component_type": part["type"], "custom_id": part["custom_id"]}
                    if part["type"] == ComponentType.select.value:
                        data["values"] = [choice["value"]]
                    return self._interact(InteractionType.component, data, message.channel, user, None, message)
        raise LookupError(f"{step} found no such control among {message.custom_ids}, on: {message.text}")

    def submit(self, opened: Interaction, step: Step, user: User) -> Interaction:
        """Fill in the form that an interaction opened, and send it."""
        assert opened.accepted
        form, (name, filled) = opened.accepted.body["data"], step.parts
        if _name(form["custom_id"]) not in (name, STORED):
            raise LookupError(f"{step} found another form: {form['custom_id']}")
        boxes = (label["component"] for label in form["components"])
        labels = [{"type": 18, "component": box | {"value": filled.get(box["custom_id"], "")}} for box in boxes]
        data = {"custom_id": form["custom_id"], "components": labels}
        return self._interact(InteractionType.modal_submit, data, opened.channel, user, None, opened.pressed)
