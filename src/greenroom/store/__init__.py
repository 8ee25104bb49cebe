"""Conversations and character versions in SQL."""
