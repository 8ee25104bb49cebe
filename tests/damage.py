"""Good files with a few slips in them, for fuzzing. FUZZ_EXAMPLES sets how many are tried."""

import os
import re

from hypothesis import strategies as st

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "30"))
SLIPS = [
    *"\n\t ,;:|\"'<>[]{}()\\*&-.#=²٣é\0",
    *("", "0", "-1", "1e999", "9" * 5000, "null", "true", "[]", "{}", '""', "goal", "unknown"),
]


@st.composite
def damaged(draw, text):
    """`text` with up to three of its pieces replaced, by a slip or by another of its pieces."""
    pieces = re.findall(r'"\w*"|\w+|\W', text)
    others = st.sampled_from(SLIPS) | st.sampled_from(list(pieces))
    for at in draw(st.lists(st.sampled_from(range(len(pieces))), min_size=1, max_size=3)):
        pieces[at] = draw(others) + pieces[at] * draw(st.booleans())
    return "".join(pieces)
