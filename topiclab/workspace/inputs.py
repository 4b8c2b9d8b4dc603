"""What scripts pass in: paths, tables, lists of texts, and settings files."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from topiclab.errors import TopicLabError
from topiclab.text.corpus import Source
from topiclab.text.read.formats.limits import check_bytes
from topiclab.workspace.settings import Settings

Documents: TypeAlias = str | os.PathLike[str] | pd.DataFrame | Iterable[Path] | Iterable[str]


def sources_of(documents: Documents) -> list[Source]:
    """From one path, several `Path`s, a table, or strings that are the documents themselves."""
    if isinstance(documents, pd.DataFrame):
        table = documents.astype("string").rename(columns=str)
        return [Source("table.parquet", table.to_parquet(index=False))]
    items = [Path(documents)] if isinstance(documents, str | os.PathLike) else list(documents)
    paths = [item for item in items if isinstance(item, Path)]
    if not paths:
        return sources_of(pd.DataFrame({"text": items}))
    check_bytes(sum(path.stat().st_size for path in paths))
    return [Source(path.name, path.read_bytes()) for path in paths]


def load_settings(path: Path) -> Settings:
    """A JSON file with any of the settings; the rest take their defaults."""
    try:
        return Settings().replace(**json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise TopicLabError(
            "{name} is not a JSON object of settings: {reason}.", name=path.name, reason=str(error)
        ) from None
