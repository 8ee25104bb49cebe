"""Rasa 3.6 as the peer, trained on a character's examples, with a rule and a reply for each."""

from __future__ import annotations

import json
import os
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from benchmarks.serving_rig import free_port
from greenroom.text.array_cache import digest

_WORDS = [{"name": "WhitespaceTokenizer"}, {"name": "CountVectorsFeaturizer"}]
PIPELINES = {
    # The number of epochs does not change how long a prediction takes.
    "DIET": [*_WORDS, {"name": "DIETClassifier", "epochs": 10, "entity_recognition": False}],
    "logistic regression": [*_WORDS, {"name": "LogisticRegressionClassifier"}],
}
_QUIET = {
    "RASA_TELEMETRY_ENABLED": "false",
    "SANIC_ACCESS_LOG": "false",
    "TF_CPP_MIN_LOG_LEVEL": "3",
}


def train(program: Path, pipeline: str, examples: Mapping[str, Sequence[str]]) -> Path:
    """The folder of a trained model. It is kept in Rasa's environment for the next run."""
    folder = program.parents[1] / "benchmark" / digest(PIPELINES[pipeline], examples)
    if (folder / "models/model.tar.gz").exists():
        return folder
    intents = {f"intent_{number}": texts for number, texts in enumerate(examples.values())}
    responses = {f"utter_{name}": [{"text": f"An answer to {name}."}] for name in intents}
    files = {
        "config.yml": {
            "recipe": "default.v1",
            "assistant_id": "peer",
            "language": "en",
            "pipeline": PIPELINES[pipeline],
            "policies": [{"name": "RulePolicy"}],
        },
        "domain.yml": {"version": "3.1", "intents": list(intents), "responses": responses},
        "data/data.yml": {
            "version": "3.1",
            "nlu": [
                {"intent": name, "examples": "".join(f"- {text}\n" for text in texts)}
                for name, texts in intents.items()
            ],
            "rules": [
                {"rule": name, "steps": [{"intent": name}, {"action": f"utter_{name}"}]}
                for name in intents
            ],
        },
        "credentials.yml": {"rest": None},
    }
    (folder / "data").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        # JSON is YAML, but Rasa knows a data file by the keys at the start of its lines.
        text = "".join(f"{key}: {json.dumps(value)}\n" for key, value in content.items())
        (folder / name).write_text(text)
    with (folder / "train.log").open("w") as log:
        command = [program, "train", "--fixed-model-name", "model"]
        subprocess.run(
            command, cwd=folder, env=os.environ | _QUIET, check=True, stdout=log, stderr=log
        )
    return folder


@contextmanager
def serving(program: Path, folder: Path) -> Iterator[int]:
    """The port of a Rasa server that answers."""
    port = free_port()
    command = [program, "run", "--quiet", "-i", "127.0.0.1", "-p", str(port)]
    with (folder / "run.log").open("w") as log:
        process = subprocess.Popen(
            command, cwd=folder, env=os.environ | _QUIET, stdout=log, stderr=log
        )
    try:
        url = f"http://127.0.0.1:{port}/webhooks/rest/webhook"
        while True:
            if process.poll() is not None:
                raise RuntimeError(f"Rasa did not start. See {folder / 'run.log'}.")
            with suppress(httpx.TransportError):
                if httpx.post(url, json={"sender": "first", "message": "hello"}).is_success:
                    break
            time.sleep(0.5)
        yield port
    finally:
        process.kill()
        process.wait()
