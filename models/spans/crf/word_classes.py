"""Builds the CRF's table of word classes, with which it generalizes from "trench" to "fence".

A cue, from `cues.tsv`, has a name of letters alone. Any other class is a letter and a number:

- a, b, c: coarse, medium and fine clusters of a pretrained encoder's word vectors;
- d, e, f: coarse, medium and fine Brown clusters;
- w: whether dictionaries list the word, and whether they pronounce it or spell it out.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from sayable.features.lexicon import Lexicon
from sayable.models.grammars import tables
from sayable.models.spans.encoder import start_session
from sayable.models.spans.encoder.pretrained import Pretrained

_CLUSTERS = (48, 256, 1024)
_BATCH = 512
_LONGEST_SPELLED = 7


def build(meanings: Mapping[str, str]) -> dict[str, str]:
    """Return each word's classes, separated by spaces.

    Args:
        meanings: Each word's clusters of meaning, from `cluster_words`.
    """
    found: defaultdict[str, list[str]] = defaultdict(list)
    for cue, word in dict.fromkeys(_cues()):
        found[word].append(cue)
    for word, classes in meanings.items():
        found[word] += classes.split()
    lexicon = Lexicon.load()
    usages = sorted(lexicon["clusters"].items(), key=lambda entry: entry[0].islower())
    for word, leaf in {word.lower(): leaf for word, leaf in usages if word.isalpha()}.items():
        found[word] += f"d{leaf // 50}", f"e{leaf // 10}", f"f{leaf}"
    sizes, pronunciations = lexicon["spellings"], lexicon["pronunciations"]
    for word in sorted({*found, *(word for word, said in pronunciations.items() if said < 0)}):
        if len(word) <= _LONGEST_SPELLED:
            listed = sizes.get(word, sizes.get(word.title(), 99) + 100) // 20
            found[word].append(f"w{pronunciations.get(word, 0) + 1}{listed}")
    return {word: " ".join(classes) for word, classes in found.items() if classes}


def _cues() -> Iterator[tuple[str, str]]:
    for line in Path(__file__).with_name("cues.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        cue, _, words = line.partition("\t")
        yield from ((cue, word) for word in words.split())
    for row in tables.rows("units"):
        yield from (("unit", name.lower()) for name in row[1:3] if name.isalpha())


def cluster_words(pretrained: Pretrained, seed: int = 0) -> dict[str, str]:
    """Cluster the whole words of an encoder's vocabulary, at three levels of detail.

    Args:
        pretrained: The encoder.
        seed: Seeds the clustering.
    """
    from sklearn.cluster import KMeans
    from sklearn.decomposition import PCA
    from sklearn.preprocessing import normalize

    vocabulary = {piece: index for index, piece in enumerate(pretrained.pieces)}
    session = start_session(pretrained.graph.read_bytes())
    words = sorted(word for word in vocabulary if word.isascii() and word.isalpha())
    ids = np.array([[vocabulary[token] for token in ("[CLS]", word, "[SEP]")] for word in words])
    vectors = []
    for batch in np.array_split(ids, len(ids) // _BATCH):
        ones = np.ones_like(batch)
        inputs = {"input_ids": batch, "attention_mask": ones, "token_type_ids": ones - 1}
        vectors.append(session.run(None, inputs)[0].mean(axis=1))
    points = normalize(PCA(96, random_state=seed).fit_transform(normalize(np.concatenate(vectors))))
    levels = [
        KMeans(size, max_iter=30, random_state=seed).fit_predict(points) for size in _CLUSTERS
    ]
    return {
        word: " ".join(f"{letter}{label}" for letter, label in zip("abc", labels, strict=True))
        for word, *labels in zip(words, *levels, strict=True)
    }
