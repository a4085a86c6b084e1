"""Features from the model of where a Chinese term starts."""

import regex

from sayable.oov.chinese.left_boundary import LeftBoundaryModel
from sayable.oov.extraction.candidates import Mention
from sayable.oov.extraction.links import Link
from sayable.oov.extraction.paper import Features
from sayable.oov.features.pair import Pair, sides

_RUN = regex.compile(r"[\p{Han}·]{0,16}", regex.REVERSE)
_MARK = regex.compile(r"""\s?[《〈》〉“「『‘”」』"']""")
_VOTERS = 4


def probabilities(pair: Pair, model: LeftBoundaryModel) -> Features:
    """The probability that the glossed Chinese term starts where this string does.

    Into English, this checks that the candidate glosses the whole term. Text in quotation or title
    marks is skipped, since they show where it starts.
    """
    linked = [
        each for each in pair.candidate.mentions[:_VOTERS] if each.link <= Link.SHORT_OF_BRACKET
    ]
    if not linked or _MARK.match(pair.context.folded, pair.chinese_span[1]):
        return {}
    predictions = [_predict(pair, mention, model) for mention in linked]
    starts, at = predictions[0]
    return {
        "start": starts[at],
        "start_over_best": starts[at] / (max(starts) or 1),
        "start_earlier": sum(starts[:at]),
        "start_later": sum(starts[at + 1 :]),
        "start_votes": sum(starts[at] for starts, at in predictions),
    }


def _predict(pair: Pair, mention: Mention, model: LeftBoundaryModel) -> tuple[list[float], int]:
    """Return the probability of each start in the mention's run, and the index of the pair's."""
    text, ((first, end), _) = mention.context.folded, sides(mention, pair.to_chinese)
    run = _RUN.match(text, 0, end)
    begin = min(run.start() if run else first, first)
    return model.predict(text[begin:end], pair.english), first - begin
