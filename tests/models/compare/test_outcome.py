from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from tests.made_topics import corpus_of, topics_of
from tests.planted import themed_table
from tests.ui.app import checked, new_project, open_page, text
from topiclab.cli import main
from topiclab.errors import TopicLabError
from topiclab.models.compare.comparison import between_groups
from topiclab.models.compare.outcome import as_numbers, on_outcome
from topiclab.models.compare.settings import TrendSettings
from topiclab.workspace.steps.topics import TOPICS

RATED = TrendSettings(outcome_column="y")
BETA = np.array([2.0, 3.0, 4.5])


def reviews(seed, beta=BETA):
    """Ten by each of forty authors, who have favourite topics and moods of their own."""
    random, author = np.random.default_rng(seed), np.repeat(np.arange(40), 10)
    theta = 0.7 * random.dirichlet([0.3] * 3, 40)[author] + 0.3 * random.dirichlet([0.3] * 3, 400)
    y = theta @ beta + random.normal(0, 0.5, 40)[author] + random.normal(0, 0.5, 400)
    fields = {"y": y.round(6), "author": author, "city": random.choice(list("abc"), 400)}
    return topics_of(theta), corpus_of([None] * 400, **fields), pd.DataFrame(fields)


def test_effects_and_intervals_are_those_of_a_regression_with_a_constant():
    topics, corpus, table = reviews(0)
    result = on_outcome(topics, corpus, RATED.replace(controls=["city"]))
    table[["a", "b"]] = topics.theta[:, :2]
    clusters = {"groups": table["author"]}
    fit = smf.ols("y ~ a + b + C(city)", table).fit(
        cov_type="cluster", cov_kwds=clusters, use_t=True
    )
    wholly_a = fit.t_test(f"{1 - table['a'].mean()} * a - {table['b'].mean()} * b = 0")
    assert result.effect[0] == pytest.approx(wholly_a.effect[0], abs=1e-4)
    assert [result.low[0], result.high[0]] == pytest.approx(wholly_a.conf_int()[0], abs=1e-4)
    assert result.mean == pytest.approx(table.groupby(topics.main_topic)["y"].mean())


@pytest.mark.parametrize("beta", [BETA, np.full(3, 3.0)])
def test_intervals_cover_planted_effects_only_if_authors_count_as_one(beta):
    covered = {None: [], "": []}
    for seed in range(60):
        topics, corpus, _ = reviews(seed, beta)
        truth = beta - topics.theta.mean(axis=0) @ beta
        for unit, found in covered.items():
            result = on_outcome(topics, corpus, RATED.replace(unit_column=unit))
            found += list((result.low <= truth) & (truth <= result.high))
    assert np.mean(covered[None]) > 0.88 > 0.75 > np.mean(covered[""])


def test_fits_that_disagree_widen_the_interval():
    topics, corpus, _ = reviews(0)
    main_topic = topics.main_topic
    same, mixed = (
        on_outcome(replace(topics, resampled=np.array([main_topic, other])), corpus, RATED)
        for other in (main_topic, np.array([1, 0, 2])[main_topic])
    )
    assert same.high == pytest.approx(on_outcome(topics, corpus, RATED).high)
    assert (mixed.high[:2] > same.high[:2] + 0.1).all()


@pytest.mark.parametrize(
    ("typed", "values", "counted"),
    [
        (
            ["5星", "4.0 out of 5 stars", "3/5", "4,5", "1,200", "NA"],
            [5, 4, 3, 4.5, 1200, np.nan],
            "",
        ),
        (["五星", "★★★☆☆", "⭐️⭐️", "两颗星", "４ 分"], [5, 3, 2, 2, 4], ""),
        (["1.2万", "10万+", "3k", "999+", "￥12"], [12_000, 100_000, 3000, 999, 12], ""),
        (["好评", "差评", ""], [1, 0, np.nan], "好评"),
        (["Yes", "no", "yes ", "Yes"], [1, 0, 1, 1], "Yes"),
        (["satisfied", "unsatisfied"], [1, 0], "satisfied"),
    ],
)
def test_outcomes_are_read_as_people_type_them(typed, values, counted):
    found, one = as_numbers(pd.Series(typed))
    np.testing.assert_array_equal(found, values)
    assert one == counted


@pytest.mark.parametrize("typed", [["4/5", "8/10"], ["1", "3 stars", "5", "8/10"]])
def test_mixed_scales_are_refused(typed):
    topics, corpus, _ = reviews(0)
    corpus.fields["city"] = np.resize(typed, len(corpus))
    with pytest.raises(TopicLabError, match=r"mixes scales, as in .*“8/10”"):
        on_outcome(topics, corpus, RATED.replace(outcome_column="city"))


def test_values_that_are_no_numbers_are_counted():
    topics, corpus, _ = reviews(0)
    corpus.fields["city"] = ["none given"] * 3 + list(np.resize(["1", "5"], len(corpus) - 3))
    result = on_outcome(topics, corpus, RATED.replace(outcome_column="city"))
    assert (result.unread, result.unread_values) == (3, ("none given",))
    assert result.documents == len(corpus) - 3


def test_a_ratings_spellings_are_one_group_and_a_tiny_group_is_no_high_point():
    topics, corpus, _ = reviews(0)
    typed = np.resize(["3星", "3星", "3 分", "★★★", "五星", "5星", "5星", "10分"], len(corpus))
    typed[topics.theta[:, 0].argmax()] = "★"
    corpus.fields["city"] = typed
    result = between_groups(topics, corpus, RATED.replace(group_column="city"))
    assert result.shares.labels == ["1", "3", "5", "10"]
    assert result.shares.share[:, 0].argmax() == 0 != result.extremes[1][0]


def test_a_field_of_many_words_is_refused():
    topics, corpus, _ = reviews(0)
    with pytest.raises(TopicLabError, match="“city” has: a, b, c"):
        on_outcome(topics, corpus, RATED.replace(outcome_column="city"))


def rated_table():
    table = themed_table()
    good = (table["label"] == "food") | ((table["label"] != "money") & (table.index % 8 < 4))
    return table.assign(
        rating=np.where(good, 5, 1),
        text=table["text"] + np.where(good & (table["label"] == "sport"), " triumph", ""),
    )


def test_the_command_writes_the_outcome(tmp_path):
    rated_table().to_csv(file := tmp_path / "rated.csv", index=False)
    out = tmp_path / "out"
    assert (
        main(["analyze", str(file), "--k", "4", "--outcome-column", "Rating", "--out", str(out)])
        == 0
    )
    table = pd.read_csv(out / "outcome.csv").sort_values("effect")
    assert list(table)[:5] == ["topic", "name", "effect", "low", "high"]
    assert table["verdict"].tolist() == ["lower", "no effect", "no effect", "higher"]
    assert table["mean"].tolist() == [1, 3, 3, 5]
    assert "less that of the average document" in (out / "methods.txt").read_text("utf-8")


def test_the_page_shows_what_is_praised_and_saves_nothing():
    project = new_project(rated_table(), k=4)
    topics = project.study().get(TOPICS)
    app = open_page("compare", project)
    app.session_state["trends:tab"] = "With an outcome"
    checked(app.run()).selectbox[-1].set_value(int(topics.main_topic[0]))
    app.session_state["trends:tab"] = "With an outcome"
    said = text(checked(app.run()))
    assert "The mean of “rating” is 3.00." in said
    assert "**triumph" in said
    assert project.record.settings.trends.outcome_column is None
