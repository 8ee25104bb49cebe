"""The `greenroom` command. Each subcommand's module loads only when it is run."""

from __future__ import annotations

import io
import os
import sys

from cyclopts import App, Parameter

from greenroom.errors import GreenroomError

COMMANDS = {
    "new": ("new:new", "Start a character file from a template."),
    "chat": ("chat:chat", "Talk to a character in the terminal."),
    "check": ("check:check", "Find a character's faults, and prove its secrets safe."),
    "test": ("test:test", "Run scripted dialogues against a character."),
    "draw": ("draw:draw", "Draw a character or its charts as SVG."),
    "import": ("importing:import_", "Make a character from a sheet or another tool's export."),
    "export": ("importing:export", "Write a character as a spreadsheet."),
    "schema": ("schema:schema", "Print the JSON Schema of the character file."),
    "train": ("train:train", "Make a character from transcripts."),
    "simulate": ("simulate:simulate", "Let two characters talk to each other."),
    "viability": ("viability:viability", "Tell whether transcripts can carry a character."),
    "realize": ("realize:realize", "Turn meanings, as AMR graphs, into sentences."),
    "draft": ("draft:app", "Have a language model draft a character, examples or lines."),
    "serve": ("serve:serve", "Serve characters to browsers and chat clients."),
    "studio": ("studio:studio", "Write characters in the browser."),
    "conversations": ("conversations:app", "List, export, import and delete stored conversations."),
    "debrief": ("debrief:debrief", "Review how conversations went."),
    "study": ("study:app", "Run studies with people, and report their results."),
    "quality": ("quality:app", "Find the conversations that went wrong."),
    "paradise": ("paradise:paradise", "Find what users' satisfaction depends on."),
}
EVALUATIONS = {
    "understanding": (
        "evaluate_understanding:understanding",
        "Measure how well a character understands players.",
    ),
    "selection": ("evaluate_selection:selection", "Compare models that choose replies."),
    "wording": ("evaluate_wording:wording", "Score generated sentences against references."),
}


def command_group(name: str, summary: str) -> App:
    """A command with subcommands. One that is loaded late inherits no settings from `app`."""
    # Help in Markdown would load a parser and a highlighter, and take half as long again.
    flags = Parameter(negative=())
    return App(name=name, help=summary, default_parameter=flags, help_format="plaintext")


def _group(name: str, summary: str, commands: dict[str, tuple[str, str]]) -> App:
    group = command_group(name, summary)
    for command, (target, command_summary) in commands.items():
        group.command(f"greenroom.cli.{target}", name=command, help=command_summary)
    return group


app = _group("greenroom", "Build, run and evaluate conversational characters.", COMMANDS)
app.command(_group("evaluate", "Measure a character or a model.", EVALUATIONS))


def main() -> None:
    """Run a command. A user's mistake ends as one message on stderr, never a traceback."""
    # Our matrices are small. On a busy machine, threads that spin make them ten times slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Piped text is UTF-8 everywhere, as are the files that greenroom writes.
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="replace")
    try:
        app()
    except GreenroomError as error:
        sys.exit(str(error))
    except BrokenPipeError:
        # Python flushes stdout once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
