"""Fits a `Pipeline`: first the generator and the base models, and then the blend on top."""

from dataclasses import replace
from functools import partial

import numpy as np

from sayable.errors import SayableError
from sayable.features.lexicon import Lexicon
from sayable.features.table import RETIRED_FEATURES, FeatureSet, listed_features
from sayable.features.tokens import Corpus, WordCache
from sayable.models.batches import TrainingBatch
from sayable.models.pipeline import Pipeline, find_model, listed_models
from sayable.models.settings import Settings
from sayable.models.stack.background import in_background
from sayable.models.stack.base import Model
from sayable.models.stack.blend import ranking_table
from sayable.models.stack.boosting import check_lightgbm
from sayable.models.stack.candidates import Rules
from sayable.models.stack.frequency import Frequency
from sayable.models.stack.generator import CandidateGenerator
from sayable.models.stack.joint import find_links
from sayable.models.stack.prefilter import Prefilter
from sayable.models.stack.speller import Speller
from sayable.models.stack.training.examples import inner_folds, make_examples
from sayable.models.stack.training.ranking import RankingData, fit_blend
from sayable.models.stack.training.stacking import Fitted, fit_base_models
from sayable.models.stack.vocabulary import Vocabulary
from sayable.progress import stage


def fit(corpus: Corpus, settings: Settings, background: Frequency | None = None) -> Pipeline:
    """Train a pipeline.

    Args:
        corpus: The labelled sentences.
        settings: Which models to train, and how.
        background: Counts from further sentences, to add to the corpus's.
    """
    pipeline, ranking = fit_base(corpus, settings, background)
    return pipeline if ranking is None else replace(pipeline, blend=fit_blend(ranking, settings))


def fit_base(
    corpus: Corpus, settings: Settings, background: Frequency | None = None
) -> tuple[Pipeline, RankingData | None]:
    """Fit everything but the blend. The arguments are those of `fit`.

    Returns:
        The pipeline without a blend, and the blend's training data unless one model is alone.
    """
    models = chosen_models(settings)
    with stage("frequency"):
        frequency = Frequency.fit(corpus, background)
    if settings.only == "frequency":
        return _baseline(frequency, settings), None

    with stage("features"):
        lexicon, words = Lexicon.load(), WordCache(corpus.tokens)
        vocabulary = Vocabulary.current(settings.without, lexicon)
        for model in models:
            if prepare := getattr(model, "prepare", None):
                in_background(partial(prepare, corpus, words, vocabulary.features, settings))
        rules = vocabulary.rules
        prefilter = Prefilter.fit(frequency, rules.cached(), lexicon, settings.doubt)
        examples = make_examples(
            corpus, words, CandidateGenerator(frequency, prefilter), vocabulary, settings
        )
        prefilter = replace(prefilter, rules=rules)  # Free the cache.
    is_alone = settings.only not in (None, "blend")
    speller = None
    if not (is_alone or "speller" in settings.without):
        with stage("speller"):
            speller = Speller.fit(frequency, vocabulary.features.token, settings.seed)
    fitted = fit_base_models(models, examples, settings)
    by_name = {base.model.name: base.model for base in fitted}
    generator = CandidateGenerator(frequency, prefilter)
    pipeline = Pipeline(vocabulary, generator, by_name, None, speller)
    return pipeline, None if is_alone else _ranking(examples, fitted, settings)


def chosen_models(settings: Settings) -> list[type[Model]]:
    """Return the base models that the settings ask for, or raise an error for an unknown name."""
    models = listed_models()
    parts = {"embeddings", "speller", *models}.union(*listed_features().values())
    if unknown := sorted(set(settings.without) - parts - RETIRED_FEATURES.keys()):
        raise SayableError(
            f'"without" names {", ".join(unknown)}, which is not a model or a feature. '
            f"Choose from: {', '.join(sorted(parts))}."
        )
    if settings.only in (None, "blend"):
        return [model for name, model in models.items() if name not in settings.without]
    return [] if settings.only == "frequency" else [find_model(str(settings.only))]


def check_settings(settings: Settings) -> None:
    """Check the names and LightGBM parameters that `Settings` cannot, before training starts."""
    chosen_models(settings)
    check_lightgbm("gate", settings.gate)
    check_lightgbm("blend", settings.blend)


def _baseline(frequency: Frequency, settings: Settings) -> Pipeline:
    rules, lexicon = Rules.current(), Lexicon({})
    generator = CandidateGenerator(frequency, Prefilter(rules, lexicon, settings.doubt, {}))
    return Pipeline(Vocabulary(rules, FeatureSet.named({}, lexicon), [], []), generator, {}, None)


def _ranking(examples: TrainingBatch, fitted: list[Fitted], settings: Settings) -> RankingData:
    batch, vocabulary = examples.cases, examples.cases.vocabulary
    scores = [base.scores for base in fitted if base.scores is not None]
    columns = [*vocabulary.candidate_columns, *vocabulary.token_columns]
    halves = inner_folds(batch.tokens, 2, settings.seed + 1)
    return RankingData(
        ranking_table(batch, scores),
        columns + [name for base in fitted for name in base.columns],
        batch.offsets,
        np.flatnonzero(examples.right) - batch.offsets[:-1],
        examples.weights,
        halves[batch.tokens.sentence_of(batch.rows)] == 0,
        find_links(batch.words, batch.rows),
    )
