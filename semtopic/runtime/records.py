"""Frozen dataclasses as bytes and as keys, with no pickles.

A record may hold whatever msgspec supports, and NumPy arrays, CSR matrices and data frames.
Its annotations are its schema: write `np.ndarray`, `csr_matrix` or `pd.DataFrame`, imported at
run time. A field added later needs a default, so that stored records still open.
"""

import hashlib
import io
from typing import Any, TypeVar

import msgspec
import numpy as np

T = TypeVar("T")


def to_bytes(record: object) -> bytes:
    """The record as MessagePack."""
    return msgspec.msgpack.encode(record, enc_hook=_encode)


def from_bytes(data: bytes, record_type: type[T]) -> T:
    """The record that `to_bytes` wrote."""
    return msgspec.msgpack.decode(data, type=record_type, dec_hook=_decode)


def content_key(*parts: object) -> str:
    """A short name that depends on the parts' content and order alone; so they hold no sets."""
    return hashlib.sha256(to_bytes(parts)).hexdigest()[:20]


def _encode(value: Any) -> object:
    if isinstance(value, np.generic):
        return value.item()
    buffer = io.BytesIO()
    if isinstance(value, np.ndarray):
        np.save(buffer, value, allow_pickle=False)
    elif hasattr(value, "indptr"):
        return (value.data, value.indices, value.indptr, value.shape)
    elif hasattr(value, "to_parquet"):
        value.to_parquet(buffer)
    else:
        raise NotImplementedError(f"A record cannot hold a {type(value).__name__}.")
    return buffer.getvalue()


def _decode(wanted: type, stored: Any) -> object:
    # SciPy and pandas are slow to import, and many records need neither.
    if wanted.__name__ == "csr_matrix":
        *arrays, shape = stored
        matrix = wanted(tuple(_decode(np.ndarray, array) for array in arrays), shape=tuple(shape))
        # Compiled kernels trust the indices, and a record may come from an imported file.
        matrix.check_format(full_check=True)
        return matrix
    if wanted.__name__ == "DataFrame":
        import pandas as pd

        return pd.read_parquet(io.BytesIO(stored))
    return np.load(io.BytesIO(stored), allow_pickle=False)
