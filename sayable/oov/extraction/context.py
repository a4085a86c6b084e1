"""A snippet with its word segmentation and its glosses."""

from functools import cached_property

import regex

from sayable.oov.chinese.glosses import Gloss, glosses
from sayable.oov.chinese.script import HAN, bare_title
from sayable.oov.chinese.words import Word, segment
from sayable.oov.retrieval.snippets import Snippet, Span

_CHINESE_END = regex.compile(r"\p{Han}[·-]?$")
_ENGLISH_END = regex.compile(r"[\p{Latin}0-9][ _.'-]?$")
_PAIRS = frozenset(["《》", "〈〉", "“”", "「」", "『』", '""'])


class Context:
    """A snippet that is segmented lazily."""

    def __init__(self, snippet: Snippet) -> None:
        self.snippet = snippet
        self.folded = snippet.folded
        self.title = bare_title(snippet.passage.title)
        self._whole: dict[Span, bool] = {}

    @cached_property
    def words(self) -> list[Word]:
        """The word that each character is in."""
        return segment(self.folded)

    @cached_property
    def glosses(self) -> list[Gloss]:
        """All of the snippet's glosses, of any term."""
        return list(glosses(self.folded))

    def is_boundary(self, position: int) -> bool:
        """Tell whether a word starts or ends here."""
        return position == len(self.words) or self.words[position].start == position

    def is_whole(self, span: Span) -> bool:
        """Tell whether the span is a whole run of its script, and not part of a longer one."""
        if span not in self._whole:
            text, (start, end) = self.folded, span
            runs_on = (_CHINESE_END if HAN.search(text, start, end) else _ENGLISH_END).search
            before, after = text[max(start - 2, 0) : start], text[end : end + 2]
            self._whole[span] = not (runs_on(before) or runs_on(after[::-1]))
        return self._whole[span]

    def is_quoted(self, span: Span) -> bool:
        """Tell whether the span fills a pair of quotation or title marks."""
        return self.folded[span[0] - 1 : span[0]] + self.folded[span[1] : span[1] + 1] in _PAIRS
