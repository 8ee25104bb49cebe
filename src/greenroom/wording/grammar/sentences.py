"""Whole sentences: mood, tense, quoted speech and the closing mark."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from greenroom.wording import lexicon
from greenroom.wording.choices import Explorer
from greenroom.wording.forest import Forest
from greenroom.wording.grammar import english
from greenroom.wording.grammar.builder import is_adverb, is_event, once
from greenroom.wording.grammar.clauses import Clauses
from greenroom.wording.grammar.dependents import subject_of
from greenroom.wording.grammar.english import priors
from greenroom.wording.grammar.rewriting import rewrite
from greenroom.wording.grammar.verbs import verb_group
from greenroom.wording.meaning import UNKNOWN, Meaning

_OPENERS = english.CONJUNCTIONS | {"so", "because"}


class Grammar(Clauses):
    """Builds one sentence's forest."""

    def forest(self, meaning: Meaning) -> Forest:
        meaning = rewrite(meaning)
        if not isinstance(self.chooser, Explorer):
            self.settle_numbers(meaning)
        return self.sentence(meaning, "", False)

    @once
    def sentence(self, node: Meaning, stop: str, quoted: bool) -> Forest:
        """`stop` takes the place of a full stop, as a comma does before `said`."""
        if node.concept == "multi-sentence" and (parts := node.operands("snt")):
            stops = [""] * (len(parts) - 1) + [stop]
            return self.join(*map(self.sentence, parts, stops, [quoted] * len(parts)))
        operands = node.operands()
        if node.concept in _OPENERS and len(operands) == 1:
            shared = (edge for edge in node.edges if edge[1] is not operands[0])
            table = {node.concept: 0.0} | ({"for": -1.0} if node.concept == "because" else {})
            inner = self.sentence(operands[0].plus(*shared), stop, quoted)
            return self.word("opener", (), table, inner)
        words = sorted({each.lemma for each in _own(node)})
        subject = subject_of(node)
        cues: tuple[str, ...] = (
            f"{quoted}",
            node.lemma,
            subject.lemma if subject else "",
            node.text("mode"),
        )
        cues += (str("you" in words), str(UNKNOWN in words), node.text("time"), node.text("modal"))
        outer = self.tense

        def tensed(tense: str) -> Forest:
            self.tense = tense
            try:
                return self._speech(node, stop, quoted)
            finally:
                self.tense = outer

        tenses = "present:0" if node.get("tense") else "present:0 past:-0.5"
        if "yesterday" in words or (node.text("time") == "before" and "now" in words):
            tenses = "past:0"
        elif "tomorrow" in words:
            tenses = "future:0"
        return self.pick("tense", cues, priors(tenses), tensed)

    def _speech(self, node: Meaning, stop: str, quoted: bool) -> Forest:
        role, content = _quotable(node)
        speaker = node.get("ARG0")
        if content is None or speaker is None or quoted:
            return self._plain(node, stop)
        frame, hearer = node.without(role), node.get("ARG2")
        persons = {hearer.variable: "you"} if hearer and hearer is not content else {}
        words = _as_spoken(content, persons | {speaker.variable: "i"})

        def build(way: str) -> Forest:
            if way == "indirect":
                return self._plain(node, stop)
            if way == "after":
                quote = self.join('"', self.sentence(words, "", True), '"')
                mark = self.word("colon", (), priors("::0 ,:-0.5"), quote)
                return self.join(self.clause(frame, "finite", "", ""), mark)
            tag = self.clause(frame, "finite", "", "")
            if way == "inverted":
                speakers = self.nouns(speaker, "subject", "subject").items()
                core = self.any_of(
                    [
                        self.join(*verb_group(node.lemma, "finite", self.tense, n), f)
                        for n, f in speakers
                    ]
                )
                rest = frame.without("ARG0").edges
                tag = self.arranged(frame, rest, "verb", lambda m: self.join(core, m), False)
            return self.join('"', self.sentence(words, ",", True), '"', tag, stop or ".")

        direct = not is_event(content) or content.get("mode") or _is_question(content)
        table = {"indirect": -3.0 if direct else 1.0, "after": 0.0, "before": 0.0}
        if speaker.concept not in english.PRONOUNS:
            table["inverted"] = 0.0
        cues = (node.lemma, speaker.lemma, str(min(frame.size, 5)), str(bool(frame.get("ARG2"))))
        return self.pick("quote", cues, table, build)

    def _plain(self, node: Meaning, stop: str) -> Forest:
        mode = node.text("mode") or next((each.text("mode") for each in node.operands()), "")
        if _is_question(node):
            return self.join(self._body(node, "question"), "?")
        body = self._body(node, "imperative" if mode == "imperative" else "finite")
        marks = {"stop": 0.0, "!": 2.0 if mode == "expressive" else -4.0}
        cues = (mode, node.lemma, node.text("degree"))
        ending = self.pick("mark", cues, marks, lambda m: self.join(m if m == "!" else stop or "."))
        return self.join(body, ending)

    def _body(self, node: Meaning, form: str) -> Forest:
        if is_event(node):
            table = {"clause": 0.0}
            if node.is_frame and not any(role.startswith("ARG") for role, _ in node.edges):
                table |= {} if form == "imperative" else {"fragment": 1.0}
        else:
            table = {"fragment": 0.0}
            if "noun" in lexicon.classes(node.lemma) and node.concept not in english.INTERJECTIONS:
                table["there"] = 1.0 if node.get("location") or node.get("tense") else -3.0
                if _predicated(node):
                    table["promoted"] = 1.0

        def build(way: str) -> Forest:
            if way == "clause":
                return self.clause(node, form, "", "")
            if way == "promoted" and (edge := _predicated(node)):
                subject = Meaning(node.concept, tuple(e for e in node.edges if e is not edge))
                return self.clause(edge[1].plus((edge[0][:-3], subject)), form, "", "")
            if way == "there":
                tense = node.text("tense") or self.tense
                phrases = []
                for agreement, phrase in self.nouns(node, "predicate", "subject").items():
                    be = " ".join(verb_group("be", "finite", tense, agreement))
                    phrases.append(
                        self.join(f"{be} there" if form == "question" else f"there {be}", phrase)
                    )
                return self.any_of(phrases)
            kinds = lexicon.classes(node.lemma)
            if is_adverb(node) or ("adj" in kinds and "noun" not in kinds and not node.literal):
                return self.dependent(node, "ARG2", node, "verb")
            return self.noun(node, "alone", "subject")

        return self.pick("body", (node.lemma, str(min(node.size, 4))), table, build)


