"""What a paper's methods say of the choice of K."""

from topiclab.models.choose_k.answers import Answers
from topiclab.models.choose_k.questions import Questions
from topiclab.models.choose_k.recommend import DEFENSIBLE, TIE
from topiclab.models.choose_k.sweep import Sweep
from topiclab.report.choose_k.advice import best_score
from topiclab.text.listing import listed
from topiclab.translations import t, translatable

_TERMS = {
    "separation": translatable("the modularity of its topics on the documents' neighbour graph"),
    "silhouette": translatable("the documents' mean silhouette"),
    "npmi": translatable("NPMI coherence"),
    "overlap": translatable("each topic's cosine with its nearest"),
}


def choice_sentences(
    sweep: Sweep | None, k: int, answers: Answers = Answers(), refitted: bool = False
) -> list[str]:
    """refitted: the sweep had other settings than the final model."""
    if sweep is None:
        return [t("We set the number of topics to K = {k}.", k=k)]
    sentences = [
        t(
            "To choose the number of topics K, we fitted {count} values from {first} to {last}"
            " (seeds for each: {repeats}) to {fitted:,} documents, with {held:,} more held out.",
            count=len(sweep.ks),
            first=sweep.ks[0],
            last=sweep.ks[-1],
            repeats=sweep.repeats,
            fitted=len(sweep.rows),
            held=sweep.held_out,
        )
    ]
    if sweep.sampled:
        sentences.append(t("These were a random sample of {n:,} documents.", n=sweep.modelled))
    advice = sweep.recommendation
    terms = [f"{t(_TERMS[name])} × {weight:g}" for name, weight in sweep.weights.items()]
    sentences.append(t("Each model's score was the sum of: {terms}.", terms=listed(terms)))
    sentences.append(
        t(
            "Scores were averaged over the seeds. The rule takes the highest peak, a peak being the"
            " best K within 25% either way, or the smallest K among peaks within {tie:g} of it.",
            tie=TIE,
        )
    )
    sentences.append(best_score(sweep))
    if advice.defensible and advice.defensible[0] < advice.defensible[1]:
        low, high = advice.defensible
        sentences.append(
            t(
                "The values that scored within {within:g} of the best ran from {low} to {high}.",
                within=DEFENSIBLE,
                low=low,
                high=high,
            )
        )
    if advice.verdict == "none":
        sentences.append(t("The words went together hardly more than by chance."))
    if advice.verdict == "edge":
        sentences.append(t("The best value lay at an end of the range, so it is no optimum."))
    sentences += [*_asking(sweep, answers, k), t("We used K = {k}.", k=k)]
    if refitted:
        sentences.append(t("We kept it when we refitted under the final settings described here."))
    return sentences


def _asking(sweep: Sweep, answers: Answers, k: int) -> list[str]:
    """Nothing, unless the answers are what chose this K."""
    questions = Questions(sweep) if answers.given else None
    given = [each for each in questions.own(answers) if each.same is not None] if questions else []
    if not (questions and given) or questions.k(given) != k:
        return []
    return [
        t(
            "We then read {n} pairs of topics on which the values of K disagreed, and judged {same}"
            " of them to be one subject; these judgements and the scores together gave K = {k}.",
            n=len(given),
            same=sum(bool(each.same) for each in given),
            k=k,
        )
    ]
