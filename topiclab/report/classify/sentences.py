"""A classification in sentences and tables."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from topiclab.models.classify.classifier import with_fields
from topiclab.models.classify.fitting import Classification
from topiclab.models.classify.results import AVERAGE, BASELINE, Estimate, Leaderboard, padded_name
from topiclab.models.classify.scores import MEASURES, by_class
from topiclab.text.corpus import Corpus
from topiclab.text.listing import listed
from topiclab.translations import t, translatable

MODEL_TITLES = {
    BASELINE: translatable("TF-IDF linear baseline"),
    "rnn": translatable("RNN"),
    "bilstm": translatable("BiLSTM"),
    "bilstm_attention": translatable("BiLSTM with attention"),
    padded_name("lda"): translatable("LDA-padded BiLSTM"),
    padded_name("zeros"): translatable("Zero-padded BiLSTM"),
    padded_name("repetition"): translatable("Repetition-padded BiLSTM"),
    padded_name("random"): translatable("Random-padded BiLSTM"),
    AVERAGE: translatable("Average of baseline and padded BiLSTM"),
}
MEASURE_TITLES = {
    "loss": translatable("Loss"),
    "accuracy": translatable("Accuracy"),
    "precision": translatable("Precision"),
    "recall": translatable("Recall"),
    "f1": translatable("F1"),
}
CONFIDENT = 0.9
FEW_TESTS, FEW_TESTS_OF_A_CLASS = 100, 5


def model_title(name: str) -> str:
    return t(MODEL_TITLES[name])


def majority_share(result: Classification) -> float:
    """The test accuracy of always naming the commonest class."""
    labels = result.split.labels[result.split.test]
    return float(np.bincount(labels).max() / len(labels))


def findings(result: Classification) -> list[str]:
    """The answer, then what qualifies it. They may quote the user's words."""
    classifier, scores = result.classifier, result.standing.scores
    accuracy, tests = scores[classifier.selected].test["accuracy"], len(result.split.test)
    lines = [
        t(
            "“{column}” was predicted correctly for {accuracy:.1%} of {tests:,} held-out texts"
            " (95% interval {low:.1%} to {high:.1%}).",
            column=result.split.column,
            accuracy=accuracy.value,
            tests=tests,
            low=accuracy.low,
            high=accuracy.high,
        ),
        t("Selected on the validation texts: {model}.", model=model_title(classifier.selected)),
    ]
    majority = majority_share(result)
    if accuracy.low > majority:
        lines.append(t("Always naming the commonest class gets {share:.1%}.", share=majority))
    else:
        lines.append(
            t(
                "That is not clearly better than always naming the commonest class ({share:.1%}), "
                "so do not rely on these predictions.",
                share=majority,
            )
        )
    if classifier.padded:
        lines.append(_against_baseline(result.standing, classifier.padded))
    lines += hindrances(result)
    if tests * result.split.independent < FEW_TESTS:
        lines.append(t("With so few test texts these figures are rough. Label more rows."))
    elif thin := class_table(result).query("texts < @FEW_TESTS_OF_A_CLASS")["label"].tolist():
        lines.append(
            t(
                "Too few test texts to judge these classes, which makes precision, recall and F1 "
                "less sure than their intervals say: {classes}.",
                classes=listed(thin, 5),
            )
        )
    return lines


def hindrances(result: Classification) -> list[str]:
    """What this computer could not do as it was asked to."""
    lines = []
    if result.without_torch:
        cause = str(result.without_torch)
        lines.append(t("Only the baseline was trained, and no BiLSTM. {cause}", cause=cause))
    if result.gpu_failure:
        lines.append(str(result.gpu_failure))
    return lines


def _against_baseline(standing: Leaderboard, name: str) -> str:
    score, baseline = standing.scores[name], standing.scores[BASELINE]
    gap = 100 * (score.test["accuracy"].value - baseline.test["accuracy"].value)
    if score.p_value >= 0.05:
        return t("The padded BiLSTM and the baseline differ by no more than chance.")
    if gap > 0:
        return t("The padded BiLSTM is {gap:.1f} points more accurate than the baseline.", gap=gap)
    return t("The padded BiLSTM is {gap:.1f} points less accurate than the baseline.", gap=-gap)


def confident_share(result: Classification) -> tuple[float, float] | None:
    """The share of test texts predicted with `CONFIDENT` or more, and the accuracy on them."""
    sure = tested(result).query("confidence >= @CONFIDENT")
    if sure.empty:
        return None
    return len(sure) / len(result.tested), float((sure["label"] == sure["given"]).mean())


