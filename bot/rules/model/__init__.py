"""Everything that is stored, and the spells that it refers to."""
