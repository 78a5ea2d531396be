"""Writing a file so that readers see all of it or none of it."""

import os
import uuid
from pathlib import Path

from semtopic.errors import SemtopicError


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` with `data`, making its folder if need be."""
    staged = path.with_name(f"{path.name}.{uuid.uuid4().hex}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with staged.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        staged.replace(path)
    except OSError as error:
        staged.unlink(missing_ok=True)
        raise SemtopicError(
            f"Could not write {path.name}: {error.strerror}. "
            "Check the folder's free space and permissions, then try again."
        ) from error
