"""A validation as it is saved: the tasks as they were drawn, and what people answered."""

from typing import Annotated, Literal

from pydantic import Field

from topiclab.options import Options

Test = Literal["words", "topics", "coding"]
LONGEST_CODER = 40


class DrawnTopic(Options):
    """A topic when the tasks were drawn. Later edits change no task and no result."""

    number: int
    name: str
    words: tuple[str, ...]
    documents: int
    coherence: float
    reliability: float | None = None


class Task(Options):
    """One question. `right` is the answer that agrees with the model.

    words: among `words`, the place of the one that is not from `topic`.
    topics: among the topics `options`, the number of the one that the document lacks.
    coding: the number of the document's main topic.
    """

    test: Test
    topic: int
    right: int
    words: tuple[str, ...] = ()
    document: str = ""
    options: tuple[int, ...] = ()


class Answer(Options):
    coder: Annotated[str, Field(min_length=1, max_length=LONGEST_CODER)]
    task: int = Field(ge=0)
    given: int


class Validation(Options):
    topics: tuple[DrawnTopic, ...]
    tasks: tuple[Task, ...]
    answers: tuple[Answer, ...] = ()

    @property
    def coders(self) -> list[str]:
        return list(dict.fromkeys(answer.coder for answer in self.answers))

    def of(self, test: Test) -> list[int]:
        return [i for i, task in enumerate(self.tasks) if task.test == test]

    def given(self, coder: str) -> dict[int, int]:
        return {each.task: each.given for each in self.answers if each.coder == coder}

    def answered(self, coder: str, given: dict[int, int | None]) -> "Validation":
        """With the coder's answers to these tasks replaced. None takes an answer back."""
        kept = [each for each in self.answers if each.coder != coder or each.task not in given]
        new = [Answer(coder=coder, task=i, given=a) for i, a in given.items() if a is not None]
        return self.replace(answers=[*kept, *new])

    def spelling(self, typed: str) -> str:
        """A coder's name as it was first typed, whatever its case and spaces."""
        name = " ".join(typed.split())[:LONGEST_CODER]
        return next((coder for coder in self.coders if coder.casefold() == name.casefold()), name)
