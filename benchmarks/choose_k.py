"""How often the recommendation, and each criterion alone, lands near a known number of topics."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import softmax

from benchmarks import corpora, k_cases
from topiclab.errors import TopicLabError
from topiclab.models.choose_k.criteria import CRITERIA
from topiclab.models.choose_k.recommend import WEIGHTS, Recommendation, differ, recommend
from topiclab.models.choose_k.sweep import Memo, SweepSettings, sweep
from topiclab.models.lda.fitting import LdaFitter
from topiclab.models.network.build import word_network


@dataclass(frozen=True)
class Outcome:
    """picks: each method's K. ranges: the recommendations for 2:30 and 2:60."""

    case: k_cases.Case
    table: pd.DataFrame
    advice: Recommendation
    picks: dict[str, int]
    ranges: list[int]

    def hit(self, k: int) -> bool:
        return abs(k - self.case.k) <= (1 if self.case.corpus == "planted" else self.case.k / 4)


def picks_of(table: pd.DataFrame) -> dict[str, int]:
    """Each criterion's extreme, at an end of the range or not, and a blend of three of them."""
    means = table.groupby("k").mean()
    signs = {name: 1 if each.best == "highest" else -1 for name, each in CRITERIA.items()}
    values = {name: means[name] * sign for name, sign in signs.items() if name in means}
    log = np.log(means["perplexity"])
    values["knee"] = np.interp(means.index, means.index[[0, -1]], log.iloc[[0, -1]]) - log
    parts = pd.concat([values[name] for name in ("stability", "npmi", "knee")], axis=1)
    values["blend"] = ((parts - parts.min()) / (parts.max() - parts.min())).sum(axis=1)
    return {name: int(each.idxmax()) for name, each in values.items()} | {"always 6": 6}


def run(case: k_cases.Case, everything: bool) -> Outcome:
    matrix, fits = case.matrix(), {}
    memo = Memo(lambda *task: fits.get(task), lambda fit: fits.update({(fit.k, fit.repeat): fit}))
    found = sweep(matrix, LdaFitter, memo=memo)
    picks, ranges = {"recommended": found.recommendation.k, **picks_of(found.table)}, []
    if everything:
        for last in (30, 60):
            wider = sweep(matrix, LdaFitter, SweepSettings(k_max=last), memo=memo)
            ranges.append(wider.recommendation.k)
        try:
            picks["network"] = word_network(matrix).k
        except TopicLabError:
            picks["network"] = 0
    print(f"{case.name:38}{found.recommendation} {ranges or ''}", flush=True)
    return Outcome(case, found.table, found.recommendation, picks, ranges)


def fitted_weights(outcomes: list[Outcome]) -> pd.Series:
    """The weights under which a softmax over each case's K gives its hits the most probability."""
    means = [outcome.table.groupby("k")[list(WEIGHTS)].mean() for outcome in outcomes]
    cases = [
        (m.to_numpy(), m.index.map(o.hit).to_numpy(bool))
        for m, o in zip(means, outcomes, strict=True)
    ]

    def loss(weights: np.ndarray) -> float:
        # The 0.05 keeps a case that no weights can hit from dragging them.
        return -sum(np.log(softmax(x @ weights)[hits].sum() + 0.05) for x, hits in cases)

    weights = minimize(loss, np.zeros(len(WEIGHTS))).x
    return pd.Series(weights / weights[0], list(WEIGHTS))


def corpora_left_out(outcomes: list[Outcome]) -> pd.Series:
    """Whether each case is hit with weights fitted to the other corpora."""
    names = {outcome.case.corpus for outcome in outcomes}
    weights = {n: fitted_weights([o for o in outcomes if o.case.corpus != n]) for n in names}
    scored = (
        o.table.assign(score=o.table[list(WEIGHTS)] @ weights[o.case.corpus]) for o in outcomes
    )
    pairs = zip(outcomes, scored, strict=True)
    return pd.Series({o.case.name: o.hit(recommend(table).k) for o, table in pairs})


def hit_counts(outcomes: list[Outcome]) -> dict[str, int]:
    counts = {name: sum(o.hit(o.picks[name]) for o in outcomes) for name in outcomes[0].picks}
    listed = sum(any(map(o.hit, o.advice.shortlist)) for o in outcomes)
    return {"cases": len(outcomes), **counts, "in the shortlist": listed}


def by_verdict(outcomes: Iterable[Outcome]) -> pd.DataFrame:
    table = pd.DataFrame([(o.advice.verdict, o.hit(o.advice.k)) for o in outcomes])
    return table.groupby(0)[1].agg(hits="sum", cases="size").rename_axis("verdict")


def main() -> None:
    folder = corpora.parser(__doc__).parse_args().corpora
    sets = {
        "labelled": k_cases.labelled(folder),
        "drawn": k_cases.drawn(folder, 1),
        "planted": k_cases.planted(0),
        "fresh drawn": chain(k_cases.drawn(folder, 4), k_cases.drawn(folder, 5)),
        "fresh planted": k_cases.planted(200),
    }
    done = {name: [run(case, name == "labelled") for case in cases] for name, cases in sets.items()}
    counts = pd.DataFrame({name: hit_counts(outcomes) for name, outcomes in done.items()})
    left_out = corpora_left_out(known := [*done["labelled"], *done["drawn"], *done["planted"]])
    print("\nFitted weights:", fitted_weights(known).round(2).to_dict())
    for name in ("labelled", "drawn", "planted"):
        counts.loc["corpus left out", name] = left_out[[o.case.name for o in done[name]]].sum()
    print(f"\n{counts.to_string()}")
    print(by_verdict([*done["labelled"], *done["drawn"], *done["fresh drawn"]]))

    ranges = [o.ranges for o in done["labelled"] if o.case.k < 30]
    print(
        f"From 2:30 to 2:60, of {len(ranges)} cases with K under 30: {sum(a != b for a, b in ranges)}"
        f" changed, {sum(differ(a, b) for a, b in ranges)} by over 25%"
    )
    settings = SweepSettings(k_max=20, repeats=1)
    noise = [sweep(case.matrix(), LdaFitter, settings) for case in k_cases.shuffled(folder)]
    print(
        f"No structure found in {sum(s.recommendation.verdict == 'none' for s in noise)} of"
        f" {len(noise)} shuffled corpora; highest gain {max(s.table['gain'].max() for s in noise):.3f},"
        f" against at least {min(o.table['gain'].max() for each in done.values() for o in each):.3f}"
    )


if __name__ == "__main__":
    main()
