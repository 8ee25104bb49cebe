"""DATE tags, and the tags of acts that a log already has (Hastie, Prasad and Walker 2002).

A tag has three independent parts, and is written `about-task:request-info:van`:
its conversational domain, its speech act and its task.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

TASK, COMMUNICATION, FRAME = "about-task", "about-communication", "about-situation-frame"
DOMAINS = (TASK, COMMUNICATION, FRAME)
SPEECH_ACTS = (
    "request-info",
    "present-info",
    "offer",
    "acknowledgement",
    "status-report",
    "explicit-confirm",
    "implicit-confirm",
    "instruction",
    "apology",
    "opening",
    "closing",
)
META = "meta"
"""The task of an utterance that serves no task in particular."""


class Tag(NamedTuple):
    domain: str
    speech_act: str
    task: str = META

    def __str__(self) -> str:
        return ":".join(self)


_OURS = {
    kind: Tag(domain, speech_act)
    for domain, speech_act, kinds in (
        (TASK, "request-info", "whq ynq ask tell-more confront elicit-offer elicit-threat"),
        (TASK, "present-info", "assert assert-lie yes no answer goal remark reply fallback"),
        (TASK, "present-info", "response-confront"),
        (TASK, "offer", "offer threat"),
        (TASK, "acknowledgement", "accept reject ack response-offer response-threat"),
        (TASK, "acknowledgement", "response-accept response-reject"),
        (TASK, "acknowledgement", "response-assert response-answer"),
        (TASK, "status-report", "refuse-answer"),
        (TASK, "apology", "asserted-all"),
        (TASK, "instruction", "set-topic"),
        (COMMUNICATION, "implicit-confirm", "repeat-back"),
        (COMMUNICATION, "status-report", "repeat-self"),
        (COMMUNICATION, "request-info", "repeat unknown"),
        (COMMUNICATION, "explicit-confirm", "request-repair-object request-repair-choice"),
        (COMMUNICATION, "apology", "request-repair request-repair-attribute"),
        (COMMUNICATION, "instruction", "giveup-repair"),
        (FRAME, "apology", "offtopic"),
        (FRAME, "acknowledgement", "thanks apology compliment insult response-thanks"),
        (FRAME, "acknowledgement", "response-apology response-compliment response-insult"),
        (FRAME, "opening", "greeting"),
        (FRAME, "closing", "pre-closing closing"),
    )
    for kind in kinds.split()
}
# "Is this still about the van?" both admits a failure and checks something.
_BOTH = {"request-repair-object": ["request-repair", "request-repair-object"]}
# Other systems' acts are known by the words in their names. The first that fits decides.
_THEIRS = [
    (re.compile(rf"\b(?:{names})\b"), Tag(domain, speech_act))
    for domain, speech_act, names in (
        (FRAME, "apology", "out of (?:scope|domain)|off topic"),
        (COMMUNICATION, "apology", "fallback|no match|no input|reprompt|rephrase|not understood"),
        (TASK, "apology", "no (?:offer|book|data|results?)|failure|cannot|canthelp|nothing found"),
        (COMMUNICATION, "implicit-confirm", "impl(?:icit)? conf(?:irm)?"),
        (COMMUNICATION, "explicit-confirm", "conf|confirm|check|clarify"),
        (FRAME, "instruction", "help|instructions?"),
        (TASK, "instruction", "select|suggest"),
        (FRAME, "opening", "hello|greet"),
        (FRAME, "closing", "(?:good)?bye|req ?more|anything else"),
        (FRAME, "acknowledgement", "thanks?|welcome"),
        (TASK, "acknowledgement", "success|booked|submitted|booking book|affirm|negate|deny"),
        (TASK, "request-info", "request|ask|question|query"),
        (TASK, "offer", "offer|recommend"),
        (TASK, "present-info", "inform|answer|statement"),
    )
]


def parse_tag(label: str) -> Tag | None:
    """The tag that is written so, or None."""
    domain, speech_act, task, *_ = [*label.strip().split(":", 2), "", ""]
    if domain in DOMAINS and speech_act in SPEECH_ACTS:
        return Tag(domain, speech_act, task or META)
    return None


@lru_cache(maxsize=2**14)
def tags_of(act: str) -> tuple[Tag, ...]:
    """The tags of a turn's act: a DATE tag, greenroom's acts, or another system's telling name."""
    if tag := parse_tag(act):
        return (tag,)
    acts = [each.partition(":") for each in act.split()]
    if any(kind in _OURS and subject for kind, _, subject in acts) or all(
        kind in _OURS for kind, _, _ in acts
    ):
        # An author's own charts can add acts, and those say something about their subject.
        return tuple(
            _OURS.get(each, _OURS["assert"])._replace(task=re.split("[.=]", subject)[0] or META)
            for kind, _, subject in acts
            for each in _BOTH.get(kind, [kind])
        )
    name = " ".join(re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", act[:200]).lower()))
    for pattern, tag in _THEIRS:
        if pattern.search(name):
            task = "-".join(pattern.sub("", name).split()) if tag.domain == TASK else ""
            return (tag._replace(task=task or META),)
    return ()
