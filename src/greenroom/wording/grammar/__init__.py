"""An English grammar that maps a meaning to a forest of its wordings, in the manner of HALogen.

The rules offer more than is good English, and the language model and learned weights choose.
Each layer extends the last: `builder`, `nouns`, `dependents`, `ordering`, `clauses`, `sentences`.
"""
