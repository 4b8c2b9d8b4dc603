"""Encoders for tests: the smallest real one, and a tiny untrained one for the files' sake."""

import json
import os
import string

import numpy as np
import pandas as pd
import pytest
from safetensors.numpy import save_file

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


def sentence_model(folder, pooling="mean_tokens"):
    """The tiny encoder with the files of sentence-transformers, as most models on the hub have them."""
    steps = {
        "": "Transformer",
        "1_Pooling": "Pooling",
        "2_Dense": "Dense",
        "3_Normalize": "Normalize",
    }
    modes = {f"pooling_mode_{m}": m == pooling for m in ("mean_tokens", "cls_token", "max_tokens")}
    written = {
        "modules.json": [
            {"idx": i, "name": str(i), "path": path, "type": f"sentence_transformers.models.{kind}"}
            for i, (path, kind) in enumerate(steps.items())
        ],
        "sentence_bert_config.json": {"max_seq_length": 12, "do_lower_case": False},
        "config_sentence_transformers.json": {"prompts": {"p": "on "}, "default_prompt_name": "p"},
        "1_Pooling/config.json": {"word_embedding_dimension": 16, **modes},
        "2_Dense/config.json": {
            "in_features": 16,
            "out_features": 8,
            "bias": True,
            "activation_function": "torch.nn.modules.activation.Tanh",
        },
    }
    tiny_encoder(folder)
    for name, content in written.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(json.dumps(content), "utf-8")
    weight = np.random.default_rng(0).normal(0, 0.2, (8, 17)).astype(np.float32)
    layer = {"linear.weight": weight[:, 1:].copy(), "linear.bias": weight[:, 0].copy()}
    save_file(layer, folder / "2_Dense" / "model.safetensors")
    return folder
