"""What both stages of the ranker learn from: a group's paths, and which of them are right."""

from collections.abc import Sequence
from typing import NamedTuple

from sayable.models.grammars.common.scanner import Candidate, Lattice
from sayable.models.spans.decoding import Path


class Choice(NamedTuple):
    """Some overlapping candidates, and each way to choose among them.

    Training maximizes the total probability of the right paths.
    """

    candidates: Sequence[Candidate]
    paths: Sequence[Path]
    right: Sequence[bool]  # For each path.


class LabelledLattice(NamedTuple):
    """A sentence, the choices that its labels settle, and its weight in the loss."""

    lattice: Lattice
    choices: Sequence[Choice]
    weight: float = 1.0
