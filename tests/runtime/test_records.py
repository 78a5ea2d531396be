from dataclasses import dataclass

import msgspec
import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_matrix

from semtopic.runtime.records import content_key, from_bytes, to_bytes


@dataclass(frozen=True)
class Sample:
    dense: np.ndarray
    sparse: csr_matrix
    frame: pd.DataFrame


def sample():
    return Sample(np.eye(2, dtype=np.float32), csr_matrix([[0, 3]]), pd.DataFrame({"id": ["007"]}))


def test_arrays_matrices_and_frames_come_back_whole():
    back = from_bytes(to_bytes(sample()), Sample)
    assert back.dense.dtype == np.float32
    assert back.dense.tolist() == [[1, 0], [0, 1]]
    assert back.sparse.toarray().tolist() == [[0, 3]]
    assert back.frame.to_dict("list") == {"id": ["007"]}


def test_objects_are_never_pickled():
    with pytest.raises(ValueError, match="allow_pickle"):
        to_bytes(np.array([object()]))


def test_a_matrix_with_an_index_out_of_bounds_is_refused():
    damaged = sample()
    damaged.sparse.indices[0] = 99
    with pytest.raises(msgspec.ValidationError):
        from_bytes(to_bytes(damaged), Sample)


def test_keys_follow_content():
    assert content_key(sample().dense, {1: "a"}) == content_key(sample().dense, {1: "a"})
    assert content_key("ab", "c") != content_key("a", "bc")
