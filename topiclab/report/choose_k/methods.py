"""What a paper's methods say of the choice of K."""

from topiclab.models.choose_k.answers import Answers
from topiclab.models.choose_k.sweep import Sweep
from topiclab.text.listing import listed
from topiclab.translations import t


def choice_sentences(sweep: Sweep | None, k: int, answers: Answers = Answers()) -> list[str]:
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
    sentences.append(
        t(
            "Models were ranked by a weighted sum of the separation of documents (modularity on"
            " their nearest-neighbour graph), NPMI coherence, and each topic's overlap with its"
            " nearest. The best was K = {best} (shortlist: {shortlist}), and we used K = {k}.",
            best=advice.k,
            shortlist=listed([str(each) for each in advice.shortlist]),
            k=k,
        )
    )
    if advice.verdict == "none":
        sentences.append(t("No model predicted held-out words much better than word frequencies."))
    if advice.verdict == "edge":
        sentences.append(t("The best value lay at an end of the range, so it is no optimum."))
    return sentences
