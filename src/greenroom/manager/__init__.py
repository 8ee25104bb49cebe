"""State charts, the information state and the pure step."""
