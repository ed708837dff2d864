"""Spell Weaving v1.5, by Robert Winkel."""
