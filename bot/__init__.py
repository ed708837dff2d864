"""Spellwright, the application."""

__version__ = "0.3.0"
