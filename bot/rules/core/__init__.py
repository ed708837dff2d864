"""The pure pieces that every magic system is built from."""
