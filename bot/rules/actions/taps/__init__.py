"""Playing by tapping: the character's panel, and the screens that it leads to."""
