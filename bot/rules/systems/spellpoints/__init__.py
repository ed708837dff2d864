"""Spellpoints v2.3."""
