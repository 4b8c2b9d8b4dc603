"""How alike topics are, as a matrix and as a map."""

import numpy as np

from topiclab.arrays import Floats

_MOST_TERMS = 2 * 10**8
"""Pairs of topics times words. Beyond it, the least probable words are pooled."""


def js_divergence(phi: Floats) -> Floats:
    """(K x K) Jensen-Shannon divergence in nats: 0 for equal topics, log 2 for disjoint ones."""
    k = len(phi)
    if phi.shape[1] > (most := 2 * _MOST_TERMS // k**2):
        order = np.argsort(-phi.max(axis=0), kind="stable")
        phi = np.column_stack([phi[:, order[:most]], phi[:, order[most:]].sum(axis=1)])
    phi = np.ascontiguousarray(np.maximum(phi, 1e-30), np.float32)
    own, result = _entropy(phi), np.zeros((k, k))
    for i in range(k - 1):
        result[i, i + 1 :] = _entropy((phi[i] + phi[i + 1 :]) / 2) - (own[i] + own[i + 1 :]) / 2
    return np.asarray((result + result.T).clip(0, np.log(2)))


def principal_coordinates(distances: Floats) -> Floats:
    """(K x 2) classical scaling, with the first topic in the upper right quarter."""
    centring = np.eye(len(distances)) - 1 / len(distances)
    values, vectors = np.linalg.eigh(-centring @ distances**2 @ centring / 2)
    points = np.zeros((len(distances), 2))
    points[:, : len(values)] = (vectors * np.sqrt(values.clip(0)))[:, :-3:-1]
    return np.asarray(points * np.where(points[0] < 0, -1, 1))


def _entropy(rows: Floats) -> Floats:
    return np.asarray(-(rows * np.log(rows)).sum(axis=1), np.float64)
