"""The pair of strings that a feature describes."""

from typing import NamedTuple

from sayable.oov.extraction.candidates import Candidate, Mention
from sayable.oov.extraction.context import Context
from sayable.oov.retrieval.snippets import Span
from sayable.oov.terms import Term


class Pair(NamedTuple):
    """A candidate and the term, at the candidate's highest-weighted mention.

    The fields are named by language and not by role, so both directions share one model.
    """

    candidate: Candidate
    to_chinese: bool
    context: Context
    chinese: str
    english: str
    chinese_span: Span
    english_span: Span

    @classmethod
    def of(cls, term: Term, candidate: Candidate) -> "Pair":
        """Pair a term with one of its candidates."""
        context = candidate.mentions[0].context
        chinese, english = sides(candidate.mentions[0], term.is_english)
        texts = context.folded[slice(*chinese)], context.folded[slice(*english)]
        return cls(candidate, term.is_english, context, *texts, chinese, english)


def sides(mention: Mention, to_chinese: bool) -> tuple[Span, Span]:
    """Return a mention's Chinese span, then its English one."""
    return (mention.span, mention.term_span) if to_chinese else (mention.term_span, mention.span)
