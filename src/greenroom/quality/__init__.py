"""How well a conversation went."""
