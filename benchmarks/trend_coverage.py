"""How often the trend intervals hold the true share, and how often the tests raise a false alarm.

Intervals: a corpus's fitted topic shares are the population, and groups are drawn from it.
Tests: periods and groups are drawn from that same population, so no topic truly rises or differs.
"""

import numpy as np
from scipy.stats import t as student

from benchmarks import corpora
from topiclab.models.compare import significance
from topiclab.models.compare.shares import Sample, group_shares
from topiclab.models.lda.fitting import fit_lda

CORPORA = {"zh_gov_reports": 12, "en_bbc": 20, "zh_thucnews_titles": 30}
SIZES = (3, 10, 30, 100, 1000)
GROUPS = 1000


def coverage(theta, size, random):
    """Of TopicLab's interval and of Student's: the mean over topics, and the worst topic's."""
    drawn = theta[random.integers(len(theta), size=GROUPS * size)]
    ours = group_shares(Sample(drawn, np.repeat(np.arange(GROUPS), size)), [""] * GROUPS)
    truth = theta.mean(axis=0, dtype=np.float64)
    error = drawn.reshape(GROUPS, size, -1).std(axis=1, ddof=1) / np.sqrt(size)
    held = (
        (ours.low <= truth) & (truth <= ours.high),
        abs(ours.share - truth) <= student.ppf(0.975, size - 1) * error,
    )
    return [(each.mean(), each.mean(axis=0).min()) for each in held]


def series(theta, periods, memory, random, rise=0.0):
    """Shares in periods of 30 documents, with shocks of which `memory` lasts into the next."""
    shocks = np.zeros((periods + 50, theta.shape[1]))
    for period in range(1, len(shocks)):
        fresh = random.normal(0, 0.5 * np.sqrt(1 - memory**2), theta.shape[1])
        shocks[period] = memory * shocks[period - 1] + fresh
    means = theta[random.integers(len(theta), size=(periods, 30))].mean(axis=1)
    return means * np.exp(shocks[50:] + np.linspace(0, rise, periods)[:, None])


def below_level(results):
    return np.mean([p < significance.LEVEL for _, p in results])


def main():
    from scipy.stats import kendalltau

    folder, random = corpora.parser(__doc__).parse_args().corpora, np.random.default_rng(0)
    print("Coverage of 95% intervals: mean over topics (worst topic)")
    thetas = {}
    for name, k in CORPORA.items():
        rows = corpora.table(folder, name, 8000).assign(label="")
        theta = thetas[name] = fit_lda(corpora.prepared(rows)[0], k).theta
        for size in SIZES:
            ours, plain = (
                f"{mean:.1%} ({worst:.1%})" for mean, worst in coverage(theta, size, random)
            )
            print(f"{name:20} K={k} n={size:<5} TopicLab {ours}   Student's t {plain}")

    theta = thetas["zh_gov_reports"]
    print("\nShare of p < 0.05, before correction")
    for periods in (10, 25, 60):
        for memory, rise in ((0, 0), (0.5, 0), (0.8, 0), (0, np.log(4))):
            drawn = [s for _ in range(100) for s in series(theta, periods, memory, random, rise).T]
            ours = below_level(map(significance.series_trend, drawn))
            plain = below_level(kendalltau(np.arange(periods), each) for each in drawn)
            case = "fourfold rise" if rise else f"no trend, memory {memory}"
            print(
                f"{periods} periods, {case:22} TopicLab {ours:.1%}   plain Mann-Kendall {plain:.1%}"
            )
    codes = np.repeat(np.arange(4), [5, 15, 40, 140])
    drawn = [s for _ in range(100) for s in theta[random.integers(len(theta), size=200)].T]
    for test in (significance.spearman, significance.kruskal_wallis):
        rate = below_level(test(values, codes) for values in drawn)
        print(f"4 periods or groups of 5 to 140, no difference, {test.__name__}: {rate:.1%}")


if __name__ == "__main__":
    main()