def _predicated(node: Meaning) -> tuple[str, Meaning] | None:
    """The last relative clause of a noun that stands alone, which may be the sentence's point."""
    edges = (e for e in reversed(node.edges) if e[0] in ("ARG0-of", "ARG1-of") and e[1].size > 1)
    return next((edge for edge in edges if edge[1].is_frame), None)


def _quotable(node: Meaning) -> tuple[str, Meaning | None]:
    if node.lemma not in english.SAYING or any(map(node.get, ("polarity", "modal", "mode"))):
        return "", None
    for role in ("ARG2", "ARG1") if node.lemma in ("reply", "answer") else ("ARG1",):
        content = node.get(role)
        if content and not (content.again or content.concept in english.STANDALONE | {UNKNOWN}):
            addressed = content.concept in english.PRONOUNS or (role, node.lemma) == (
                "ARG1",
                "answer",
            )
            if is_event(content) or not addressed:
                return role, content
    return "", None


def _as_spoken(node: Meaning, persons: dict[str, str]) -> Meaning:
    """Inside a quotation, the speaker is I and the hearer is you."""
    if node.again and node.variable in persons:
        return Meaning(persons[node.variable])
    return replace(node, edges=tuple((role, _as_spoken(c, persons)) for role, c in node.edges))


def _own(node: Meaning) -> Iterator[Meaning]:
    """The nodes of a sentence, without those of what is quoted or wondered in it."""
    yield node
    reports = node.lemma in english.SAYING | english.ASKING and node.lemma != "think"
    for role, child in node.edges:
        if not (reports and role.startswith("ARG") and is_event(child)):
            yield from _own(child)


def _is_question(node: Meaning) -> bool:
    return any(
        each.concept == UNKNOWN or each.text("mode") == "interrogative" for each in _own(node)
    )
