import pandas as pd
import psutil
import pytest
from distributed import LocalCluster

from tests.planted import planted_matrix
from topiclab.errors import TopicLabError
from topiclab.models.choose_k import dask_fits as cluster
from topiclab.models.choose_k.sweep import SweepSettings, sweep
from topiclab.models.lda.fitting import LdaFitter


def local_cluster(workers):
    return LocalCluster(
        host="127.0.0.1", n_workers=workers, threads_per_worker=1, dashboard_address="127.0.0.1:0"
    )


def test_a_cluster_that_loses_a_worker_gives_the_local_results():
    matrix, settings = planted_matrix(5)[0], SweepSettings(k_max=30, k_step=1)
    killed = []
    with local_cluster(2) as running:

        def kill_one_midway(fraction, stage, partial=None):
            if fraction > 0.15 and not killed:
                killed.append(psutil.Process(running.workers[0].pid))
                killed[0].kill()

        address = running.scheduler_address
        remote = sweep(matrix, LdaFitter, settings, progress=kill_one_midway, scheduler=address)
    assert not killed[0].is_running()
    local = sweep(matrix, LdaFitter, settings)
    pd.testing.assert_frame_equal(remote.table, local.table, check_exact=True)


def test_a_scheduler_without_workers_or_without_life_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 1)
    with local_cluster(0) as running:
        address = running.scheduler_address
        with pytest.raises(TopicLabError, match="has no workers"):
            list(cluster.on_cluster(address, abs, [1]))
    with pytest.raises(TopicLabError, match="No Dask scheduler answers"):
        list(cluster.on_cluster(address, abs, [1]))
