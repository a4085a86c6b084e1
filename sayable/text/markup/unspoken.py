"""Text that Markdown and HTML show but a listener should not hear, other than elements."""

import re

from sayable.models.grammars.common.citations import may_be_citation

# Elements in which a language model reasons before it answers.
REASONING = ("think", "thinking", "thought", "reasoning", "reflection", "scratchpad")

MARK = re.compile(
    r"""
    (?P<citation> \[ [1-9][0-9]{0,2} (?: [ ]?[-–,][ ]? [1-9][0-9]{0,2} ){0,9} \] )
    | \[\[ [1-9][0-9]{0,2} \]\]
    | \[\^ [\w-]{1,40} \] :?                                 # a footnote: [^1]
    | \[ (?: citation[ ]needed | edit | (?:cite|citation|source|doc|note) :?[ ]? [0-9]{1,3} ) \]
    | 【 (?: [^【】]{0,40}†[^【】]{0,200} | [0-9]{1,3} ) 】
    | \ue200 cite [^\ue201]{0,200} \ue201                    # ChatGPT's citations
    | (?<![\w:/]) (?: : (?: [a-z][a-z0-9_+-]{0,40} | [-+]1 | 100 ) : )++ (?!\w)   # :smile:
    """,
    re.VERBOSE,
)

_LONGEST_FRONT_MATTER = 20_000
_MAY_OPEN = re.compile(r"\ufeff?(?:-{0,3}|\+{0,3})[ \t\r]{0,20}")
_OPENING = re.compile(r"\ufeff?(?:---|\+\+\+)[ \t\r]{0,20}\n")
_CLOSING = re.compile(r"(?:---|\+\+\+|\.\.\.)\s*")
_KEY = re.compile(r"""["']?[\w.-]+["']?[ \t]*(?::\s|=)""")
_NO_KEY = re.compile(r"[\s#\]]|- |\[+[\w.]+\]+\s")  # The other lines of YAML and TOML.


def is_unspoken(mark: re.Match[str], before: str) -> bool:
    """Tell whether a mark is silent. Numbers in brackets are not, if they are data.

    Args:
        mark: A match of `MARK`.
        before: The words before it.
    """
    return not mark["citation"] or may_be_citation(mark[0], before)


class FrontMatter:
    """Removes a block of YAML or TOML from the start of a text that arrives in parts.

    Attributes:
        size: How many characters were removed.
    """

    def __init__(self) -> None:
        self.size = 0
        self._held: str | None = ""  # None once the start has been passed.
        self._checked = 0
        self._has_key = False

    def remove(self, part: str, *, last: bool) -> str:
        """Take a part, and return the text that is now known not to be front matter."""
        if self._held is None:
            return part
        text = self._held = self._held + part
        size = self._measure(text[:_LONGEST_FRONT_MATTER] + "\n" * last)
        if size is None and not last and len(text) <= _LONGEST_FRONT_MATTER:
            return ""
        self.size, self._held = min(size or 0, len(text)), None
        return text[self.size :]

    def _measure(self, text: str) -> int | None:
        """Return the size of the front matter, or None if more text is needed to tell."""
        if not (opening := _OPENING.match(text)):
            return None if _MAY_OPEN.fullmatch(text) else 0
        self._checked = self._checked or opening.end()
        while end := text.find("\n", self._checked) + 1:
            line, self._checked = text[self._checked : end], end
            if _CLOSING.fullmatch(line):
                return end if self._has_key else 0
            if _KEY.match(line):
                self._has_key = True
            elif not (_NO_KEY.match(line) and (self._has_key or line.startswith(("# ", "[")))):
                return 0
        return None
