"""What a paper's methods say of the classifier."""

from topiclab.models.classify.fitting import Classification
from topiclab.report.classify.sentences import majority_share, model_title
from topiclab.text.listing import listed
from topiclab.translations import t


def classifier_sentences(result: Classification | None) -> list[str]:
    if result is None:
        return []
    split, selected = result.split, result.classifier.selected
    accuracy = result.standing.scores[selected].test["accuracy"]
    return [
        t(
            "To predict “{column}” ({classes} classes), the labelled texts were divided into"
            " {training:,} for training, {validation:,} for validation and {test:,} for testing,"
            " with near-copies kept together.",
            column=split.column,
            classes=len(split.classes),
            training=len(split.training),
            validation=len(split.validation),
            test=len(split.test),
        ),
        t("We trained: {models}.", models=listed(map(model_title, result.standing.scores))),
        t("Selected on the validation texts: {model}.", model=model_title(selected)),
        t(
            "Its test accuracy was {value:.1%} (95% interval {low:.1%} to {high:.1%}), against"
            " {majority:.1%} for always naming the commonest class.",
            value=accuracy.value,
            low=accuracy.low,
            high=accuracy.high,
            majority=majority_share(result),
        ),
    ]
