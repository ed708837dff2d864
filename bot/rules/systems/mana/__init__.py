"""The mana system of "Magic-User Rework" (2019)."""
