"""From ratings to the tables of the papers."""
