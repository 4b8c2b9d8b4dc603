import json

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file, save_file
from transformers import AutoModel, AutoTokenizer

from tests.encoders import real_encoder, tiny_encoder
from topiclab.errors import TopicLabError
from topiclab.models.bert import hub
from topiclab.models.bert.encoder import Encoder, best_device

TEXTS = ["a dog barks", "rain", "the puppy is very loud today", "snow", "a cat sits"]


def encoded(encoder, texts):
    found = {i: v for at, vs, _ in encoder.batches(texts) for i, v in zip(at, vs, strict=True)}
    return np.array([found[i] for i in range(len(texts))], np.float32)


def plain_reference(folder, layer, pooling):
    batch = AutoTokenizer.from_pretrained(folder)(TEXTS, padding=True, return_tensors="pt")
    with torch.no_grad():
        model = AutoModel.from_pretrained(folder)
        states = model(**batch, output_hidden_states=True).hidden_states[layer]
    summed = (states * batch["attention_mask"][..., None]).sum(dim=1)
    return torch.nn.functional.normalize(states[:, 0] if pooling == "cls" else summed).numpy()


@pytest.mark.parametrize("pooling", ["mean", "cls"])
def test_a_real_model_gives_the_vectors_of_one_padded_batch(pooling):
    folder = hub.fetch(real_encoder())
    encoder = Encoder(folder, pooling)
    vectors = encoded(encoder, TEXTS)
    np.testing.assert_allclose(vectors, plain_reference(folder, -1, pooling), atol=1e-3)
    assert np.argsort(vectors @ vectors[0])[-2] == 2
    assert encoder.unknown_share(TEXTS) == 0
    assert encoder.unknown_share(["题材炒作冷却，糖价快速跳水"]) > 0.5


@pytest.mark.parametrize(("pooling", "layer"), [("mean", -2), ("cls", -1)])
def test_the_mean_of_a_masked_model_skips_its_last_layer(tmp_path, pooling, layer):
    vectors = encoded(Encoder(tiny_encoder(tmp_path), pooling), TEXTS)
    np.testing.assert_allclose(vectors, plain_reference(tmp_path, layer, pooling), atol=1e-3)


def test_capitals_are_not_lost_and_long_texts_fit(tmp_path):
    vectors = encoded(Encoder(tiny_encoder(tmp_path)), ["NBA", "nba", "CEO", "word " * 10_000])
    assert (vectors[0] == vectors[1]).all()
    assert (vectors[0] != vectors[2]).any()


def test_a_models_own_code_is_never_run(tmp_path):
    tiny_encoder(tmp_path)
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')", "utf-8")
    config = json.loads((tmp_path / "config.json").read_bytes())
    config |= {"model_type": "own", "auto_map": {"AutoConfig": "own.C", "AutoModel": "own.M"}}
    (tmp_path / "config.json").write_text(json.dumps(config), "utf-8")
    with pytest.raises(TopicLabError, match="never runs"):
        encoded(Encoder(tmp_path), TEXTS)
    assert not (tmp_path / "ran").exists()


def test_damaged_or_missing_weights_are_refused(tmp_path):
    weights = tiny_encoder(tmp_path) / "model.safetensors"
    kept = {name: value for name, value in load_file(weights).items() if "layer.0" not in name}
    save_file(kept, weights)
    with pytest.raises(TopicLabError, match="is missing"):
        encoded(Encoder(tmp_path), TEXTS)
    weights.write_bytes(b"version https://git-lfs.github.com/spec/v1")
    with pytest.raises(TopicLabError, match="damaged"):
        encoded(Encoder(tmp_path), TEXTS)


@pytest.mark.parametrize(("cuda", "mps", "device"), [(1, 1, "cuda"), (0, 1, "mps"), (0, 0, "cpu")])
def test_an_accelerator_is_preferred(monkeypatch, cuda, mps, device):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    assert best_device() == device
