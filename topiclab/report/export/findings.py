"""All that a study found, and the tables that exports make of it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

from topiclab.models.choose_k.sweep import Sweep
from topiclab.models.compare.comparison import Comparison
from topiclab.models.compare.evolution import Evolution
from topiclab.models.topics.view import NamedTopics
from topiclab.report.compare.evolution import event_table
from topiclab.report.compare.sentences import share_table, verdict_table
from topiclab.report.topics.tables import Assignments, frequency_table, topic_table, word_table
from topiclab.text.corpus import Corpus
from topiclab.text.words.matrix import REASONS, TermMatrix

if TYPE_CHECKING:
    from topiclab.models.network.build import WordNetwork


@dataclass(frozen=True)
class Findings:
    """What was not run is None. link: the least similarity of a link in `evolution`."""

    corpus: Corpus
    matrix: TermMatrix
    named: NamedTopics
    sweep: Sweep | None = None
    trends: Comparison | None = None
    groups: Comparison | None = None
    evolution: Evolution | None = None
    link: float = 0.0
    network: "WordNetwork | None" = None

    @property
    def documents(self) -> Assignments:
        return Assignments.of(self.named, self.corpus, self.matrix)

    def summary(self) -> dict[str, object]:
        topics, advice = self.named.topics, self.sweep.recommendation if self.sweep else None
        return {
            "documents": self.corpus.documents,
            "modelled": len(topics.rows),
            "k": topics.k,
            "recommended_k": int(advice.k) if advice else None,
            "shortlist": [int(k) for k in advice.shortlist] if advice else [],
            "verdict": advice.verdict if advice else None,
            "levels": list(advice.levels) if advice and advice.levels else None,
            "fitted_k": sum(map(len, self.named.members)),
            "set_aside": {
                REASONS[reason]: len(rows) for reason, rows in self.documents.set_aside.items()
            },
            "words": len(topics.words),
            "method": topics.method,
            "engine": topics.engine,
            "seed": topics.seed,
            "notes": [str(note) for note in self.corpus.reading.notes],
        }

    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table but that of the documents, by the name of its file or sheet."""
        named = self.named
        tables = {
            "topic_sizes": topic_table(named),
            "topics": word_table(named),
            "criteria": self.sweep.table if self.sweep else pd.DataFrame(columns=["k", "repeat"]),
            "frequencies": frequency_table(self.matrix),
        }
        for name, result in (("trend", self.trends), ("group", self.groups)):
            if result:
                tables[f"{name}s"] = share_table(named, result)
                tables[f"{name}_tests"] = verdict_table(named, result)
        if self.evolution:
            tables["evolution"] = event_table(self.evolution, self.link)
        return tables
