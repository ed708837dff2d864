"""What the commands do. An action takes a `Session`, changes its draft and logs, or returns a card."""
