"""Dialogues and their file formats."""

from greenroom.corpus.dialogue import Corpus, Dialogue, Turn
from greenroom.corpus.files import iter_dialogues, read_corpus, write_corpus

__all__ = ["Corpus", "Dialogue", "Turn", "iter_dialogues", "read_corpus", "write_corpus"]
