"""A map of the documents: t-SNE (van der Maaten and Hinton 2008) of their latent space.

The map knows nothing of the topics, so one serves every fit, and topics that form patches on it
agree with independent evidence. In a large corpus t-SNE places a sample, and every other
document goes beside the sampled ones that are most like it.
"""

from dataclasses import dataclass

import numpy as np

from semtopic.corpus.corpus import Corpus
from semtopic.experiments.document_space import SpaceSettings, document_space
from semtopic.experiments.experiment import Experiment
from semtopic.runtime import progress

LANDMARKS = 2500
NEIGHBOURS = 3
BATCH = 4000


@dataclass(frozen=True, eq=False)
class DocumentMap:
    places: np.ndarray  # (n_documents, 2); NaN for a document with no terms


def document_map(corpus: Corpus, settings: SpaceSettings) -> DocumentMap:
    """Place every document that has terms."""
    vectors = document_space(corpus, settings).document_vectors
    progress.report("Placing documents")
    return DocumentMap(place(vectors, seed=settings.seed))


def place(vectors: np.ndarray, *, seed: int, landmarks: int = LANDMARKS) -> np.ndarray:
    """Unit vectors as points in the plane, (n, 2); rows of zeros become NaN."""
    chance = np.random.default_rng(seed)
    filled = chance.permutation(np.flatnonzero(vectors.any(axis=1)))
    sampled, others = filled[:landmarks], filled[landmarks:]
    places = np.full((len(vectors), 2), np.nan, dtype=np.float32)
    places[sampled] = _embed(vectors[sampled], seed)
    scatter = 0.01 * places[sampled].std()
    for start in range(0, len(others), BATCH):
        batch = others[start : start + BATCH]
        cosines = vectors[batch] @ vectors[sampled].T
        nearest = sampled[np.argpartition(cosines, -NEIGHBOURS)[:, -NEIGHBOURS:]]
        # A mean would strand a document between two clusters; the median picks one.
        places[batch] = np.median(places[nearest], axis=1)
        places[batch] += chance.normal(0, scatter, (len(batch), 2))
    return places


def inside(places: np.ndarray, outline_x: list[float], outline_y: list[float]) -> np.ndarray:
    """Whether each place lies within the polygon, by the even-odd rule."""
    x, y = places.T
    within = np.zeros(len(places), dtype=bool)
    corners = list(zip(outline_x, outline_y, strict=True))
    for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
        if y0 != y1:
            within ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    return within


def _embed(vectors: np.ndarray, seed: int) -> np.ndarray:
    if min(np.unique(vectors.round(4), axis=0).shape) < 3:
        # Too few documents or dimensions for t-SNE; the leading two say all there is.
        return np.pad(vectors, ((0, 0), (0, 1)))[:, :2]
    from sklearn.manifold import TSNE

    perplexity = min(30, max(1, (len(vectors) - 1) / 3))
    tsne = TSNE(perplexity=perplexity, max_iter=500, angle=0.7, random_state=seed)
    return np.asarray(tsne.fit_transform(vectors))


EXPERIMENT = Experiment(
    kind="document_map",
    title="Document map",
    settings_type=SpaceSettings,
    result_type=DocumentMap,
    compute=document_map,
)
