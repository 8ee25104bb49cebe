"""Dialogues and their file formats."""

from greenroom.corpus.dialogue import Corpus, Dialogue, Turn

__all__ = ["Corpus", "Dialogue", "Turn"]
