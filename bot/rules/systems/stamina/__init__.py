"""The system of "Spell Points", by migellito (2010), named here for what its points measure."""
