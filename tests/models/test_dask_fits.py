import numpy as np
import pandas as pd
import psutil
import pytest
from distributed import LocalCluster

from tests.planted import planted_matrix
from topiclab.errors import TopicLabError
from topiclab.models import dask_fits as cluster
from topiclab.models.choose_k.sweep import SweepSettings, sweep
from topiclab.models.lda import consensus
from topiclab.models.lda.final import fit_final
from topiclab.models.lda.fitting import LdaFitter
from topiclab.models.lda.order import Arranged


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


def test_the_consensus_is_fitted_on_the_cluster_and_equals_the_local_one(monkeypatch):
    order = Arranged.of(planted_matrix(4)[0])
    monkeypatch.setattr(consensus, "SAMPLE", len(order.places) // 2)
    with local_cluster(1) as running:
        remote = fit_final(order, 4, scheduler=running.scheduler_address)
        ran = running.scheduler.task_prefixes["run"].state_counts["memory"]
    local = fit_final(order, 4)
    assert ran == local.fits
    for part in ("phi", "theta", "reliability", "resampled"):
        np.testing.assert_array_equal(getattr(remote, part), getattr(local, part))


def test_a_scheduler_without_workers_or_without_life_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 1)
    with local_cluster(0) as running:
        address = running.scheduler_address
        with pytest.raises(TopicLabError, match="has no workers"):
            list(cluster.on_cluster(address, abs, [1]))
    with pytest.raises(TopicLabError, match="No Dask scheduler answers"):
        list(cluster.on_cluster(address, abs, [1]))
