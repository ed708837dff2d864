"""The pure pieces that everything else is built from."""
