"""An English grammar that maps a meaning to a forest of its wordings, in the manner of HALogen.

The rules offer more than is good English, and the language model and learned weights choose.
They are in four layers: `nouns`, `dependents`, `clauses` and `sentences`.
"""
