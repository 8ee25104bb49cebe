"""Generated questions, kept on disk so that a character starts without running the generator."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from greenroom.domain import Domain
from greenroom.text.array_cache import ArrayCache, digest, pack, unpack


def code_stamp() -> list[tuple[int, int]]:
    """Changes with the generator's code and text, so that nothing stale is ever read."""
    files = sorted(Path(__file__).parent.rglob("*.*"))
    stats = [path.stat() for path in files if path.suffix in (".py", ".amr", ".txt")]
    return [(stat.st_size, stat.st_mtime_ns) for stat in stats]


def questions_for(domain: Domain, facts: Iterable[str]) -> dict[str, list[str]]:
    """What `propose_questions` gives for all of these facts. Only changed ones are worked out."""
    spec, store = domain.spec, ArrayCache("questions")
    key = digest(code_stamp(), Path(domain.source.file).resolve(), spec.name, spec.scene)
    arrays = store.get(key)
    earlier, now = unpack(arrays["questions"]) if arrays else {}, {}
    for id in facts:
        topic, _, name = id.partition(".")
        entry = spec.topics[topic]
        mark = digest(
            id, entry.called, entry.mention, bool(entry.secret), entry.facts[name].model_dump_json()
        )
        if mark not in earlier:
            from greenroom.wording.questions import propose_questions

            now[mark] = propose_questions(domain, id)
        else:
            now[mark] = earlier[mark]
    if now != earlier:
        store.put(key, {"questions": pack(now)})
    return {act: texts for proposed in now.values() for act, texts in proposed.items()}
