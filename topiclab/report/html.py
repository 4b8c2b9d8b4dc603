"""Filling the HTML templates. Values are escaped unless they are `Markup`."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from topiclab.translations import language

_TEMPLATES = Environment(
    loader=PackageLoader("topiclab.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def render(template: str, /, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(language=language.get(), **values)


@cache
def bundled(package: str, path: str) -> str:
    """A script or style sheet that a package ships, read without importing the package."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return (Path(spec.origin).parent / path).read_text("utf-8")
