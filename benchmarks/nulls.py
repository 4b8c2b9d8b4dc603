"""How often TopicLab finds something in noise, and how often it finds what was planted."""

import numpy as np
import pandas as pd
from scipy.stats import kendalltau

from benchmarks import corpora
from topiclab.models.compare import significance
from topiclab.models.compare.comparison import between_groups, over_time
from topiclab.models.compare.settings import TrendSettings
from topiclab.report.compare.evolution import event_counts
from topiclab.text.corpus import Corpus
from topiclab.workspace.inputs import sources_of
from topiclab.workspace.steps.choose_k import SWEEP
from topiclab.workspace.steps.compare import EVOLUTION
from topiclab.workspace.steps.text import COPIES
from topiclab.workspace.steps.topics import TOPICS
from topiclab.workspace.study import Study

FINDINGS = {"rising", "falling", "differs"}


def study_of(rows, **settings):
    return Study.of(sources_of(rows)).replace(method="lda", **settings)


def say(case, outcomes):
    print(
        f"{case:66}{np.sum(outcomes):4} of {np.size(outcomes):<5}{np.mean(outcomes):6.1%}",
        flush=True,
    )


def with_copies(texts, share, random):
    """Each copy has one word in ten changed. Also gives each text's original."""
    originals = random.integers(len(texts) // 10, size=round(share * len(texts)))
    copies, pool = [], np.array(" ".join(texts).split())
    for words in (texts[row].split() for row in originals):
        copies.append(" ".join(random.choice(pool) if random.random() < 0.1 else w for w in words))
    return [*texts, *copies], np.concatenate([np.arange(len(texts)), originals])


def words(folder, random):
    news = corpora.table(folder, "en_agnews")["text"]
    pool = np.array([word for word in " ".join(news.iloc[:3000]).split() if word.isalpha()])

    def has_topics(texts):
        study = study_of(list(texts), sweep={"k_max": 6, "repeats": 1})
        return study.get(SWEEP).recommendation.verdict != "none"

    def noise(size):
        return [" ".join(random.choice(pool, 40)) for _ in range(size)]

    for size in (60, 150):
        say(f"Topics in {size} texts of random words", [has_topics(noise(size)) for _ in range(40)])
        real = [has_topics(news.sample(size, random_state=random)) for _ in range(20)]
        say(f"  power: in {size} news items", real)
    copied = [has_topics(with_copies(noise(600), 0.3, random)[0]) for _ in range(20)]
    say("Topics in 600 texts of random words with 30% near-copies", copied)


def found(compare, topics, dates, copies, **fields):
    table = pd.DataFrame(fields, range(len(dates)), dtype="str")
    corpus = Corpus([""] * len(dates), [str(date) for date in dates], table)
    result = compare(topics, corpus, TrendSettings(group_column=next(iter(fields), None)), copies)
    return bool(FINDINGS & set(result.verdicts))


def units(folder, random):
    """A corpus counts if any of its topics has a finding."""
    news = corpora.table(folder, "en_agnews", 600)["text"].tolist()
    texts, originals = with_copies(news, 1.5, random)
    study = study_of(texts, k=8)
    topics, copies = study.get(TOPICS), study.get(COPIES).groups
    years = [2010 + random.integers(6, size=600)[originals] for _ in range(200)]
    say(
        "A trend in reposts with random dates", [found(over_time, topics, y, copies) for y in years]
    )
    lean = topics.theta[np.searchsorted(topics.rows, np.arange(600)).clip(max=599), 0] > 0.5
    years = [
        2010 + (6 * random.random(600) ** np.where(lean, 0.5, 1)).astype(int) for _ in range(100)
    ]
    planted = [found(over_time, topics, y[originals], copies) for y in years]
    say("  power: one topic's items are likelier late", planted)

    reports = corpora.table(folder, "zh_gov_reports")
    trends, groups = [], []
    for _ in range(3):
        six = reports[reports["date"].isin(random.choice(reports["date"].unique(), 6, False))]
        study, report = study_of(six["text"].tolist(), k=24), pd.factorize(six["date"])[0]
        topics, copies = study.get(TOPICS), study.get(COPIES).groups
        for order in (random.permutation(6)[report] for _ in range(40)):
            trends.append(found(over_time, topics, 2010 + order, copies))
            groups.append(found(between_groups, topics, 2010 + report, copies, side=order % 2))
    say("A trend in paragraphs of six reports with shuffled years", trends)
    say("A difference between random halves of those reports", groups)


def drift(folder, random):
    """Periods of 30 documents, whose mean shares have shocks that partly last into the next."""
    theta = study_of(corpora.table(folder, "en_bbc")["text"].tolist(), k=12).get(TOPICS).theta
    print("Topics with p < 0.05 in 5, 10, 25 and 60 periods; in brackets, by Mann-Kendall")
    for memory, size, rise in (
        (0, 0, 1),
        (0, 0.5, 1),
        (0.5, 0.5, 1),
        (0.8, 0.5, 1),
        (0.95, 0.5, 1),
        (0.8, 1, 1),
        (0, 0, 4),
        (0, 0.5, 4),
    ):
        cells = []
        for periods in (5, 10, 25, 60):
            time, ours, plain = np.repeat(np.arange(periods), 30), [], []
            for _ in range(60):
                shocks = random.normal(0, size, (periods, theta.shape[1]))
                for period in range(1, periods):
                    shocks[period] = (
                        memory * shocks[period - 1] + np.sqrt(1 - memory**2) * shocks[period]
                    )
                level = np.exp(shocks) * np.geomspace(1, rise, periods)[:, None]
                values = theta[random.integers(len(theta), size=len(time))] * level[time]
                ours += list(significance.trend(values, significance.Series.of(time, time))[1])
                means = values.reshape(periods, 30, -1).mean(axis=1)
                plain += [kendalltau(np.arange(periods), each).pvalue for each in means.T]
            cells.append(
                f"{np.mean(np.less(ours, 0.05)):4.0%} ({np.mean(np.less(plain, 0.05)):3.0%})"
            )
        print(f"  shocks {size:<4} memory {memory:<5} rise x{rise}", *cells, flush=True)


def evolution(folder, random):
    news = corpora.table(folder, "en_agnews", 1000)

    def events(years):
        rows = pd.DataFrame({"text": news["text"], "date": years})
        return event_counts(study_of(rows, k=4).get(EVOLUTION), TrendSettings().link)

    nulls = [events(2010 + random.integers(5, size=len(news))) for _ in range(20)]
    say("Any event in 1,000 news items with random years", [any(e.values()) for e in nulls])
    first = np.where(news["label"] == "Sports", 3, 0)
    planted = [events(2010 + random.integers(first, 5)) for _ in range(10)]
    say(
        "  power: the birth of sport, absent from the first three years",
        [e["birth"] > 0 for e in planted],
    )


def main():
    options, parts = corpora.parser(__doc__), [words, units, drift, evolution]
    options.add_argument("--only", choices=[part.__name__ for part in parts])
    args = options.parse_args()
    for part in parts:
        if args.only in (None, part.__name__):
            part(args.corpora, np.random.default_rng(0))


if __name__ == "__main__":
    main()
