"""DATE, Dialogue Act Tagging for Evaluation: the scheme and its taggers."""
