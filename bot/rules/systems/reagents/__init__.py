"""The reagent system of "Alternative spell casting system" (2012)."""
