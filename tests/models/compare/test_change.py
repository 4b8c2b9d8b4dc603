import numpy as np
import pytest

from topiclab.models.compare.change import change_in_shares


def test_the_interval_is_that_of_newcombes_worked_example():
    """56 of 70 against 48 of 80: 0.2, from 0.0524 to 0.3339."""
    before, after = np.repeat([0, 1], [48, 32]), np.repeat([0, 1], [56, 14])
    change = change_in_shares(before, after, 3, (np.arange(80), np.arange(70)))
    assert (change.low[0], change.high[0]) == pytest.approx((0.0524, 0.3339), abs=1e-4)
    assert change.verdicts == ["more", "less", "no change"]
