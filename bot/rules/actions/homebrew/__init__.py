"""A campaign's own spells and tables."""
