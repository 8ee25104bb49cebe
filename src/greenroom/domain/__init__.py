"""The character file, the acts that it implies, and its conditions."""

from __future__ import annotations

from pathlib import Path

from greenroom.domain.acts import derive_acts
from greenroom.domain.including import read_with_includes
from greenroom.domain.knowledge import Act, Domain, Fact, Topic
from greenroom.domain.resolving import Resolver
from greenroom.domain.topics import build_initiative, build_topic

__all__ = ["Act", "Domain", "Fact", "Topic", "inspect_domain", "read_domain"]


def read_domain(path: Path, text: str | None = None) -> Domain:
    """Read a character file, or `text` in its place. Raises FileError with every mistake."""
    domain = inspect_domain(path, text)
    domain.source.raise_errors()
    return domain


def inspect_domain(path: Path, text: str | None = None) -> Domain:
    """Read as much as can be read, leaving the mistakes in `source.problems`."""
    spec, source, files = read_with_includes(path, text)
    if spec.name is None:
        source.report((), "missing-key", "The character has no name.", "Add a line `name: …`.")
    if spec.draft:
        message = f"This is a draft by {spec.draft}, and cannot be served until it is reviewed."
        fix = "Read every line, and then delete this one."
        source.report(("draft",), "draft", message, fix, severity="warning")
    resolver = Resolver(spec, source)
    topics = {name: build_topic(resolver, name, entry) for name, entry in spec.topics.items()}
    facts = {fact.id: fact for topic in topics.values() for fact in topic.facts}
    initiatives = tuple(
        build_initiative(resolver, name, entry, facts) for name, entry in spec.initiative.items()
    )
    player_acts, character_acts = derive_acts(resolver, topics)
    return Domain(
        spec=spec,
        source=source,
        files=tuple(files),
        scope=resolver.scope,
        variables=resolver.variables,
        topics=topics,
        facts=facts,
        initiatives=initiatives,
        player_acts=player_acts,
        character_acts=character_acts,
    )
