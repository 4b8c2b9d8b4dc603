"""Texts -> vectors, by a pretrained transformer."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np

from topiclab.arrays import Floats, Ints
from topiclab.errors import TopicLabError
from topiclab.models.threads import cores

Pooling: TypeAlias = Literal["mean", "cls"]

MAX_TOKENS = 200
BATCH_TOKENS = {"cpu": 1024, "cuda": 8192, "mps": 4096}


def best_device() -> str:
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


class Encoder:
    """A model in a folder. No code from that folder is ever run.

    "cls" pooling takes the last layer's first token. "mean" pooling averages the tokens of the
    last layer or, for a masked language model, of the one before, since the last is given over to
    guessing words.
    """

    def __init__(self, folder: Path, pooling: Pooling = "mean") -> None:
        self._folder, self._pooling = folder, pooling

    def token_ids(self, texts: Sequence[str]) -> list[Ints]:
        tokenizer = self._tokenizer
        # bert-base-chinese has no capitals in its vocabulary, yet its tokenizer keeps them.
        lower = tokenizer.unk_token is not None and tokenizer.unk_token in tokenizer.tokenize("THE")
        limit = min(MAX_TOKENS, tokenizer.model_max_length, self._positions)
        ids: list[Ints] = []
        for first in range(0, len(texts), 4096):
            part = [text[: 20 * limit] for text in texts[first : first + 4096]]
            part = [text.lower() for text in part] if lower else part
            found = tokenizer(part, truncation=True, max_length=limit)["input_ids"]
            ids.extend(np.array(each or [0], np.int32) for each in found)
        return ids

    def unknown_share(self, texts: Sequence[str]) -> float:
        """The share of tokens that are not in the vocabulary: high for the wrong language."""
        ids = np.concatenate(self.token_ids(texts))
        own = len(ids) - len(texts) * self._tokenizer.num_special_tokens_to_add()
        return float(np.sum(ids == self._tokenizer.unk_token_id) / max(own, 1))

    def token_table(self) -> Floats:
        """(vocabulary x width) each token's vector before any context."""
        return np.asarray(self._model.get_input_embeddings().weight.detach().cpu().numpy())

    def batches(self, texts: Sequence[str]) -> Iterator[tuple[Ints, Floats, float]]:
        """Positions in `texts`, their unit vectors in float16, and the share of the work done.

        A batch holds texts of exactly one length, so nothing is spent on padding.
        """
        import torch

        ids, model = self.token_ids(texts), self._model
        lengths, done = np.array([len(each) for each in ids]), 0
        for length in np.unique(lengths):
            same = np.flatnonzero(lengths == length)
            size = max(1, BATCH_TOKENS[model.device.type] // length)
            for first in range(0, len(same), size):
                positions = same[first : first + size]
                batch = torch.from_numpy(np.stack([ids[i] for i in positions])).long()
                done += batch.numel()
                yield positions, self._pooled(batch.to(model.device)), done / lengths.sum()

    def _pooled(self, batch: Any) -> Floats:
        import torch

        with torch.inference_mode():
            try:
                states = self._model(input_ids=batch, attention_mask=torch.ones_like(batch))[0]
            except (TypeError, ValueError, IndexError, RuntimeError) as error:
                raise self._unusable(error) from error
            pooled = states[:, 0] if self._pooling == "cls" else states.mean(dim=1)
            if not pooled.isfinite().all():
                raise self._unusable("its vectors are not finite")
            return np.asarray(torch.nn.functional.normalize(pooled).cpu().numpy(), np.float16)

    @property
    def _positions(self) -> int:
        # RoBERTa keeps two positions for itself.
        return getattr(self._config, "max_position_embeddings", MAX_TOKENS + 2) - 2

    @cached_property
    def _config(self) -> Any:
        config = self._load("AutoConfig")
        masked = "".join(config.architectures or []).endswith(("MaskedLM", "PreTraining"))
        if masked and self._pooling == "mean" and config.num_hidden_layers > 2:
            config.num_hidden_layers -= 1
        return config

    @cached_property
    def _tokenizer(self) -> Any:
        return self._load("AutoTokenizer")

    @cached_property
    def _model(self) -> Any:
        import torch

        torch.set_num_threads(min(torch.get_num_threads(), cores()))
        model, report = self._load(
            "AutoModel", config=self._config, dtype=torch.float32, output_loading_info=True
        )
        # transformers fills missing weights with random numbers.
        if missing := sorted(key for key in report["missing_keys"] if "pooler" not in key):
            raise self._unusable(f"{missing[0]} is missing")
        model = model.get_encoder() if self._config.is_encoder_decoder else model
        return model.eval().to(best_device())

    def _load(self, kind: str, **options: Any) -> Any:
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            return getattr(transformers, kind).from_pretrained(
                self._folder, local_files_only=True, trust_remote_code=False, **options
            )
        except MemoryError:
            raise
        except Exception as error:
            raise self._unusable(error) from error

    def _unusable(self, reason: object) -> TopicLabError:
        return TopicLabError(
            "The model in {folder} cannot encode text ({reason}). Its files may be damaged, or it "
            "may need code of its own, which TopicLab never runs. Get it again, or choose a "
            "BERT-like model.",
            folder=str(self._folder),
            reason=str(reason).strip().partition("\n")[0][:160],
        )
