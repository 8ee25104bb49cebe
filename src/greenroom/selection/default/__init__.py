"""The default model: `model` puts the other modules together."""
