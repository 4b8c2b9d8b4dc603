import ast
import tomllib
from pathlib import Path
from string import Formatter

from topiclab.errors import TopicLabError
from topiclab.translations import catalogue, speaking

ROOT = Path(__file__).parents[1]
MARKERS = {
    "t",
    "translatable",
    "message",
    "TopicLabError",
    "DamagedError",
    "EncoderUnavailable",
    "MissingColumnError",
    "TorchUnavailable",
}


def marked_arguments():
    for path in [*ROOT.glob("topiclab/**/*.py"), *ROOT.glob("pages/*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MARKERS:
                yield path, node.args[0]


def fields(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name}


def test_every_template_is_translated_and_every_translation_is_used():
    templates = {n.value for _, n in marked_arguments() if isinstance(n, ast.Constant)}
    assert sorted(templates - set(catalogue("zh"))) == []
    assert sorted(set(catalogue("zh")) - templates) == []


def test_no_template_is_built_at_run_time():
    built = (ast.JoinedStr, ast.BinOp, ast.IfExp)
    assert [(p.name, n.lineno) for p, n in marked_arguments() if isinstance(n, built)] == []


def test_translations_keep_their_fields():
    assert [en for en, zh in catalogue("zh").items() if fields(en) != fields(zh)] == []


def test_a_template_has_one_translation():
    for path in ROOT.glob("topiclab/translations/zh/*.toml"):
        assert tomllib.loads(path.read_text("utf-8")).items() <= catalogue("zh").items(), path.name


def test_an_error_is_read_in_the_current_language():
    error = TopicLabError(
        "The setting {name} cannot be {value}: {reason}.", name="k", value=0, reason="{x}"
    )
    assert str(error) == "The setting k cannot be 0: {x}."
    with speaking("zh"):
        assert str(error) == "设置项 k 不能为 0：{x}。"
