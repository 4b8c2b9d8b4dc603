"""Text that is timed to a video: subtitles, and viewers' danmaku comments."""

import html
import re

import pysubs2
from lxml import etree

from topiclab.text.read.formats.prose import unwrapped
from topiclab.text.read.formats.table import Table, cell, damaged, from_records
from topiclab.text.read.formats.turns import LABELLED, table_of_turns

_FORMATS = {
    "vtt": re.compile(r"\s*WEBVTT"),
    "srt": re.compile(r"\s*(?:\d+\s*\n)?\d\d?:\d\d?:\d\d?[,.]\d+ *-->"),
    "ass": re.compile(r"\s*\[Script Info\]"),
}
_WORD_TIME = re.compile(r"<[\d:.]{9,12}>")
_VOICE = re.compile(r"<v(?:\.\S+)? ([^<>]+)>")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


def read_subtitles(name: str, text: str) -> Table | None:
    """A row for each cue; None if `text` is not subtitles."""
    form = next((form for form, opening in _FORMATS.items() if opening.match(text)), None)
    if form is None:
        return None
    # Automatic captions time each word, and show each line again above the next.
    text, rolling = _WORD_TIME.subn("", text)
    try:
        events = pysubs2.SSAFile.from_string(text, format_=form, keep_html_tags=True)
    except (pysubs2.Pysubs2Error, ValueError, LookupError, TypeError):
        raise damaged(name, form.upper()) from None
    cues, last = [], ""
    for event in (event for event in events if event.is_text):
        # What follows a blank line is the next cue's name, or a note.
        written = event.plaintext if form == "ass" else event.plaintext.partition("\n\n")[0]
        voice = _VOICE.search(written)
        lines = [cell(line) for line in html.unescape(_TAG.sub("", written)).split("\n")]
        if lines := [line for line in lines if line and not (rolling and line == last)]:
            speaker = cell(voice[1] if voice else event.name)
            cues.append({"text": unwrapped(lines), "speaker": speaker, "at": _clock(event.start)})
            last = lines[-1]
    labels = [LABELLED.fullmatch(cue["text"]) for cue in cues]
    if sum(map(bool, labels)) > len(cues) / 2:  # as meeting software writes them
        for cue, label in zip(cues, labels, strict=True):
            cue.update(label.groupdict() if label else {})
    return table_of_turns(name, "Subtitles", cues)


def read_danmaku(name: str, root: etree._Element) -> Table:
    """Bilibili's `p` lists seconds into the video, mode, size, colour, date, pool and sender."""
    comments = []
    for element in root.iter("d"):
        seconds, _, _, _, date, _, sender, *_ = element.get("p", "").split(",") + [""] * 7
        sender = cell(element.get("user") or sender)
        comments.append(
            {"text": cell(element.text), "date": date, "seconds": seconds, "sender": sender}
        )
    return Table("Danmaku", from_records(name, comments), text_columns=("text",))


def _clock(milliseconds: int) -> str:
    return pysubs2.time.ms_to_str(milliseconds)
