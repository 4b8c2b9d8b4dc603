"""The folder that `topiclab analyze` writes. docs/export.md describes its files."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from topiclab.errors import TopicLabError
from topiclab.models.compare.comparison import check_field
from topiclab.progress import Progress, silent
from topiclab.report.spreadsheet import csv_bytes
from topiclab.translations import translatable
from topiclab.workspace import store
from topiclab.workspace.atomic import replacing, write_bytes
from topiclab.workspace.export import exports
from topiclab.workspace.export.applying import MODEL_FILE, SavedTopics
from topiclab.workspace.steps.choose_k import labels_of
from topiclab.workspace.steps.compare import EVOLUTION, has_dates
from topiclab.workspace.steps.text import CORPUS
from topiclab.workspace.steps.topics import TOPICS
from topiclab.workspace.study import Study

WRITING = translatable("Writing the results")
_LEDGER = ".topiclab-files.json"
_ALWAYS = (
    *("summary.json", "documents.csv", "topics.csv", "topic_sizes.csv", "criteria.csv"),
    *("frequencies.csv", "report.html", "methods.txt", MODEL_FILE),
)
_SOMETIMES = (
    *("trends.csv", "trend_tests.csv", "groups.csv", "group_tests.csv", "evolution.csv"),
    *("results.xlsx", "gensim.zip", "settings.json", "settings-used.json"),
)


def check_outputs(study: Study, folder: Path, progress: Progress = silent) -> None:
    """Refuse, before anything is fitted, what `write_outputs` would refuse afterwards."""
    _refuse_inputs(study, folder, _ALWAYS)
    if column := study.settings.trends.group_column:
        check_field(study.get(CORPUS, progress), column)
    if study.settings.label_column:
        labels_of(study, progress)


def write_outputs(
    study: Study, folder: Path, progress: Progress = silent, everything: bool = False
) -> None:
    """everything: also the slower parts: word network, evolution, workbook and gensim's model."""
    if everything and has_dates(study):
        study.get(TOPICS, progress)
        with suppress(TopicLabError):  # Too few documents or dates to have stages.
            study.get(EVOLUTION, progress)
    findings = exports.findings_of(study, progress)
    if everything:
        findings = exports.with_network(study, findings, progress)
    progress(0, WRITING)
    ours = _unchanged(study, folder)
    # A settings.json that is the user's own, or that they have changed, is input too.
    theirs = (folder / "settings.json").exists() and "settings.json" not in ours
    title = ", ".join(upload.name for upload in study.uploads[:3])
    files = {
        **{f"{name}.csv": csv_bytes(table) for name, table in findings.tables().items()},
        "settings-used.json" if theirs else "settings.json": exports.settings_file(study, findings),
        "methods.txt": "\n\n".join(exports.methods_paragraphs(study, findings)).encode(),
        "report.html": exports.report_html(study, findings, title),
    }
    if everything:
        from topiclab.report.export.gensim_model import gensim_zip

        files["results.xlsx"] = exports.workbook(study, findings)
        files["gensim.zip"] = gensim_zip(findings.named, findings.matrix)
    _refuse_inputs(study, folder, {*_ALWAYS, *files})

    progress(0.3, WRITING)
    (folder / "summary.json").unlink(missing_ok=True)  # Written last, it marks a finished run.
    with replacing(folder / "documents.csv") as file:
        findings.documents.write_csv(file)
    store.save(folder / MODEL_FILE, SavedTopics.of(study))
    for name in ours - {*files}:
        (folder / name).unlink()
    ledger = {n: hashlib.sha256(data).hexdigest() for n, data in files.items() if n in _SOMETIMES}
    files[_LEDGER] = json.dumps(ledger).encode()
    files["summary.json"] = json.dumps(findings.summary(), ensure_ascii=False, indent=1).encode()
    for name, data in files.items():
        write_bytes(folder / name, data)
    progress(1, WRITING)


def _digest(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _refuse_inputs(study: Study, folder: Path, names: Iterable[str]) -> None:
    inputs = {upload.digest for upload in study.uploads}
    for name in names:
        if _digest(folder / name) in inputs:
            raise TopicLabError(
                "The results would overwrite the input {name}. Write them somewhere else.",
                name=str(folder / name),
            )


def _unchanged(study: Study, folder: Path) -> set[str]:
    """The optional files that an earlier run wrote, and that nobody has changed or is reading."""
    with suppress(OSError, ValueError, AttributeError):
        ledger, inputs = (
            json.loads((folder / _LEDGER).read_bytes()),
            [u.digest for u in study.uploads],
        )
        written = {name: digest for name in _SOMETIMES if (digest := ledger.get(name))}
        return {n for n, d in written.items() if d not in inputs and _digest(folder / n) == d}
    return set()
