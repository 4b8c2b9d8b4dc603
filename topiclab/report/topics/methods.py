"""What a paper's methods say of the model."""

from topiclab.models.lda.consensus import STARTS
from topiclab.models.lda.fitting import ITERATIONS, LdaSettings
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
    steps = lda.iterations or ITERATIONS.get(topics.engine)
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
    if topics.reliability is not None:
        sentences.append(
            t(
                "Of {starts} fits (seeds {first} to {last}) we kept the one most like the others"
                " (seed {seed}); its topics shared {low:.0%} to {high:.0%} of their word"
                " probability with their matches in them.",
                starts=STARTS,
                first=seed,
                last=seed + STARTS - 1,
                seed=topics.seed,
                low=topics.reliability.min(),
                high=topics.reliability.max(),
            )
        )
    if merges := ["+".join(map(str, group)) for group in named.members if len(group) > 1]:
        sentences.append(t("We then merged topics {groups}.", groups=listed(merges)))
    if hidden := [str(n) for i, n in enumerate(named.numbers) if i not in named.shown]:
        sentences.append(t("Topics left out of the figures: {numbers}.", numbers=listed(hidden)))
    return sentences
