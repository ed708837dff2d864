"""Game time: one character's timers, and the party's rests."""
