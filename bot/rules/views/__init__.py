"""Entries and sheets as cards, for one reader. Results are worded here, and never read back."""
