"""Play test scripts to a character, and say where it departs from them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from greenroom.authored.character import FALLBACK, AuthoredCharacter
from greenroom.character import Character, Reply
from greenroom.checking.scripts import DialogueEntry, Script, TurnEntry, read_script
from greenroom.domain.source import Keys, Source
from greenroom.errors import FileError, GreenroomError, Problem, suggest
from greenroom.text.words import words


@dataclass(frozen=True, slots=True)
class Played:
    """One turn, as it really went."""

    player: str
    heard: Sequence[str]
    acts: Sequence[str]
    text: str


@dataclass(frozen=True, slots=True)
class Result:
    name: str
    file: str
    line: int
    passed: bool
    failures: Sequence[Problem]
    transcript: Sequence[Played]
    """Up to the first turn that fails: what follows it would be another conversation."""


def run_scripts(
    character: Character,
    paths: Iterable[Path],
    progress: Callable[[int, int], None] | None = None,
) -> list[Result]:
    """Run every test in these files. Raises FileError if a file cannot be read as a script."""
    scripts, problems = [], list[Problem]()
    for path in paths:
        try:
            scripts.append(read_script(path))
            if not scripts[-1].tests:
                fix = "Add one under `tests:`."
                problems.append(Problem(str(path), 1, "missing-key", "It holds no test.", fix))
        except FileError as error:
            problems += error.problems
    if problems:
        raise FileError(problems)
    tests, results = [(script, name) for script in scripts for name in script.tests], []
    for script, name in tests:
        results.append(run_test(character, script, name))
        if progress:
            progress(len(results), len(tests))
    return results


def run_test(character: Character, script: Script, name: str) -> Result:
    dialogue, source = script.tests[name], script.source
    failures, transcript = list(_misspelt(character, source, name, dialogue)), []
    keys: Keys = ("tests", name, "set")
    try:
        conversation = character.start(dialogue.seed, dialogue.set)
        for index, turn in enumerate(dialogue.turns):
            if failures:
                break
            keys, said = ("tests", name, "turns", index), turn.player or turn.act or ""
            play = conversation.say if turn.player else conversation.act
            reply = play(said, quality=turn.quality)
            transcript.append(Played(said, reply.heard, reply.acts, reply.text))
            for key, message in _departures(turn, dialogue.never, reply):
                failures.append(Problem(*source.place((*keys, key)), key, message))
    except GreenroomError as error:
        failures.append(Problem(*source.place(keys), "unknown-name", str(error)))
    return Result(name, *source.place(("tests", name)), not failures, failures, transcript)


def _departures(turn: TurnEntry, never: list[str], reply: Reply) -> Iterator[tuple[str, str]]:
    for key, who, wanted, got in (
        ("heard", "the player to be heard as", turn.heard, reply.heard),
        ("acts", "the character's acts to be", turn.acts, reply.acts),
    ):
        if wanted and not (len(wanted) == len(got) and all(map(_is_act, wanted, got))):
            yield key, f"Expected {who} {', '.join(wanted)}, but got {', '.join(got) or 'none'}."
    for phrase in turn.says:
        if not _has_words(reply.text, phrase):
            yield "says", f"Expected the reply to have '{phrase}'."
    for phrase in turn.never + never:
        if _has_words(reply.text, phrase):
            yield "never", f"The reply has '{phrase}', which must not be said."


def _is_act(wanted: str, act: str) -> bool:
    """`assert` and `assert:van.driver` both stand for `assert:van.driver=brother`."""
    return act == wanted or (act.startswith(wanted) and act[len(wanted)] in ":.=")


def _has_words(text: str, phrase: str) -> bool:
    """Whole words in order, whatever their case and punctuation. `brother` finds `brother's`."""
    spoken, wanted = (" ".join(words(each)).replace("'", " ") for each in (text, phrase))
    negated = f" {spoken} ".replace("n t ", "nt "), f" {wanted} ".replace("n t ", "nt ")
    return negated[1] in negated[0] if wanted else phrase in text


def _misspelt(
    character: Character, source: Source, name: str, dialogue: DialogueEntry
) -> Iterator[Problem]:
    if not isinstance(character, AuthoredCharacter):
        return
    domain = character.domain
    known = {"heard": [*domain.player_acts], "acts": [*domain.character_acts, FALLBACK]}
    for index, turn in enumerate(dialogue.turns):
        for key, acts in known.items():
            for place, wanted in enumerate(getattr(turn, key)):
                if not any(_is_act(wanted, act) for act in acts):
                    where = source.place(("tests", name, "turns", index, key, place))
                    message = f"There is no act '{wanted}' for `{key}`."
                    yield Problem(*where, "unknown-name", message, suggest(wanted, acts))
