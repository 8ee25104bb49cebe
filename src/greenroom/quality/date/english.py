"""Tags for everyday English, for logs that have no acts and no tagger of their own."""

from __future__ import annotations

import re
from functools import lru_cache

from greenroom.quality.date.scheme import COMMUNICATION, FRAME, TASK, Tag

LONGEST = 1000

_NOT = r"(?:do ?n'?t|did ?n'?t|ca ?n'?t|could ?n'?t|cannot|do not|did not|could not)"
_CUES = {
    Tag(COMMUNICATION, "apology"): (
        rf"{_NOT} (?:quite |really )?(?:understand|catch|follow|get that|hear you)|misunderstood"
        r"|not sure (?:what you|i understand)|rephrase|repeat that|say that again|pardon"
        r"|another way|what do you mean"
    ),
    Tag(FRAME, "apology"): rf"{_NOT} help (?:you )?with that|only able to|can only help",
    Tag(TASK, "apology"): (
        rf"{_NOT} (?:find|have any|know|book)|unable to|unfortunately|no (?:results|matches)"
        r"|there (?:are|is) no|not available|unsuccessful|no idea|sorry"
    ),
    Tag(COMMUNICATION, "explicit-confirm"): (
        r"please confirm|to confirm|is (?:that|this) (?:right|correct)|did you (?:say|mean)"
        r"|do you mean"
    ),
    Tag(COMMUNICATION, "implicit-confirm"): r"so you (?:want|need|would)|you said",
    Tag(FRAME, "instruction"): r"you can (?:say|ask)|try (?:saying|asking)|please (?:say|press)",
    Tag(TASK, "instruction"): r"instead\?|which (?:one|of)|would you (?:prefer|rather)",
    Tag(TASK, "status-report"): r"(?:one|a) moment|please wait|let me (?:check|look)",
    Tag(FRAME, "closing"): r"(?:good ?)?bye|anything else|have a (?:good|great|nice)|see you",
    Tag(TASK, "acknowledgement"): (
        r"(?:is|was|been|have) (?:booked|reserved|confirmed|successful)|deal|sounds (?:good|great)"
        r"|agreed|that works"
    ),
    Tag(TASK, "offer"): r"how about|would you like|recommend|i (?:can|could) (?:do|offer|give)",
    Tag(FRAME, "acknowledgement"): r"thanks?|you'?re welcome",
    Tag(FRAME, "opening"): r"hello|hi|hey|good (?:morning|afternoon|evening)",
}
_TAGS = list(_CUES)
_ANY = re.compile(rf"\b(?:{'|'.join(f'({cues})' for cues in _CUES.values())})(?!\w)")
_ASKS = re.compile(r"\?|^(?:who|what|when|where|why|how|which|do you|can you|are you)\b")
_COMPLAINT = re.compile(
    r"\b(?:not what i|i (?:already|just) (?:said|told|asked)|i (?:said|asked)|no,? i meant"
    r"|you (?:already|just) (?:said|told|asked)|(?:makes? no|n'?t make (?:any )?) ?sense"
    r"|n'?t (?:answer|listen|understand)|not (?:answer|listen)ing|answer (?:my|the) question"
    r"|(?:that'?s|that is|you'?re|you are) (?:wrong|not right|repeating)|what are you talking"
    r"|what do you mean|never ?mind|forget it|useless|stupid|wtf)\b|^(?:huh|what)\W*$"
)


def _plain(text: str) -> str:
    return text[:LONGEST].lower().replace("’", "'").strip()


@lru_cache(maxsize=2**12)
def english_tags(text: str) -> tuple[Tag, ...]:
    """The most telling cue's tag, and a request if the turn also asks something."""
    if not (text := _plain(text)):
        return ()
    cues = [match.lastindex or 1 for match in _ANY.finditer(text)]
    tags = [_TAGS[min(cues) - 1]] if cues else []
    if _ASKS.search(text) and not (tags and tags[0].domain == COMMUNICATION):
        tags.append(Tag(TASK, "request-info"))
    return tuple(tags) or (Tag(TASK, "present-info"),)


def complains(text: str) -> bool:
    """Whether a user's words object to how the conversation is going."""
    return bool(_COMPLAINT.search(_plain(text)))
