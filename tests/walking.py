"""Every form of every command, and every control under an answer, for the tests that must miss none."""

VALUES = {
    **dict.fromkeys(("value", "by", "change"), "+1"),
    **dict.fromkeys(("caster", "npcs", "except", "on", "to"), "Dave"),
    **dict.fromkeys(("entry", "close", "accept", "confirm"), "5"),
    **{"label": "ash", "time": "8h", "option": "sheets", "channel": "inn", "user": "eve", "role": "Keepers"},
    "dice": "d6",
}
BY_TYPE = {3: "sleep", 4: "1", 5: "true", 6: "eve"}
ATTACHMENT, BOOLEAN = 11, 5


def forms(name, command, file="", many=None):
    """Return the command with its required options, and then with each other option as well.

    `many` has several values for an option, each of which is tried.
    """

    def typed(option):
        usual = file if option["type"] == ATTACHMENT else BY_TYPE.get(option["type"])
        value = usual if option["type"] == BOOLEAN else VALUES.get(option["name"], usual)
        values = [option["choices"][0]["value"]] if option.get("choices") else (many or {}).get(option["name"], [value])
        return [f"{option['name']}:{each}" for each in values]

    options = command.get("options", [])

    def line(varied=None, words=""):
        required = (typed(each)[0] for each in options if each.get("required") and each is not varied)
        return " ".join([f"/{name}", *required, words]).strip()

    return list(dict.fromkeys([line(), *(line(option, words) for option in options for words in typed(option))]))


def controls(answer):
    """Return a line for each button and each choice under an answer."""
    return [*(f"press {label}" for label in answer.buttons), *(f"pick {label}" for label in answer.choices)]
