"""What the files in a model's folder say, read without loading the model."""

import hashlib
import json
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

_WEIGHTS = (r"model(-\d+-of-\d+)?\.safetensors", r"pytorch_model(-\d+-of-\d+)?\.bin")
_SMALL = re.compile(r"[^/]+\.(json|txt|model)")
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model")
_MODULE = re.compile(r"\d+_\w+")
"""sentence-transformers keeps each step after the transformer in a folder such as 1_Pooling."""


def weights(names: Iterable[str]) -> list[str]:
    """The safetensors files or, without them, PyTorch's, of which only tensors are ever read."""
    names = sorted(names)
    for pattern in _WEIGHTS:
        if found := [name for name in names if re.fullmatch(pattern, name)]:
            return found
    return []


def needed(paths: Iterable[str]) -> list[str]:
    """Those of a model's files that encoding reads. Code is never among them."""
    folders: dict[str, list[str]] = {}
    for path in map(PurePosixPath, paths):
        if str(path.parent) == "." or _MODULE.fullmatch(str(path.parent)):
            folders.setdefault(str(path.parent), []).append(path.name)
    return sorted(
        str(PurePosixPath(folder, name))
        for folder, names in folders.items()
        for name in [*filter(_SMALL.fullmatch, names), *weights(names)]
    )


def has_transformer(folder: Path) -> bool:
    found = weights(file.name for file in folder.iterdir())
    shards = re.search(r"-of-(\d+)", found[0]) if found else None
    return (
        len(found) == (int(shards[1]) if shards else 1)
        and (folder / "config.json").is_file()
        and any(any(folder.glob(pattern)) for pattern in _VOCABULARIES)
    )


def has_modules(folder: Path) -> bool:
    """Whether the model says how its tokens' vectors become a text's."""
    return (folder / "modules.json").is_file()


def missing_module(folder: Path) -> str | None:
    """The folder of a pooling or dense layer that the model names but lacks."""
    for module in _json(folder / "modules.json", list):
        if isinstance(module, dict) and str(module.get("type")).endswith((".Pooling", ".Dense")):
            path = str(module.get("path"))
            if not _MODULE.fullmatch(path) or not any(folder.glob(f"{path}/*.json")):
                return path
    return None


def shape(folder: Path) -> tuple[int, int] | None:
    """The number of layers, and their width."""
    config = _json(folder / "config.json", dict)
    layers, width = config.get("num_hidden_layers"), config.get("hidden_size")
    return (layers, width) if isinstance(layers, int) and isinstance(width, int) else None


def stated_length(folder: Path) -> int | None:
    """How many tokens of a text the model says that it reads."""
    lengths = [
        _json(folder / "sentence_bert_config.json", dict).get("max_seq_length"),
        _json(folder / "tokenizer_config.json", dict).get("model_max_length"),
    ]
    return next((length for length in lengths if isinstance(length, int)), None)


def fingerprint(folder: Path) -> str:
    """A hash of all that encoding reads. It survives copying, and is quick after the first time."""
    inner = [f for module in folder.glob("[0-9]*_*/") for f in module.iterdir()]
    paths = [f.relative_to(folder).as_posix() for f in [*folder.iterdir(), *inner] if f.is_file()]
    whole = hashlib.sha256()
    for path in needed(paths):
        if path.endswith(".txt") and not path.endswith(("vocab.txt", "merges.txt")):
            continue
        stat = (folder / path).stat()
        stamp = stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
        whole.update(path.encode("utf-8", "surrogatepass") + _hash(folder / path, stamp))
    return whole.hexdigest()[:24]


@lru_cache(256)
def _hash(path: Path, stamp: object) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _json(path: Path, kind: type[Any]) -> Any:
    """Empty if the file is missing or damaged; loading the model then says which."""
    try:
        value = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return kind()
    return value if isinstance(value, kind) else kind()
