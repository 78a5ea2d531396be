"""Records that are compiled once from the language resources and then load in milliseconds."""

from collections.abc import Callable
from typing import TypeVar

from filelock import FileLock

from semtopic.runtime import progress, records
from semtopic.runtime.files import write_atomically
from semtopic.runtime.settings import resources_folder

T = TypeVar("T")


def load_compiled(name: str, record_type: type[T], compile_record: Callable[[], T]) -> T:
    """The record kept under `name`, which holds its version. One process compiles it for all."""
    path = resources_folder() / "compiled" / f"{name}.msgpack"
    if not path.is_file():
        progress.report("Compiling the dictionary (once)")
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.is_file():
                write_atomically(path, records.to_bytes(compile_record()))
    return records.from_bytes(path.read_bytes(), record_type)
