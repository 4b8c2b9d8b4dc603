"""The downloads of the Export page."""

import re
from collections.abc import Callable

import streamlit as st

from topiclab.report.export.findings import Findings
from topiclab.report.export.gensim_model import gensim_zip
from topiclab.translations import LANGUAGES, language, speaking, t
from topiclab.ui.downloads import download
from topiclab.ui.text import plain
from topiclab.workspace.export import exports
from topiclab.workspace.project import Project
from topiclab.workspace.study import Study
from topiclab.workspace.transfer import export_project


def results(project: Project, study: Study, findings: Findings) -> None:
    name, (first, second, third) = project.record.name, st.columns(3)
    with first:
        _offer(
            t("Report"),
            t("One web page that opens offline, with every chart and a few quoted documents."),
            f"{_stem(project)}.html",
            lambda: exports.report_html(study, exports.with_network(study, findings), name),
            "primary",
        )
    with second:
        _offer(
            t("Excel workbook"),
            t("Topic words, documents with their fields, criteria, frequencies and trends."),
            f"{_stem(project)}.xlsx",
            lambda: exports.workbook(study, findings),
        )
    with third:
        _offer(
            t("CSV files"),
            t("The same tables with no limit on their size, for R, Stata, SPSS or Python."),
            f"{_stem(project)}-tables.zip",
            lambda: exports.tables_zip(findings),
        )


def methods(study: Study, findings: Findings) -> None:
    codes = sorted(LANGUAGES, key=lambda code: code != language.get())
    for code, tab in zip(codes, st.tabs([LANGUAGES[code] for code in codes]), strict=True):
        with speaking(code):
            tab.code(exports.methods_paragraph(study, findings), None, wrap_lines=True)


def repeating(project: Project, study: Study, findings: Findings) -> None:
    first, second, third = st.columns(3)
    with first:
        _offer(
            t("Settings file"),
            t("With the same text, the command below repeats this analysis."),
            "settings.json",
            lambda: exports.settings_file(study, findings),
        )
    with second:
        project_file(project)
    with third:
        _offer(
            t("Model for gensim"),
            t("Load it with LdaModel.load. The word probabilities are also in a NumPy file."),
            f"{_stem(project)}-gensim.zip",
            lambda: gensim_zip(findings.named, findings.matrix),
        )
    flags = " --sweep" * bool(findings.sweep and study.settings.k) + " --all" * bool(
        findings.evolution
    )
    st.code(f"topiclab analyze FILE --settings settings.json --out results{flags}", None)
    with st.expander(t("The text as it was uploaded")):
        for number, upload in enumerate(study.uploads[:20]):
            name = re.split(r"[/\\]", upload.name)[-1]
            download(plain(name), name, upload.read, f"upload-{number}", type="tertiary")


def project_file(project: Project) -> None:
    _offer(
        t("Project file"),
        t("The full text, settings and results. A colleague imports it on the Home page."),
        f"{_stem(project)}.topiclab",
        lambda: export_project(project),
    )


def _offer(
    label: str, about: str, name: str, make: Callable[[], bytes], kind: str = "secondary"
) -> None:
    download(
        label, name, make, f"export-{label}", icon=":material/download:", type=kind, width="stretch"
    )
    st.caption(about)


def _stem(project: Project) -> str:
    return re.sub(r"\W+", "-", project.record.name).strip("-")[:60] or "topiclab"
