"""Casting, and what goes with it: odds, autocomplete and dice."""
