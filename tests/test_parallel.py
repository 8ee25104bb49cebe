import os
import socket

import pytest
from distributed import LocalCluster

from greenroom import GreenroomError, parallel
from greenroom.evaluation.selection import evaluate_selection
from greenroom.evaluation.viability import measure_viability
from greenroom.parallel import parallel_map
from greenroom.reports import plain
from tests.evaluation.clinic import clinic

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}


def test_results_keep_their_order_and_progress_is_told():
    told = []
    results = parallel_map(abs, [-3, 1, -2], jobs=1, progress=lambda *step: told.append(step))
    assert (results, told) == ([3, 1, 2], [(0, 3), (1, 3), (2, 3), (3, 3)])


def test_one_job_starts_no_process_and_two_do():
    assert set(parallel_map(lambda _: os.getpid(), range(4), jobs=1)) == {os.getpid()}
    assert os.getpid() not in parallel_map(lambda _: os.getpid(), range(4), jobs=2)


def test_a_cluster_of_two_workers_gives_the_same_figures_and_errors():
    def refuse(_):
        raise GreenroomError("Not this one.")

    def figures(**where):
        options = {"models": ["nearest-context", "random"], "ordering": True}
        selection = evaluate_selection(clinic(), "nurse", **options, **where)
        return plain([selection, measure_viability(clinic(), "nurse", **where)])

    with LocalCluster(n_workers=2, **LOOPBACK) as cluster:
        address = cluster.scheduler_address
        assert os.getpid() not in parallel_map(lambda _: os.getpid(), range(4), scheduler=address)
        assert figures(scheduler=address) == figures(jobs=1)
        with pytest.raises(GreenroomError, match="Not this one"):
            parallel_map(refuse, range(2), scheduler=address)


def test_a_scheduler_without_workers_is_an_error(monkeypatch):
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 1)
    with (
        LocalCluster(n_workers=0, **LOOPBACK) as cluster,
        pytest.raises(GreenroomError, match="no workers"),
    ):
        parallel_map(abs, [1], scheduler=cluster.scheduler_address)


def test_an_address_without_a_scheduler_is_an_error(monkeypatch):
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved, pytest.raises(GreenroomError, match="No Dask scheduler"):
        reserved.bind(("127.0.0.1", 0))
        parallel_map(abs, [1], scheduler=f"tcp://127.0.0.1:{reserved.getsockname()[1]}")
