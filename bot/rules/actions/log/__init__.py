"""Reading the log, and taking entries back."""
