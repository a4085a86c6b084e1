"""The rankers by name, and how the learned ones are saved and loaded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from sayable.oov.chinese.left_boundary import LeftBoundaryModel
from sayable.oov.ranking.baselines import BASELINES
from sayable.oov.ranking.boosted import BoostedRanker
from sayable.oov.ranking.calibration import Calibrator
from sayable.oov.ranking.corrections import correct
from sayable.oov.ranking.scored import MIN_CONFIDENCE, Scored, best_first, full_name_first
from sayable.oov.ranking.search_results import Extractor, SearchResults, TermSearch
from sayable.oov.ranking.svm import LinearRanker
from sayable.oov.terms import Direction
from sayable.runtime import storage
from sayable.trees import Trees

FORMAT = 2
KIND = "ranker"
SHIPPED = Path(__file__).parents[1] / "shipped"

DEFAULT = "lightgbm"
SNIPPETS_ONLY = "lightgbm-snippets"
BOOSTED = (SNIPPETS_ONLY, DEFAULT)
SVMS = {"svm": LinearRanker.fit_svm, "ranking-svm": LinearRanker.fit_ranking_svm}
NAMES = (*BASELINES, *SVMS, *BOOSTED)

_Linear = dict[str, dict[Direction, LinearRanker]]
_LEFT_BOUNDARY = "starts.json.gz"


@dataclass(frozen=True)
class Rankers:
    """The learned rankers. Get them from `training.fit_rankers` or from `load`.

    Attributes:
        extractor: The candidate extraction that they were trained with.
        boosted: The LightGBM rankers, by name.
        calibrators: Their calibrators, for those that have one.
        linear: The SVMs, by name and direction.
    """

    extractor: Extractor
    boosted: Mapping[str, BoostedRanker]
    calibrators: Mapping[str, Calibrator]
    linear: _Linear

    def rank(self, results: SearchResults, name: str = DEFAULT) -> list[Scored]:
        """Order the candidates in `results` with the ranker of this `name`, the best first."""
        if name in BASELINES:
            return best_first(BASELINES[name](results))
        if name in SVMS:
            pool, linear = results.pool(), self.linear[name][results.term.direction]
            return best_first(dict(zip(pool, linear.predict([*pool.values()]), strict=True)))
        if results.corpus is None or name not in self.boosted:
            name = SNIPPETS_ONLY
        rows = results.unclaimed
        ranked = self.boosted[name].rank(rows)
        if calibrator := self.calibrators.get(name):
            ranked = calibrator.apply(ranked, rows)
        return full_name_first(ranked)

    def rank_forms(self, search: TermSearch, name: str) -> tuple[SearchResults, list[Scored]]:
        """Rank each spelling of a term until one gets a confident answer, or use the first."""
        tried = []
        for results in search:
            ranked = self.rank(results, name)
            if name in BOOSTED:
                ranked = correct(results, ranked, search.index)
            tried.append((results, ranked))
            if is_confident(ranked, name):
                return results, ranked
        return next((each for each in tried if each[0].snippets), tried[0])

    def save(self, folder: Path) -> None:
        """Write the rankers to `folder`, replacing earlier ones."""
        content = {
            "associated": self.extractor.associated,
            "boosted": [*self.boosted],
            "calibrated": [*self.calibrators],
            "linear": TypeAdapter(_Linear).dump_python(self.linear, mode="json"),
        }
        with storage.saving(folder, KIND, FORMAT, content) as draft:
            self.extractor.left_boundary.save(draft / _LEFT_BOUNDARY)
            for name, ranker in self.boosted.items():
                ranker.trees.save(draft / f"{name}.txt.gz")
            for name, calibrator in self.calibrators.items():
                calibrator.trees.save(draft / f"{name}-calibrator.txt.gz")

    @classmethod
    def load(cls, folder: Path | str | None = None) -> "Rankers":
        """Read what `save` wrote in `folder`, by default the rankers that come with sayable."""
        folder = Path(folder or SHIPPED)
        with storage.loading(folder, KIND, FORMAT) as manifest:
            if manifest["format"] == 1:  # Nearby candidates only, and no calibration.
                manifest |= {"associated": False, "calibrated": []}
            names = [name for name in BOOSTED if name in (SNIPPETS_ONLY, *manifest["boosted"])]
            return cls(
                Extractor(LeftBoundaryModel.load(folder / _LEFT_BOUNDARY), manifest["associated"]),
                {name: BoostedRanker(Trees.load(folder / f"{name}.txt.gz")) for name in names},
                {
                    name: Calibrator(Trees.load(folder / f"{name}-calibrator.txt.gz"))
                    for name in names
                    if name in manifest["calibrated"]
                },
                TypeAdapter(_Linear).validate_python(manifest["linear"]),
            )


def is_confident(ranked: Sequence[Scored], name: str) -> bool:
    """Tell whether the best candidate passes the default threshold. Only LightGBM has one."""
    return bool(ranked) and (name not in BOOSTED or ranked[0].score >= MIN_CONFIDENCE)
