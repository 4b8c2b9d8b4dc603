"""The methods paragraph of a paper, in sentences filled in from what ran."""

from functools import cache
from importlib import metadata

import numpy as np

from topiclab.models.final import STARTS
from topiclab.models.lda import ITERATIONS, LdaSettings
from topiclab.models.naming import NamedTopics
from topiclab.models.sweep import Sweep
from topiclab.report.evolution import describe_evolution
from topiclab.report.findings import Findings
from topiclab.report.prose import listed
from topiclab.report.trends import UNITS, describe_test
from topiclab.text.lexicon import has_han
from topiclab.text.settings import FilterSettings, ReadSettings, TokenSettings
from topiclab.translations import t, translatable
from topiclab.version import __version__

version = cache(metadata.version)

_CLEANING = {
    "strip_markup": translatable("HTML markup"),
    "strip_links": translatable("links"),
    "strip_mentions": translatable("@mentions"),
    "strip_emoticons": translatable("emoticon codes"),
    "strip_reposts": translatable("repost chains"),
    "strip_stock_phrases": translatable("platforms' stock phrases"),
}
_ENGINES = {
    "cvb0": translatable("zero-order collapsed variational Bayes (CVB0; up to {n} sweeps)"),
    "gibbs": translatable("collapsed Gibbs sampling (tomotopy {version}; {n} iterations)"),
    "gensim": translatable("variational Bayes (gensim {version}; {n} passes)"),
}


def corpus_sentences(findings: Findings, read: ReadSettings, filters: FilterSettings) -> list[str]:
    corpus, sentences = findings.corpus, []
    if corpus.origins:
        sentences.append(
            t(
                "The corpus of {documents:,} documents was split into {passages:,} passages of"
                " about {words} words, each modelled as a document.",
                documents=len(set(corpus.origins)),
                passages=len(corpus),
                words=read.passage_words,
            )
        )
    else:
        sentences.append(t("The corpus has {documents:,} documents.", documents=len(corpus)))
    if dates := list(filter(None, corpus.dates)):
        sentences.append(t("Dates run from {first} to {last}.", first=min(dates), last=max(dates)))
    limits = [f"{only.field} = {' / '.join(only.values)}" for only in filters.only]
    limits += [t("from {date}", date=filters.date_from)] * bool(filters.date_from)
    limits += [t("up to {date}", date=filters.date_to)] * bool(filters.date_to)
    if limits:
        sentences.append(t("The analysis was limited to: {limits}.", limits=listed(limits)))
    return sentences


def word_sentences(
    findings: Findings, cutting: TokenSettings, filters: FilterSettings
) -> list[str]:
    matrix, sentences = findings.matrix, []
    if findings.corpus.segmented:
        sentences.append(t("The text came already cut into words."))
    else:
        if stripped := [t(name) for field, name in _CLEANING.items() if getattr(cutting, field)]:
            sentences.append(t("Cleaning removed any {things}.", things=listed(stripped)))
        if any(map(has_han, matrix.words)):
            if cutting.simplified:
                sentences.append(t("Traditional characters were converted to simplified ones."))
            tool = f"{cutting.segmenter} {version(cutting.segmenter)}"
            sentences.append(t("Chinese was segmented with {tool}.", tool=tool))
        if cutting.lemmas and any(map(str.isascii, matrix.words)):
            tool = f"simplemma {version('simplemma')}"
            sentences.append(t("English words were reduced to lemmas with {tool}.", tool=tool))
    own = {
        t("dictionary terms"): cutting.dictionary,
        t("phrases"): filters.phrases,
        t("synonym groups"): filters.synonyms,
        t("stop words"): filters.stop_words,
        t("protected words"): filters.keep_words,
    }
    if lists := [f"{name} ({len(items)})" for name, items in own.items() if items]:
        sentences.append(t("We supplied our own {lists}.", lists=listed(lists)))
    dropped = [t("TopicLab's stop words")] * filters.built_in_stop_words
    dropped += [t("numbers")] * (not filters.keep_numbers)
    dropped += [t("most single characters")] * (not filters.keep_single_characters)
    if dropped:
        sentences.append(t("We removed {things}.", things=listed(dropped)))
    if filters.parts_of_speech:
        kinds = listed(list(filters.parts_of_speech))
        sentences.append(t("Chinese words were limited by part of speech: {kinds}.", kinds=kinds))
    spread = np.bincount(matrix.counts.indices)
    sentences.append(
        t(
            "After frequency filtering, {words:,} different words remained ({tokens:,} in all),"
            " each in {least:,} to {most:,} documents.",
            words=len(matrix.words),
            tokens=int(matrix.counts.sum()),
            least=int(spread.min()),
            most=int(spread.max()),
        )
    )
    if aside := [f"{t(why)}: {len(r):,}" for why, r in findings.documents.set_aside.items()]:
        sentences.append(t("Some documents were set aside ({reasons}).", reasons=listed(aside)))
    return sentences


def choice_sentences(sweep: Sweep | None, k: int) -> list[str]:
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


def model_sentences(named: NamedTopics, lda: LdaSettings, seed: int) -> list[str]:
    topics = named.topics
    package = {"gibbs": "tomotopy", "gensim": "gensim"}.get(topics.engine, "numba")
    steps = lda.iterations or ITERATIONS.get(topics.engine)
    sentences = [
        t(
            "Latent Dirichlet allocation (LDA) was fitted by {engine}, with symmetric priors"
            " α = {alpha:g} and η = {eta:g}, giving topic shares for {documents:,} documents.",
            engine=t(_ENGINES.get(topics.engine, topics.engine), n=steps, version=version(package)),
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


def comparison_sentences(findings: Findings) -> list[str]:
    sentences = []
    if findings.trends and (periods := findings.trends.periods) and len(periods.labels) > 1:
        by = t(UNITS[periods.unit]).lower() if periods.unit else listed(periods.labels)
        sentences.append(t("Topic shares were averaged over documents ({by}).", by=by))
        sentences.append(describe_test(findings.trends))
    if findings.groups and len(findings.groups.shares.labels) > 1:
        sentences.append(describe_test(findings.groups))
    if sentences and findings.corpus.origins:
        sentences.append(t("In these comparisons the passages of a document counted as one."))
    if sentences:
        sentences.append(t("Intervals are 95% Jeffreys-type intervals, conditional on the model."))
    if findings.evolution:
        sentences.append(describe_evolution(findings.evolution, findings.link))
    return sentences


def software_sentence() -> str:
    parts = listed([f"{name} {version(name)}" for name in ("numpy", "scipy", "numba")])
    return t(
        "Software: TopicLab {version}, with {parts}.",
        version=__version__,
        parts=parts,
    )
