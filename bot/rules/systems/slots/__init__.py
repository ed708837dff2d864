"""The ordinary magic of the spell lists: prepare a spell in a slot, cast it, and sleep to have it again."""
