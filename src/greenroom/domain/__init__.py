"""The character file, the acts that it implies, and its conditions."""
