"""The corpora and runs that a team shares: a catalogue, and one immutable file for each."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from semtopic.corpus.corpus import Corpus
from semtopic.errors import SemtopicError
from semtopic.experiments.experiment import Result, Settings, experiment_named
from semtopic.runtime import cache
from semtopic.runtime.files import write_atomically
from semtopic.runtime.records import content_key, from_bytes, to_bytes
from semtopic.runtime.settings import home_folder
from semtopic.workspace.catalogue import CorpusEntry, RunEntry, as_json, open_catalogue
from semtopic.workspace.run import Request, Run, current_versions

if TYPE_CHECKING:
    from semtopic.experiments.topic_view import TopicEdits


@dataclass(frozen=True)
class Workspace:
    """A folder that many processes may use at once. A thing exists once its row does."""

    home: Path = field(default_factory=home_folder)

    def add_corpus(self, corpus: Corpus, *, author: str = "") -> str:
        """Store the corpus unless its content is there already, and return its id."""
        if not self.has_corpus(corpus.key):
            row = (corpus.key, corpus.name, len(corpus), author, datetime.now(UTC).isoformat())
            self._add("corpora", row, corpus)
        return corpus.key

    def has_corpus(self, corpus_id: str) -> bool:
        return bool(self._rows("SELECT 1 FROM corpora WHERE id = ?", corpus_id))

    def corpus(self, corpus_id: str) -> Corpus:
        if not self.has_corpus(corpus_id):
            raise SemtopicError("That corpus is not in this workspace. It may have been deleted.")
        return _read_corpus(self._file("corpora", corpus_id))

    def corpora(self) -> list[CorpusEntry]:
        """Newest first."""
        rows = self._rows("SELECT * FROM corpora ORDER BY created DESC")
        return [msgspec.convert(dict(row), CorpusEntry) for row in rows]

    def delete_corpus(self, corpus_id: str) -> None:
        """Remove the corpus with its runs, edits and cached parse. Cancel its jobs first."""
        try:
            corpus = self.corpus(corpus_id)
            cache.forget([corpus_id, *map(content_key, {*corpus.texts, *corpus.passage_texts})])
        except SemtopicError:
            # A damaged file no longer tells which cached entries came from it.
            cache.clear()
        self._delete("corpora", corpus_id)

    def run(self, request: Request[Settings, Result], *, author: str = "") -> Run[Settings, Result]:
        """The stored run, or else one computed here and now."""
        if stored := self.find(request):
            return stored
        experiment = request.experiment
        result = experiment.compute(self.corpus(request.corpus_id), request.settings)
        run = Run(
            request.id, experiment.kind, request.corpus_id, request.settings, result,
            current_versions(), author, datetime.now(UTC),
        )  # fmt: skip
        if experiment.stored:
            self.add_run(run)
        return run

    def add_run(self, run: Run[Any, Any], *, name: str = "", note: str = "") -> None:
        scores = experiment_named(run.kind).scores(run.result)
        scores = {key: float(score) for key, score in scores.items()}
        row = (
            run.id, run.kind, run.corpus_id, *map(as_json, (run.settings, run.versions, scores)),
            run.author, run.created.isoformat(), name, note,
        )  # fmt: skip
        self._add("runs", row, run.result)

    def find(self, request: Request[Settings, Result]) -> Run[Settings, Result] | None:
        return self.load(request.id) if self.entry(request.id) else None

    def entry(self, run_id: str) -> RunEntry | None:
        rows = self._rows("SELECT * FROM runs WHERE id = ?", run_id)
        return RunEntry.from_row(rows[0]) if rows else None

    def load(self, run_id: str) -> Run[Any, Any]:
        entry = self._listed(run_id)
        experiment = experiment_named(entry.kind)
        settings = msgspec.convert(entry.settings, experiment.settings_type)
        result = _read_result(self._file("runs", run_id), entry.kind)
        return Run(
            entry.id, entry.kind, entry.corpus_id, settings, result, entry.versions, entry.author,
            entry.created,
        )  # fmt: skip

    def runs(self, *, corpus_id: str | None = None, kind: str | None = None) -> list[RunEntry]:
        """Newest first."""
        query = """SELECT * FROM runs WHERE corpus_id = coalesce(?, corpus_id)
                   AND kind = coalesce(?, kind) ORDER BY created DESC"""
        return [RunEntry.from_row(row) for row in self._rows(query, corpus_id, kind)]

    def annotate(self, seen: RunEntry, *, name: str, note: str) -> None:
        """Name and annotate a run, unless someone else has since `seen` was read."""
        query = "UPDATE runs SET name = ?, note = ? WHERE (id, name, note) = (?, ?, ?) RETURNING id"
        if not self._rows(query, name, note, seen.id, seen.name, seen.note):
            theirs = self._listed(seen.id)
            raise SemtopicError(
                f"Someone else has named this run “{theirs.name}” and noted “{theirs.note}”, so "
                "yours were not saved. Save again to replace theirs."
            )

    def delete_run(self, run_id: str) -> None:
        self._delete("runs", run_id)

    def topic_edits(self, run_id: str) -> "TopicEdits | None":
        """The names, hidden topics and merges that were saved for a fit, if any."""
        from semtopic.experiments.topic_view import TopicEdits

        rows = self._rows("SELECT edits FROM topic_edits WHERE run_id = ?", run_id)
        return msgspec.json.decode(rows[0]["edits"], type=TopicEdits) if rows else None

    def edited_fits(self, corpus_id: str) -> "dict[str, TopicEdits]":
        """The saved edits of a corpus's fits by run id, the latest first."""
        from semtopic.experiments.topic_view import TopicEdits

        query = """SELECT run_id, edits FROM topic_edits JOIN runs ON id = run_id
                   WHERE corpus_id = ? ORDER BY saved DESC"""
        rows = self._rows(query, corpus_id)
        return {row["run_id"]: msgspec.json.decode(row["edits"], type=TopicEdits) for row in rows}

    def save_topic_edits(
        self, run_id: str, edits: "TopicEdits", *, seen: "TopicEdits | None", author: str = ""
    ) -> None:
        """Replace the edits that the author had `seen`; refuse if they are no longer those."""
        with open_catalogue(self.home) as database:
            database.execute("BEGIN IMMEDIATE")
            if self.topic_edits(run_id) not in (None, seen, edits):
                raise SemtopicError(
                    "Someone else edited these topics meanwhile, so your change was not saved. "
                    "Look at theirs, then make yours again."
                )
            database.execute(
                "INSERT OR REPLACE INTO topic_edits VALUES (?, ?, ?, ?)",
                (run_id, as_json(edits), author, datetime.now(UTC).isoformat()),
            )

    def link_options(self, corpus_id: str, options: object) -> str:
        """Keep settings that are too long for an address, and return their id."""
        options_id = content_key(corpus_id, options)
        if self.linked_options(options_id) is None:
            query = "INSERT OR IGNORE INTO linked_options VALUES (?, ?, ?)"
            self._rows(query, options_id, corpus_id, as_json(options))
        return options_id

    def linked_options(self, options_id: str) -> str | None:
        """The JSON that `link_options` kept."""
        rows = self._rows("SELECT options FROM linked_options WHERE id = ?", options_id)
        return rows[0]["options"] if rows else None

    def _listed(self, run_id: str) -> RunEntry:
        if entry := self.entry(run_id):
            return entry
        raise SemtopicError(f"This workspace has no run {run_id!r}. It may have been deleted.")

    def _rows(self, query: str, *values: object) -> list[Any]:
        with open_catalogue(self.home) as database:
            return database.execute(query, values).fetchall()

    def _file(self, table: str, key: str) -> Path:
        return self.home / table / f"{key}.msgpack"

    def _add(self, table: str, row: tuple[Any, ...], record: object) -> None:
        data = to_bytes(record)
        # The file is written under the catalogue's lock, so `_delete` never meets a live one.
        with open_catalogue(self.home) as database:
            query = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})"
            if database.execute(query, row).rowcount:
                write_atomically(self._file(table, row[0]), data)

    def _delete(self, table: str, key: str) -> None:
        self._rows(f"DELETE FROM {table} WHERE id = ?", key)
        # Every unlisted file goes, also what a killed writer left behind.
        with open_catalogue(self.home) as database:
            database.execute("BEGIN IMMEDIATE")
            for kept in ("corpora", "runs"):
                ids = database.execute(f"SELECT id FROM {kept}")
                listed = {self._file(kept, row["id"]) for row in ids}
                for path in set((self.home / kept).glob("*.msgpack*")) - listed:
                    path.unlink()
        _read_corpus.cache_clear()
        _read_result.cache_clear()


@lru_cache(maxsize=4)
def _read_corpus(path: Path) -> Corpus:
    return _read(path, Corpus)


@lru_cache(maxsize=24)
def _read_result(path: Path, kind: str) -> Any:
    return _read(path, experiment_named(kind).result_type)


def _read(path: Path, record_type: type[Result]) -> Result:
    try:
        return from_bytes(path.read_bytes(), record_type)
    except (OSError, msgspec.MsgspecError) as error:
        raise SemtopicError(
            f"The workspace file {path.parent.name}/{path.name} is missing or damaged. "
            "Restore it from a backup, or delete its entry on the Runs page."
        ) from error
