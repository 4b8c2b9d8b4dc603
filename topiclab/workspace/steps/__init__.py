"""The steps of an analysis: what each result depends on, and how it is computed."""

import importlib
import pkgutil
from typing import Any

from topiclab.workspace.study import Step


def all_steps() -> list[Step[Any]]:
    """Every step that a module of this package defines."""
    modules = [
        importlib.import_module(each.name)
        for each in pkgutil.iter_modules(__path__, f"{__name__}.")
    ]
    found = (value for module in modules for value in vars(module).values())
    return list({value.name: value for value in found if isinstance(value, Step)}.values())
