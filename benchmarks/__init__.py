"""Measurements of the real process, beside a bare discord.py bot."""
