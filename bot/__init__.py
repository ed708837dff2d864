"""Spellwright, the application."""
