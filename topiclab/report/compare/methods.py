"""What a paper's methods say of trends, groups and evolution."""

from topiclab.report.compare.evolution import describe_evolution
from topiclab.report.compare.outcome import describe_outcome
from topiclab.report.compare.sentences import PERIOD_LENGTHS, testing_sentences
from topiclab.report.export.findings import Findings
from topiclab.text.listing import listed
from topiclab.translations import t


def comparison_sentences(findings: Findings) -> list[str]:
    sentences = []
    if findings.trends and (periods := findings.trends.periods) and len(periods.labels) > 1:
        by = t(PERIOD_LENGTHS[periods.unit]).lower() if periods.unit else listed(periods.labels)
        sentences.append(t("Topic shares were averaged over documents ({by}).", by=by))
        sentences += testing_sentences(findings.trends)
    if findings.groups and len(findings.groups.shares.labels) > 1:
        sentences += testing_sentences(findings.groups)
    sentences = list(dict.fromkeys(sentences[::-1]))[::-1]  # What holds for both is said once.
    if sentences and findings.corpus.origins:
        sentences.append(t("In the averages, the passages of a document counted as one."))
    if sentences:
        sentences.append(t("Intervals are 95% Jeffreys-type intervals, conditional on the model."))
    if findings.outcome:
        sentences.append(describe_outcome(findings.outcome))
    if findings.evolution:
        sentences.append(describe_evolution(findings.evolution, findings.link))
    return sentences
