"""The little words of English, which show what the words around them are doing."""

DETERMINERS = frozenset(
    {"a", "an", "the", "my", "our", "your", "his", "her", "its", "their", "this", "that", "these", "those", "some"}
)
PLACES = frozenset(
    {"in", "into", "inside", "over", "under", "above", "around", "across", "between", "behind", "beside", "near"}
    | {"to", "down", "up", "along", "through", "outside", "beneath", "among", "centered", "centred", "just"}
)
PREPOSITIONS = PLACES | {"at", "on", "of", "for", "from", "with", "by", "off", "using", "via", "as"}
METAMAGIC = frozenset(
    {"empower", "empowered", "maximize", "maximized", "maximise", "maximised", "quicken", "quickened", "metamagic"}
    | {"heighten", "heightened", "widen", "widened", "extend", "extended", "enlarged", "twinned", "persistent"}
)
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def introduces(word: str) -> bool:
    """Return whether the next word belongs to a description, as `secret` does after `the`, `Eve's` or `behind`."""
    return word in DETERMINERS or word in PREPOSITIONS or word.endswith(("'s", "s'"))


def number(word: str) -> int:
    """Return the value of `5`, `5th` or `fifth`."""
    return ORDINALS.index(word) + 1 if word in ORDINALS else int(word.rstrip("stndrh"))


def spellings(**units: str) -> dict[str, str]:
    """Return each unit under its name, its plural and its short forms."""
    return {word: unit for unit, short in units.items() for word in (unit, f"{unit}s", *short.split())}
