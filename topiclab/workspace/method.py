"""What the sweep and the final model need to know of a way of finding topics."""

from collections.abc import Callable
from dataclasses import dataclass

from topiclab.models.lda import Learner
from topiclab.models.topics import Topics
from topiclab.progress import Progress
from topiclab.workspace.study import Study


@dataclass(frozen=True)
class Method:
    """inputs: what its topics depend on, besides the term matrix, K and the seed.

    learner: its fits describe exactly the documents and words of the matrix that it is given.
    finish: the last touch to the final model, such as adding documents without counted words.
    """

    inputs: Callable[[Study], object]
    learner: Callable[[Study, Progress], Learner]
    finish: Callable[[Study, Topics], Topics] = lambda study, topics: topics
