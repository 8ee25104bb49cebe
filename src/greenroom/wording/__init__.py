"""From acts to text."""
