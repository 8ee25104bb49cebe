"""docs/transcripts.md keeps up with the code."""

import re
from pathlib import Path

from greenroom import write_corpus
from greenroom.selection import MODELS
from tests.selection.hire_shop import hire_shop

PAGE = (Path(__file__).parents[2] / "docs" / "transcripts.md").read_text("utf-8")


def test_every_model_and_default_is_listed():
    for name, model in MODELS.items():
        assert f"| `{name}` |" in PAGE
        for setting, default in model.defaults.items():
            assert re.search(rf"\| `{setting}` \|[^|]* {default:,g}[, ]", PAGE), setting


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("transcripts").mkdir()
    write_corpus(hire_shop(4), "transcripts/all.jsonl")
    [example] = re.findall(r"```python\n(.*?)```", PAGE, re.S)
    exec(example.replace("doctor", "clerk").replace("My knee hurts.", "Hello."), {})
    assert capsys.readouterr().out == "Good morning, what can I get you?\n"
