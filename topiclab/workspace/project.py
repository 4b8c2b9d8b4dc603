"""A saved project: a folder with its files, its settings and its results."""

import os
import re
import secrets
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

from filelock import FileLock
from pydantic import BaseModel, Field, ValidationError

from topiclab.errors import TopicLabError
from topiclab.options import Options
from topiclab.text.corpus import Source
from topiclab.workspace import store
from topiclab.workspace.atomic import write_bytes
from topiclab.workspace.home import home
from topiclab.workspace.settings import Settings
from topiclab.workspace.study import Study, Upload

_ID = re.compile(r"[0-9a-f]{16}")


class _Versioned(BaseModel):
    format: int


class Record(Options):
    """What `project.json` holds. files: each upload's name and SHA-256."""

    format: int = store.FORMAT
    name: str = Field(default="", max_length=200)
    changed: datetime = Field(default_factory=lambda: datetime.now(UTC))
    files: tuple[tuple[str, Annotated[str, Field(pattern="^[0-9a-f]{64}$")]], ...] = ()
    settings: Settings = Settings()

    @classmethod
    def parse(cls, data: bytes, name: str) -> "Record":
        try:
            found = _Versioned.model_validate_json(data).format
            store.check_format(found, name)
            record = cls.model_validate_json(data, context={"format": found})
            return record.replace(format=store.FORMAT)
        except ValidationError:
            raise store.DamagedError("The saved file {name} is damaged.", name=name) from None


@dataclass(frozen=True)
class Project:
    folder: Path

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def record(self) -> Record:
        """Read afresh each time, since another tab may have changed it."""
        return Record.parse((self.folder / "project.json").read_bytes(), f"{self.id}/project.json")

    def study(self, record: Record | None = None) -> Study:
        """The files and settings of now, or of an earlier `record`."""
        record = record or self.record
        uploads = [Upload(n, d, (self.folder / "files" / d).read_bytes) for n, d in record.files]
        return Study(
            uploads,
            record.settings,
            self.folder / "results",
            self.pool,
            os.environ.get("TOPICLAB_SCHEDULER"),
        )

    @property
    def pool(self) -> Path | None:
        """The folder of results that all projects made from the samples share, if this is one."""
        return home() / "sample-results" if (self.folder / "pooled").exists() else None

    def join_pool(self) -> None:
        (self.folder / "pooled").touch()

    def change(self, **changes: Any) -> None:
        """Change settings, as `Settings.replace` does."""
        self.update(lambda settings: settings.replace(**changes))

    def update(self, change: Callable[[Settings], Settings]) -> None:
        """Apply a change to the latest settings, so that another tab's changes stay."""
        with self.lock():
            record = self.record
            self._write(record.replace(settings=change(record.settings), changed=datetime.now(UTC)))

    def rename(self, name: str) -> None:
        if not name.strip():
            raise TopicLabError("A project needs a name.")
        self._update(name=name.strip()[:200])

    def set_files(self, sources: Sequence[Source]) -> None:
        (self.folder / "pooled").unlink(missing_ok=True)
        self._update(files=self._keep(sources))

    def lock(self) -> FileLock:
        """Hold this round a read followed by a write, so that two tabs lose nothing."""
        return FileLock(self.folder / ".lock")

    def _keep(self, sources: Sequence[Source]) -> list[tuple[str, str]]:
        uploads = [Upload.of(source) for source in sources]
        for upload in uploads:
            write_bytes(self.folder / "files" / upload.digest, upload.read())
        return [(upload.name, upload.digest) for upload in uploads]

    def _update(self, **changes: Any) -> None:
        with self.lock():
            self._write(self.record.replace(changed=datetime.now(UTC), **changes))

    def _write(self, record: Record) -> None:
        write_bytes(self.folder / "project.json", record.model_dump_json(indent=1).encode())


@dataclass(frozen=True)
class Shelf:
    """The projects of one user."""

    folder: Path

    def new_folder(self) -> Path:
        """An empty folder, which is listed as a project once it holds `project.json`."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder := self.folder / secrets.token_hex(8)).mkdir()
        return folder

    def create(
        self, name: str, sources: Sequence[Source], settings: Settings = Settings()
    ) -> Project:
        project = Project(self.new_folder())
        try:
            files = tuple(project._keep(sources))
            project._write(Record(name=name[:200], files=files, settings=settings))
        except OSError:
            shutil.rmtree(project.folder)
            raise
        return project

    def find(self, project_id: str) -> Project | None:
        folder = self.folder / project_id
        exists = _ID.fullmatch(project_id) and (folder / "project.json").exists()
        return Project(folder) if exists else None

    def projects(self) -> list[Project]:
        """The most recently changed first."""
        records = sorted(self.folder.glob("*/project.json"), key=lambda p: -p.stat().st_mtime_ns)
        return [Project(path.parent) for path in records if _ID.fullmatch(path.parent.name)]
