"""Encoders for tests: the smallest real one, and a tiny untrained one for the files' sake."""

import os
import string

import numpy as np
import pandas as pd
import pytest

from topiclab.errors import TopicLabError
from topiclab.models.bert import hub

SUBJECTS = {
    "animals": "dog puppy cat kitten horse pony rabbit hamster goat sheep cow pig",
    "weather": "rain drizzle storm thunder snow blizzard fog hail wind frost sunshine hurricane",
    "music": "guitar violin piano drum trumpet flute choir orchestra melody jazz opera concert",
}


def real_encoder():
    """The name of a pretrained encoder that is now on this computer."""
    name = hub.DEFAULT_ENCODERS["en"]
    try:
        hub.fetch(name)
    except TopicLabError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    return name


def short_table(texts=150, seed=0):
    """Columns text and label: two words on one subject, then a word that says nothing of it."""
    random, labels = np.random.default_rng(seed), list(SUBJECTS) * (texts // 3)
    noise = ["report", "photo", "update", "story", "question"]
    pairs = [random.choice(SUBJECTS[label].split(), 2, replace=False) for label in labels]
    made = [f"The {first} and the {second}: a {random.choice(noise)}" for first, second in pairs]
    return pd.DataFrame({"text": made, "label": labels})


def tiny_encoder(folder, seed=0):
    """A masked language model of three layers that, like bert-base-chinese, knows no capitals."""
    import torch
    from transformers import BertConfig, BertForMaskedLM, BertTokenizer

    letters = list(string.ascii_lowercase)
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{c}" for c in letters)]
    vocabulary = {token: index for index, token in enumerate(tokens)}
    BertTokenizer(vocab=vocabulary, do_lower_case=False).save_pretrained(folder)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "max_position_embeddings": 64}
    config = BertConfig(vocab_size=len(tokens), num_hidden_layers=3, num_attention_heads=2, **sizes)
    config.initializer_range = 0.5
    torch.manual_seed(seed)
    BertForMaskedLM(config).save_pretrained(folder)
    return folder
