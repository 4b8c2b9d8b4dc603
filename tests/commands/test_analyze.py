import json

import pandas as pd
import pytest

import topiclab
from tests.planted import THEMES, themed_csv, themed_table
from topiclab.cli import main


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_command_and_python_find_the_same_planted_topics(language, tmp_path, capsys):
    source, out = themed_csv(tmp_path, language), tmp_path / "结果 out"
    options = ["--k-range", "2:7", "--repeats", "2", "--label-column", "label", "--c-v"]
    assert main(["analyze", str(source), "--out", str(out), *options]) == 0
    assert "Recommended: 4 topics." in capsys.readouterr().err

    summary = json.loads((out / "summary.json").read_bytes())
    assert (summary["k"], summary["recommended_k"], summary["shortlist"][0]) == (4, 4, 4)
    criteria = pd.read_csv(out / "criteria.csv").set_index(["k", "repeat"])
    assert criteria.index.tolist() == [(k, repeat) for k in range(2, 8) for repeat in (1, 2)]
    assert criteria.loc[
        (4, 1), ["nmi", "topic_precision", "topic_recall"]
    ].tolist() == pytest.approx([1, 1, 1])
    # Surplus topics repeat a planted one's words, so c_v climbs to the planted K and then stays.
    c_v = criteria["c_v"].groupby("k").mean()
    assert c_v[2] + 0.1 < c_v[3] < c_v[4] - 0.1
    assert c_v[4] == pytest.approx(c_v.max(), abs=0.002)
    words = pd.read_csv(out / "topics.csv").query("rank <= 12").groupby("topic")["word"]
    themes = {frozenset(theme.split()) for theme in THEMES[language].values()}
    assert {frozenset(found) for _, found in words} == themes

    result = topiclab.analyze(source, sweep={"k_max": 7, "repeats": 2})
    assert (result.recommended_k, result.shortlist) == (4, summary["shortlist"])
    shares = ["topic", "topic_1", "topic_4"]
    written = pd.read_csv(out / "documents.csv")[shares]
    pd.testing.assert_frame_equal(result.documents[shares], written, check_dtype=False)


def test_a_chosen_k_is_repeated_with_its_sweep(tmp_path):
    result = topiclab.analyze(source := themed_csv(tmp_path), sweep={"k_max": 5}).with_k(3)
    result.save(first := tmp_path / "first")
    again = [
        "--settings",
        str(first / "settings.json"),
        "--out",
        str(second := tmp_path / "second"),
    ]
    assert main(["analyze", str(source), *again, "--sweep"]) == 0
    for name in ("summary.json", "criteria.csv", "documents.csv"):
        assert (first / name).read_bytes() == (second / name).read_bytes()
    assert (result.k, result.recommended_k) == (3, 4)


def test_python_takes_tables_and_lists_and_applies_its_model():
    table = themed_table()
    assert topiclab.read(table).dates[0] == "2010-06-15"
    result = topiclab.analyze(table["text"].tolist(), k=4)
    assert (result.recommended_k, result.advice, len(result.topics)) == (None, "", 4)
    new = result.apply(["The rocket reached orbit round the planet", "Garlic soup with onion"])
    assert new["topic"].tolist() == result.documents["topic"][[2, 1]].tolist()
    with pytest.raises(topiclab.TopicLabError, match="cannot be"):
        topiclab.analyze(table, sweeps=3)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", [], "empty"),
        ("a,b\n1,2\n3,4\n5,6\n", [], "text"),
        ("text\n" + "the of and it is\n" * 30, [], "stop words"),
        ("text\nred apples grow\nblue whales swim\n", [], "too few documents"),
        ("text\n" + "red apples grow in green orchards\n" * 30, [], "identical"),
        (None, ["--k", "100"], "100 topics is more than"),
        (None, ["--k-range", "8:3"], "smaller number first"),
        (None, ["--label-column", "nothing"], "no column “nothing”"),
        (None, ["--text-column", "nothing"], "nothing"),
    ],
)
def test_bad_input_gets_its_cause_and_no_results(content, options, cause, tmp_path, capsys):
    source = themed_csv(tmp_path)
    if content is not None:
        source.write_text(content, "utf-8")
    assert main(["analyze", str(source), "--out", str(tmp_path / "out"), *options]) == 1
    last = capsys.readouterr().err.splitlines()[-1]
    assert cause in last and "fault of its own" not in last
    assert list(tmp_path.glob("out/*")) == []


def test_listening_beyond_loopback_needs_shared_mode(capsys):
    assert main(["--host", "0.0.0.0"]) == 1
    assert "--shared" in capsys.readouterr().err


def test_lists_in_a_settings_file_may_be_typed_as_on_the_page(tmp_path):
    lists = {"stop_words": ["足球；教练", "面条 厨房"], "synonyms": [["火箭，卫星"]]}
    (file := tmp_path / "mine.json").write_text(json.dumps({"filter": lists}), "utf-8")
    words = set(topiclab.analyze(themed_csv(tmp_path, "zh"), file, k=4).model.words)
    assert words & {"足球", "教练", "面条", "厨房", "卫星", "火箭"} == {"火箭"}
