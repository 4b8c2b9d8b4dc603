"""Where an encoder's files are: a folder, the Hugging Face cache, or still to be downloaded."""

import io
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from topiclab.errors import TopicLabError
from topiclab.progress import Progress, silent
from topiclab.translations import translatable

DEFAULT_ENCODERS = {
    "zh": "google-bert/bert-base-chinese",
    "en": "sentence-transformers/all-MiniLM-L6-v2",
}
_MEGABYTES = {DEFAULT_ENCODERS["zh"]: 412, DEFAULT_ENCODERS["en"]: 92}
"""Known here so that opening a page asks nothing of the network."""

_WEIGHTS = (r"model(-\d+-of-\d+)?\.safetensors", r"pytorch_model(-\d+-of-\d+)?\.bin")
_SMALL = re.compile(r"[^/]+\.(json|txt|model)")
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model")
_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)


@dataclass(frozen=True)
class Download:
    """files: name -> bytes, with the weights last, so that their presence means completeness."""

    files: dict[str, int]

    @property
    def size(self) -> int:
        return sum(self.files.values())


def encoder_name(given: str | None, language: str) -> str:
    """A Hugging Face name or a folder's full path, from a name, address or path as pasted."""
    name = (given or "").strip().strip("\"'“”")
    if not name:
        return DEFAULT_ENCODERS[language]
    address = re.match(r"https?://[^/]+/([^/?#]+(?:/(?!tree/)[^/?#]+)?)", name)
    if address:
        return address[1]
    folder = os.path.expanduser(name)  # noqa: PTH111  Path's raises for an unknown user.
    return os.path.realpath(folder) if _is_folder(folder) else name


def stamp(name: str) -> list[tuple[str, int, int]]:
    """What tells that the model in a folder has been replaced. Empty for a Hugging Face name."""
    if not _is_folder(name):
        return []
    weights = _weights([file.name for file in Path(name).iterdir()])
    return [(w, (s := Path(name, w).stat()).st_size, s.st_mtime_ns) for w in weights]


def on_disk(name: str) -> Path | None:
    """The folder that holds the whole encoder, or None if it must be downloaded."""
    if _is_folder(name):
        if not _complete(Path(name)):
            raise TopicLabError(
                "The folder {folder} does not hold a whole model. It needs config.json, the "
                "weights (model.safetensors) and the vocabulary (tokenizer.json or vocab.txt).",
                folder=name,
            )
        return Path(name)
    if not _HUB_NAME.fullmatch(name) or re.search(r"--|\.\.|[.-](/|$)", name):
        raise TopicLabError(
            "The encoder {name} is neither a folder on this computer nor a Hugging Face name such "
            "as google-bert/bert-base-chinese. Check its spelling.",
            name=name,
        )
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(name, "config.json")
    if isinstance(config, str) and _complete(Path(config).parent):
        return Path(config).parent
    return None


def download_megabytes(name: str) -> int:
    """How much must be downloaded before the encoder can run: 0 if it is on this computer."""
    if on_disk(name):
        return 0
    return _MEGABYTES.get(name) or max(1, round(_plan(name).size / 1e6))


def fetch(name: str, progress: Progress = silent) -> Path:
    """The encoder's folder, after downloading it if need be. Only its name leaves the machine."""
    if folder := on_disk(name):
        return folder
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    download, done = _plan(name), 0
    stage = translatable("Downloading the encoder")

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(total=options.get("total"), file=io.StringIO())
            self.n = options.get("initial", 0)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress(min(1, (done + self.n) / download.size), stage)

    for file, size in download.files.items():
        try:
            hf_hub_download(name, file, tqdm_class=Bar)
        except _network_errors() as error:
            raise _explained(name, error) from None
        done += size
    if folder := on_disk(name):
        return folder
    raise _not_an_encoder(name)


def _is_folder(name: str) -> bool:
    return os.path.isdir(name)  # noqa: PTH112  Path's raises for a name that is too long.


def _plan(name: str) -> Download:
    from huggingface_hub import HfApi

    try:
        HfApi().model_info(name, timeout=10)  # The listing has no time limit of its own.
        entries = HfApi().list_repo_tree(name, recursive=True)
        sizes = {entry.path: entry.size for entry in entries if hasattr(entry, "size")}
    except _network_errors() as error:
        raise _explained(name, error) from None
    weights = _weights(list(sizes))
    if not weights or "config.json" not in sizes:
        raise _not_an_encoder(name)
    small = [file for file in sizes if _SMALL.fullmatch(file)]
    return Download({file: sizes[file] for file in small + weights})


def _weights(files: list[str]) -> list[str]:
    """The safetensors files or, without them, PyTorch's, of which only tensors are ever read."""
    for pattern in _WEIGHTS:
        if found := sorted(file for file in files if re.fullmatch(pattern, file)):
            return found
    return []


def _complete(folder: Path) -> bool:
    weights = _weights([file.name for file in folder.iterdir()])
    shards = re.search(r"-of-(\d+)", weights[0]) if weights else None
    return (
        len(weights) == (int(shards[1]) if shards else 1)
        and (folder / "config.json").is_file()
        and any(any(folder.glob(pattern)) for pattern in _VOCABULARIES)
    )


def _network_errors() -> tuple[type[Exception], ...]:
    from huggingface_hub.utils import httpx

    return (OSError, RuntimeError, httpx.HTTPError, httpx.InvalidURL, json.JSONDecodeError)


def _explained(name: str, error: Exception) -> TopicLabError:
    from huggingface_hub import constants

    if getattr(getattr(error, "response", None), "status_code", None) in (401, 403, 404):
        return TopicLabError(
            "{hub} has no model named {name} that you may download, and no folder has that name. "
            "Check its spelling, or give the folder that holds the model.",
            hub=constants.ENDPOINT,
            name=name,
        )
    return TopicLabError(
        "The encoder {name} is not on this computer, and downloading it from {hub} failed "
        "({reason}). Connect to the internet and try again; or set the environment variable "
        "HF_ENDPOINT to a mirror (in mainland China, https://hf-mirror.com) and restart TopicLab; "
        "or copy the model's files into a folder and give that folder as the encoder.",
        name=name,
        hub=constants.ENDPOINT,
        reason=str(error).partition("\n")[0][:100] or type(error).__name__,
    )


def _not_an_encoder(name: str) -> TopicLabError:
    return TopicLabError(
        "{name} has no weights or vocabulary that transformers can read. Choose a BERT-like text "
        "model with config.json and model.safetensors.",
        name=name,
    )
