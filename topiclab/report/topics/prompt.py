"""A prompt that asks a chatbot for names, and the names in its answer. Nothing is sent anywhere."""

import re
from collections.abc import Collection, Sequence

from topiclab.errors import TopicLabError
from topiclab.models.topics.documents import typical_documents
from topiclab.models.topics.edits import LONGEST_NAME
from topiclab.models.topics.view import NamedTopics
from topiclab.text.listing import listed, shortened
from topiclab.text.words.matrix import TermMatrix
from topiclab.translations import t

_LINE = re.compile(
    r"""[\s|>#*•"'{-]*(?:topic|主题)?\s*(\d{1,4})["'*]*\s*[.:、)|–—\t-]\s*(.+)""", re.IGNORECASE
)
_REASON = re.compile(r"\s[–—-]\s|——|\|")


def naming_prompt(named: NamedTopics, matrix: TermMatrix, texts: Sequence[str] | None) -> str:
    """texts: the corpus's, to quote three of each topic; None gives the words alone."""
    lines = [
        t(
            "These are the topics of a topic model. Give each a name of two to five words that tells"
            " it from the others. Answer with one line for each topic, as “number: name”, and"
            " nothing else."
        )
    ]
    for i in named.shown:
        lines += ["", f"{t('Topic')} {named.numbers[i]}", listed(named.top_words[i])]
        if texts is not None:
            rows = named.topics.rows[typical_documents(named.topics, matrix, texts, i, 3)]
            lines += [f"- {shortened(' '.join(texts[row].split()), 160)}" for row in rows]
    return "\n".join(lines)


def proposed_names(answer: str, numbers: Collection[int]) -> dict[int, str]:
    """From plain lines, a Markdown list or table, or JSON. A reason after the name is dropped."""
    names: dict[int, str] = {}
    answer = re.sub(r'",\s*"(?=\d+")', '"\n"', answer)
    for line in answer.splitlines():
        found = _LINE.fullmatch(
            line.replace("：", ":").replace("）", ")").replace("．", ".").strip()
        )
        if found and int(found[1]) in numbers:
            bold = re.match(r"\*\*([^*\s][^*]*)\*\*", found[2])
            name = bold[1] if bold else _REASON.split(found[2].lstrip("* "))[0]
            if name := " ".join(name.strip(' *`"“”,}:').split())[:LONGEST_NAME]:
                names.setdefault(int(found[1]), name)
    if not names:
        raise TopicLabError("No names were found. Each needs a line such as “3: Noisy rooms”.")
    return names
