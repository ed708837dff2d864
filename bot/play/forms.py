"""A form as a line: `fill int:17 wis:12`."""

from bot.play.commands import listing, parse
from bot.play.message import Blocked
from bot.play.server import Server


async def fill(server: Server, person: int, line: str) -> bool:
    """Send in the form that this person has open, and say whether the bot answered."""
    if not (form := server.forms.get(person)):
        raise Blocked("No form is open. Press the button that opens it first.")
    fields = [{"name": name, "required": box.get("required")} for name, box in form.boxes.items()]
    typed = parse(f"form {line}", {"form": {"options": fields}}).texts
    filled = {name: words.strip() for name, words in typed.items() if words.strip()}
    if not filled:
        raise Blocked(f"That opens a form. Add its fields to the line: {listing(form.boxes, '{}:')}.")
    if missing := [name for name, box in form.boxes.items() if box.get("required") and name not in filled]:
        raise Blocked(f"The form also needs {listing(missing, '{}:')}.")
    for name, words in filled.items():
        if len(words) > form.boxes[name]["max_length"]:
            raise Blocked(f"`{name}:` holds {form.boxes[name]['max_length']} characters. Shorten it.")
    return await server.submit(person, form, filled)