def score_table(standing: Leaderboard, selected: str = "") -> pd.DataFrame:
    """Test figures with their intervals, as text."""

    def shown(figure: Estimate) -> str:
        return f"{figure.value:.3f} ({figure.low:.3f}–{figure.high:.3f})"

    return pd.DataFrame(
        {t("Model"): model_title(name) + " ✓" * (name == selected)}
        | {t(MEASURE_TITLES[measure]): shown(score.test[measure]) for measure in MEASURES}
        for name, score in standing.scores.items()
    )


def class_table(result: Classification) -> pd.DataFrame:
    """The selected model's test figures for each class."""
    counts = result.standing.scores[result.classifier.selected].confusion
    return pd.DataFrame({"label": result.split.classes, "texts": counts.sum(1), **by_class(counts)})


def confusion_table(result: Classification) -> pd.DataFrame:
    pairs = pd.MultiIndex.from_product([result.split.classes] * 2, names=["given", "label"])
    counts = result.standing.scores[result.classifier.selected].confusion
    return pd.DataFrame({"texts": counts.ravel()}, pairs).reset_index()


def tested(result: Classification) -> pd.DataFrame:
    """The test part's predictions, with the label that the user gave."""
    table, split = result.tested.copy(), result.split
    table.insert(1, "given", [split.classes[label] for label in split.labels[split.test]])
    return table


def mistakes(result: Classification, most: int = 50) -> pd.DataFrame:
    """The test texts that were most confidently given another label than the user's."""
    wrong = tested(result).query("label != given")
    return wrong.nlargest(most, "confidence")[["row", "given", "label", "confidence", "text"]]


def curve_table(standing: Leaderboard) -> pd.DataFrame:
    rows = [
        {"model": name, "epoch": point.epoch, "part": part, **getattr(point, part)}
        for name, curve in standing.curves.items()
        for point in curve
        for part in ("training", "validation")
    ]
    return pd.DataFrame(rows, columns=["model", "epoch", "part", "loss", *MEASURES])


def split_table(result: Classification, corpus: Corpus) -> pd.DataFrame:
    parts = [
        pd.DataFrame({"row": corpus.row_numbers[getattr(result.split, name)], "part": name})
        for name in ("training", "validation", "test")
    ]
    return pd.concat(parts).sort_values("row", kind="stable")


def filled_in(result: Classification, corpus: Corpus) -> pd.DataFrame:
    """Every row, with the user's own label where it has one, and otherwise the predicted one."""
    split, predicted = result.split, result.predicted.set_axis(result.split.unlabelled)
    fields = corpus.fields.reset_index(drop=True)
    own = {
        "row": corpus.row_numbers,
        "label": fields[split.column].str.strip(),
        "label_source": "given",
        "confidence": predicted["confidence"],
        "text": corpus.texts,
    }
    if any(corpus.dates) and "date" not in fields:
        own["date"] = corpus.dates
    table = pd.DataFrame(own, fields.index)
    table.loc[predicted.index, "label"] = predicted["label"]
    table.loc[predicted.index, "label_source"] = np.where(predicted["label"] == "", "", "predicted")
    return with_fields(table, fields.drop(columns=split.column))


FILES: dict[str, Callable[[Classification, Corpus], pd.DataFrame]] = {
    "labelled.csv": filled_in,
    "predictions.csv": lambda result, _: result.predicted,
    "test_predictions.csv": lambda result, _: tested(result),
    "split.csv": split_table,
    "curves.csv": lambda result, _: curve_table(result.standing),
}


def metrics(result: Classification) -> dict[str, Any]:
    """The content of metrics.json."""
    split, padder = result.split, result.classifier.padder
    models = {
        name: {measure: figure.value for measure, figure in score.test.items()}
        | {
            "intervals": {measure: [e.low, e.high] for measure, e in score.test.items()},
            "p_against_baseline": score.p_value,
            "confusion": score.confusion.tolist(),
            "validation": score.validation,
        }
        for name, score in result.standing.scores.items()
    }
    return {
        "selected": result.classifier.selected,
        "models": models,
        "label_column": split.column,
        "classes": split.classes,
        "by_class": class_table(result).to_dict("records"),
        "majority_accuracy": majority_share(result),
        "texts": {
            part: len(getattr(split, part))
            for part in ("training", "validation", "test", "unlabelled")
        },
        "length": padder and padder.length,
        "share_cut": result.cut,
        "notes": [*map(str, split.notes), *hindrances(result)],
    }
