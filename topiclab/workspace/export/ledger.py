"""The record, kept in an output folder, of the files that TopicLab wrote there."""

import hashlib
import json
from pathlib import Path
from typing import Any, TypeAlias

from pydantic import TypeAdapter, ValidationError

LEDGER = ".topiclab-files.json"

Ledger: TypeAlias = dict[str, dict[str, str | None]]
"""Run -> file name -> SHA-256, the latest run last.

A hash of None marks a file of TopicLab's that may have been changed since it was written.
"""

# Version 0.1.0 hashed only analyze's optional files. Its runs are known by a key in their summary.
_UNRECORDED = {
    "analyze": (
        *("summary.json", "documents.csv", "topics.csv", "topic_sizes.csv", "criteria.csv"),
        *("frequencies.csv", "report.html", "methods.txt", "model.npz"),
    ),
    "network": (
        *("summary.json", "network.html", "nodes.csv", "edges.csv", "network.gexf"),
        *("communities.csv", "frequent_sets.csv"),
    ),
    "classify": (
        *("metrics.json", "classifier.npz", "predictions.csv", "test_predictions.csv"),
        *("split.csv", "curves.csv"),
    ),
}
_SUMMARY_KEYS = {
    "analyze": "fitted_k",
    "network": "chance_modularity",
    "classify": "majority_accuracy",
}


def file_hash(path: Path) -> str | None:
    """None for anything but a plain file."""
    if path.is_symlink() or not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def entries(folder: Path) -> list[str]:
    """The names in a folder, and as "subfolder/name" those one level down."""
    own = list(folder.glob("*"))
    deeper = [path for each in own if is_folder(each) for path in each.glob("*")]
    return [path.relative_to(folder).as_posix() for path in (*own, *deeper)]


def read_ledger(folder: Path) -> Ledger:
    """The entries as they were written. A missing or damaged ledger has none."""
    try:
        return TypeAdapter(Ledger).validate_python(_json_object(folder / LEDGER))
    except ValidationError:
        return {}


def written_files(folder: Path) -> Ledger:
    """The files of each run that are still in the folder. No name can lead out of it."""
    present = set(entries(folder))
    runs = {
        run: {name: hashed for name, hashed in files.items() if name in present}
        for run, files in (read_ledger(folder) or _unrecorded(folder)).items()
    }
    return {run: files for run, files in runs.items() if files}


def _unrecorded(folder: Path) -> Ledger:
    """The runs of version 0.1.0, and those whose ledger was not copied with them."""
    runs: Ledger = {
        run: dict.fromkeys(names)
        for run, names in _UNRECORDED.items()
        if _SUMMARY_KEYS[run] in _json_object(folder / names[0])
    }
    hashes = {n: h for n, h in _json_object(folder / LEDGER).items() if isinstance(h, str)}
    if hashes:  # Where `network` came later, the summary is no longer that of `analyze`.
        without_summary = dict.fromkeys(_UNRECORDED["analyze"][1:])
        runs["analyze"] = runs.get("analyze", without_summary) | hashes
    return runs


def _json_object(path: Path) -> dict[str, Any]:
    try:
        value = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return value if isinstance(value, dict) else {}
