"""The steps that undo keeps turn any document back into the one before."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json

from bot.store import patches

# Few keys and values, so that two documents have much in common.
KEYS = st.sampled_from(["", "a", "b"])
DOCUMENTS = st.recursive(
    st.none() | st.integers(0, 2) | KEYS,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(KEYS, inner),
    max_leaves=10,
)
LISTS = st.lists(st.integers(0, 1), max_size=6)


@settings(derandomize=True, database=None, max_examples=400, deadline=None)
@given(st.tuples(DOCUMENTS, DOCUMENTS) | st.tuples(LISTS, LISTS) | st.tuples(*[st.dictionaries(KEYS, DOCUMENTS)] * 2))
def test_stored_steps_lead_back(pair):
    new, old = pair
    steps, document = json.decode(json.encode([patches.steps_back(new, old), new]))
    assert patches.apply(document, steps) == old


@settings(derandomize=True, database=None, max_examples=200, deadline=None)
@given(st.tuples(*[st.dictionaries(KEYS, DOCUMENTS)] * 2))
def test_long_documents_give_the_same_steps_with_their_shared_parts_unread(pair):
    new, old = ({"inner": {**each, "long": "x" * patches.LONG}} for each in pair)
    short = patches.unlike(json.encode(new), json.encode(old))
    assert "xxx" not in str(short)
    assert patches.steps_back(*short) == patches.steps_back(new, old)


def test_steps_hold_only_what_changed():
    old = {"points": 9, "name": "Dave", "spells": list(range(1_000))}
    new = old | {"points": 3, "spells": [*range(500), -1, *range(500, 1_000)]}
    assert patches.steps_back(new, old) == [[("points",), 9], [("spells",), 500, 501, []]]
    assert patches.steps_back({"a": {"b": new}}, {"a": {"b": old}}) == [
        [("a", "b"), None, patches.steps_back(new, old)]
    ]
