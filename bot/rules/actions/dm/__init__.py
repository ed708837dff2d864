"""The DM's hand on play: modifiers, rulings, amendments and adjustments."""
