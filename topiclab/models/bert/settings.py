"""Settings of BERT-LDA."""

from topiclab.options import Options


class BertSettings(Options):
    """encoder: a Hugging Face name or a folder; by default, the one for the corpus's language."""

    encoder: str | None = None
