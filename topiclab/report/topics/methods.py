"""What a paper's methods say of the model."""

import numpy as np

from topiclab.models.bert.model import SWEEPS
from topiclab.models.lda.consensus import DRAWN, SAMPLE, SPREAD
from topiclab.models.lda.final import final_sweeps
from topiclab.models.lda.fitting import ITERATIONS, LdaSettings
from topiclab.models.topics.edits import OTHER
from topiclab.models.topics.result import Topics
from topiclab.models.topics.view import NamedTopics
from topiclab.text.listing import listed
from topiclab.translations import t, translatable

_ENGINES = {
    "cvb0": translatable("zero-order collapsed variational Bayes (CVB0; up to {n} sweeps)"),
    "gibbs": translatable("collapsed Gibbs sampling (tomotopy {version}; {n} iterations)"),
    "gensim": translatable("variational Bayes (gensim {version}; {n} passes)"),
}


def model_sentences(named: NamedTopics, lda: LdaSettings, seed: int) -> list[str]:
    topics = named.topics
    package = {"gibbs": "tomotopy", "gensim": "gensim"}.get(topics.engine, "numba")
    guided = topics.fits and topics.method == "bert-lda" and topics.engine == "cvb0"
    steps = lda.iterations or (SWEEPS if guided else ITERATIONS.get(topics.engine))
    sentences = [
        t(
            "Latent Dirichlet allocation (LDA) was fitted by {engine}, with symmetric priors"
            " α = {alpha:g} and η = {eta:g}, giving topic shares for {documents:,} documents.",
            engine=t(
                _ENGINES.get(topics.engine, topics.engine),
                n=steps,
                version=topics.versions.get(package, ""),
            ),
            alpha=topics.alpha,
            eta=topics.eta,
            documents=len(topics.rows),
        )
    ]
    if topics.fits:
        *fitting, reliability = _resampling(topics, lda)  # It is that of the edited topics.
        return [*sentences, *fitting, *edit_sentences(named), reliability]
    if topics.reliability is not None:  # Format 1 chose among four seeds.
        sentences.append(
            t(
                "Of {starts} fits (seeds {first} to {last}) we kept the one most like the others"
                " (seed {seed}); its topics shared {low:.0%} to {high:.0%} of their word"
                " probability with their matches in them.",
                starts=4,
                first=seed,
                last=seed + 3,
                seed=topics.seed,
                low=np.nanmin(topics.reliability),
                high=np.nanmax(topics.reliability),
            )
        )
    return sentences + edit_sentences(named)


def edit_sentences(named: NamedTopics) -> list[str]:
    def merging(*groups: tuple[int, ...]) -> list[str]:
        merges = ["+".join(map(str, group)) for group in groups if len(group) > 1]
        return [t("We then merged topics {groups}.", groups=listed(merges))] if merges else []

    said = []
    for split in named.wholes:
        said += merging(split.topics)
        said.append(
            t(
                "We split topic {whole} into topics {parts} by fitting its documents again in the"
                " same way; a document's share of it went to the part that it fitted best.",
                whole=split.topics[0],
                parts=listed(map(str, split.parts)),
            )
        )
    said += merging(*named.members)
    if named.corrected:
        said.append(
            t(
                "Documents whose topic we set ourselves, and which count wholly towards it: {n:,}.",
                n=len(named.corrected),
            )
        )
    if OTHER in named.numbers:
        said.append(t("Of these, {n:,} were put in no topic.", n=int(named.documents[-1])))
    if hidden := [f"“{named.labels[i]}”" for i in named.hidden]:
        said.append(t("Topics left out of the figures: {topics}.", topics=listed(hidden)))
    if proposed := sum(name in named.edits.proposed for name in named.names):
        said.append(t("Topic names that were proposed by a chatbot: {n}.", n=proposed))
    return said


def _resampling(topics: Topics, lda: LdaSettings) -> list[str]:
    assert topics.reliability is not None and topics.resampled is not None
    said = []
    if topics.themes:
        said.append(
            t(
                "It started from the consensus of {fits} such runs, each on a random {drawn:.0%} of"
                " the documents (seed {seed}).",
                fits=topics.fits,
                drawn=DRAWN,
                seed=topics.seed,
            )
        )
    elif topics.engine == "cvb0":
        said.append(
            t(
                "It started from the consensus of {fits} fits, each to a random {drawn:.0%} of the"
                " documents (of at most {sample:,}), with {least:g} to {most:g} times K topics and a"
                " start of its own (seed {seed}).",
                fits=topics.fits,
                drawn=DRAWN,
                sample=SAMPLE,
                least=SPREAD[0],
                most=SPREAD[1],
                seed=topics.seed,
            )
        )
    if topics.engine == "cvb0" and topics.method == "lda":
        sweeps = 2 if topics.themes else final_sweeps(topics.lengths, lda)
        said.append(t("From there it made up to {n} sweeps over all documents.", n=sweeps))
    said.append(
        t(
            "A topic's reliability, the mean Jaccard index between its documents and those of its"
            " match in {fits} fits to resampled documents, ran from {low:.2f} to {high:.2f}.",
            fits=len(topics.resampled),
            low=np.nanmin(topics.reliability),
            high=np.nanmax(topics.reliability),
        )
    )
    return said
