"""The problematic-dialogue identifier of Hastie, Prasad and Walker (2002)."""
