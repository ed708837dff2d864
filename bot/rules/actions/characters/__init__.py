"""Making, changing and showing characters and their spells."""
