import pytest

from greenroom.loading import load_manager
from greenroom.manager import step


@pytest.fixture
def play(lock_keeper):
    """Check a script of `player's act -> character's acts` lines, and return the last state."""

    def run(script, more="", *, folder=lock_keeper.parent, **variables):
        manager = load_manager(folder / "own.yaml", f"name: Ines\ninclude: {lock_keeper}\n{more}")
        state = manager.begin(variables)
        for line in script.strip().splitlines():
            act, expected = line.split("->")
            state, acts, reasons = step(manager, state, act.strip())
            assert list(acts) == expected.split(), line
            assert len(reasons) == len(acts)
            state = manager.restore(manager.dump(state))
        return state

    return run
