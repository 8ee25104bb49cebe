"""What holds for every command."""

import signal
import subprocess
import sys

HEAVY = {"numpy", "pydantic", "sqlalchemy", "fastapi", "httpx", "ruamel", "lark", "jinja2"}


def test_help_loads_no_heavy_library():
    script = (
        "import importlib, pkgutil, sys, greenroom.cli as cli\n"
        "for module in pkgutil.iter_modules(cli.__path__):\n"
        "    importlib.import_module(f'greenroom.cli.{module.name}')\n"
        f"    if loaded := {HEAVY} & sys.modules.keys(): sys.exit(f'{{module.name}}: {{loaded}}')"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_subcommands_have_no_negative_flags(cli):
    assert "--no-json" not in cli("conversations", "list", "--help").stdout


def test_the_studio_can_leave_the_browser_shut(cli):
    assert "--no-browser" in cli("studio", "--help").stdout


def test_ctrl_c_leaves_no_half_written_file(tmp_path):
    command = [sys.executable, "-m", "greenroom", "simulate", "patient", "witness"]
    command += ["--dialogues", "5000", "-o", "talks.jsonl"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as running:
        next(line for line in running.stderr if " of 5,000" in line)
        running.send_signal(signal.SIGINT)
        assert "Traceback" not in running.stderr.read()
    assert running.returncode == 130 and not list(tmp_path.iterdir())
