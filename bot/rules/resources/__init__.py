"""What a character has and spends, each written once. A magic system is built from these."""
