"""The user's hard rules: a lexicon, patterns to keep or to read as a kind, and shortened URLs."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from sayable.errors import SayableError
from sayable.models.grammars.common.grammar import Rule
from sayable.models.values import AsWritten, Digits, Value
from sayable.text.markup.pieces import OPAQUE
from sayable.text.say_as import KINDS, SayAs, canonical
from sayable.text.typography import plain

Urls = Literal["full", "host", "drop"]

LEXICON = Rule("lexicon", "LEXICON", required=True)
SAY_AS = Rule("say_as", "SAY_AS", required=True)
URL = Rule("urls", "ELECTRONIC", required=True)
# Why each of these rules won, for `Normalizer.explain`.
REASONS = {
    LEXICON: "It is in your lexicon.",
    SAY_AS: "It matches one of your say-as patterns.",
    URL: "You chose how URLs are said.",
}

_WORD_OR_MARK = re.compile(r"[0-9]+(?:[.,][0-9]+)*|[\w\u0300-\u036f]+|\S")
_LINE = re.compile(r".+")
_SENTENCE_END = re.compile(r"[.!?…]\S*\s|[。！？].")
_QUOTES = str.maketrans("“”ʼ–—−", '""\'---')
_URL = rf"""
    (?P<bracket> [(<\["“] )?
    (?<![-\w.@/])
    (?: (?: https? | ftp | wss? ) :// (?: [^\s/@]{{1,100}} @ )? | (?= www\. )
      | (?= [-a-z0-9.]{{1,100}} \. (?: com|org|net|edu|gov|io|co|ai|dev|app|me|ly|be|uk ) / ) )
    (?: www\. )? (?P<host> \w[-\w]*+ (?: \.[-\w]++ )*+ )
    (?: [:/?\#] (?: [^\s<>"“”(){OPAQUE}] | \( [^\s()]*+ \) )* (?<![.,;:!?'\]]) )?
    (?(bracket) [)>\]"”] )
"""
_GLOBAL_FLAGS = re.compile(r"(?:\(\?[aimsux]+\))*")
# Characters that are literal in `re` but syntax in `regex`: the { of {id}, the [ of [[:alpha:]].
_LITERAL_IN_RE = re.compile(r"(\\N\{|\\.|\{[0-9]*,?[0-9]*\})|\{|\[(?=:)", re.DOTALL)


class Override(NamedTuple):
    """A span of a sentence whose reading the user has decided."""

    start: int
    end: int
    rule: Rule
    value: Value


class Overrides:
    """Finds the spans that the user's rules match.

    Args:
        reader: Reads the matches of `say_as`.
        lexicon: Readings of whole words and phrases.
        keep: Patterns whose matches are left as they are.
        say_as: Patterns, each with a kind such as "digits" or "date:dmy".
        urls: How much of a URL is said.
        ignore_case: Whether the lexicon's entries match in any case.

    Attributes:
        keep: The compiled `keep` patterns.
    """

    def __init__(
        self,
        reader: SayAs,
        *,
        lexicon: Mapping[str, str],
        keep: Iterable[str],
        say_as: Mapping[str, str],
        urls: Urls,
        ignore_case: bool,
    ) -> None:
        from_file = "load a file with sayable.text.lexicon.read_lexicon"
        _check_mapping("lexicon", lexicon, f'Pass {{"SQL": "sequel"}}, or {from_file}.')
        _check_mapping("say_as", say_as, 'Pass {"[0-9]+": "digits"}.')
        self._reader, self._urls, self._ignore_case = reader, urls, ignore_case
        self.keep = tuple(_compile(pattern, "to keep") for pattern in keep)
        self._say_as = [(_compile(p, "for say-as"), _kind(kind)) for p, kind in say_as.items()]
        self._entries = self._index(lexicon)
        sources = [pattern.pattern for pattern in (*self.keep, *(p for p, _ in self._say_as))]
        sources += [f"(?i:{re.escape(entry)})" for entry in lexicon if _SENTENCE_END.search(entry)]
        self._unfinished = []
        if sources:
            import regex  # Unlike `re`, it supports partial matches.

            self._unfinished = [regex.compile(_never_finished(source)) for source in sources]

    def __bool__(self) -> bool:
        return bool(self.keep or self._entries or self._say_as or self._urls != "full")

    def is_open(self, line: str) -> bool:
        """Tell whether a line ends in a partial match of a pattern or a lexicon entry."""
        found = (pattern.search(line, partial=True) for pattern in self._unfinished)
        return any(match and match.start() < len(line) for match in found)

    def kept(self, text: str) -> list[tuple[int, int]]:
        """Return the spans that match a `keep` pattern, which is applied line by line."""
        return [
            (line.start() + match.start(), line.start() + match.end())
            for line in (_LINE.finditer(text) if self.keep else ())
            for pattern in self.keep
            for match in pattern.finditer(line[0])
            if match[0]
        ]

    def listed(self, text: str) -> Iterator[Override]:
        """Yield the lexicon's entries that occur as whole words, the longest at each place."""
        pieces = list(_WORD_OR_MARK.finditer(text)) if self._entries else []
        keys = self._keys(pieces)
        done = 0
        for at, key in enumerate(keys):
            for rest, spoken in self._entries.get(key.lstrip(), ()) if at >= done else ():
                if keys[at + 1 : at + 1 + len(rest)] == rest:
                    done = at + 1 + len(rest)
                    start, end = pieces[at].start(), pieces[done - 1].end()
                    yield Override(start, end, LEXICON, AsWritten(spoken))
                    break

    def matched(self, text: str) -> Iterator[Override]:
        """Yield the URLs to shorten, and then the matches of each `say_as` pattern in turn."""
        if self._urls != "full":
            yield from map(self._shortened, re.finditer(_URL, text, re.VERBOSE | re.IGNORECASE))
        for pattern, (kind, format) in self._say_as:
            for match in pattern.finditer(text):
                content = match[0].strip()
                start = match.end() - len(match[0].lstrip())
                if OPAQUE not in content and (value := self._reader.value(content, kind, format)):
                    yield Override(start, start + len(content), SAY_AS, value)

    def covered(self, text: str) -> set[int]:
        """Return the indices of the characters that any of the rules matches."""
        if not self:
            return set()
        spans = self.kept(text)
        spans += [(found.start, found.end) for found in (*self.listed(text), *self.matched(text))]
        return {index for start, end in spans for index in range(start, end)}

    def _shortened(self, url: re.Match[str]) -> Override:
        if self._urls == "drop":
            return Override(*url.span(), URL, None)
        bracket = bool(url["bracket"])
        host = self._reader.scanned(f"http://{url['host']}", ["ELECTRONIC"])
        value = host or tuple(map(_in_host, re.findall(r"[0-9]+|[^\W\d_]+|\.", url["host"])))
        return Override(url.start() + bracket, url.end() - bracket, URL, value)

    def _index(self, lexicon: Mapping[str, str]) -> dict[str, list[tuple[list[str], str]]]:
        """Index the entries by their first word, as (other words, reading), longest first."""
        entries = defaultdict(list)
        readings: dict[str, str] = {}
        for written, spoken in sorted(lexicon.items(), key=lambda entry: -len(entry[0])):
            if not _WORD_OR_MARK.match(written) or "\n" in written:
                raise SayableError(
                    f"The lexicon has an entry for {written!r}. "
                    "An entry is on one line, and is neither empty nor starts with a space."
                )
            keys = self._keys(list(_WORD_OR_MARK.finditer(plain(written))))
            if readings.setdefault("".join(keys), spoken) != spoken:
                raise SayableError(
                    f"The lexicon has two readings for {written!r}, whose entries differ only in "
                    f"{'case or ' * self._ignore_case}typography. Keep one."
                )
            entries[keys[0].lstrip()].append((keys[1:], spoken))
        return dict(entries)

    def _keys(self, pieces: list[re.Match[str]]) -> list[str]:
        """Return each word or mark in normalized form, with a leading space if it follows one."""
        keys = []
        for piece in pieces:
            key = unicodedata.normalize("NFC", piece[0]).translate(_QUOTES)
            gap = " " if piece.string[piece.start() - 1 : piece.start()].isspace() else ""
            keys.append(gap + (key.casefold() if self._ignore_case else key))
        return keys


def _in_host(part: str) -> Value:
    """Read one part of a host name that no grammar matches, such as a name with accents."""
    return "dot" if part == "." else Digits(part) if "0" <= part[0] <= "9" else AsWritten(part)


def _check_mapping(option: str, given: object, advice: str) -> None:
    if not isinstance(given, Mapping):
        found = f"its type is {type(given).__name__}"
    elif wrong := [item for item in given.items() if not all(isinstance(s, str) for s in item)]:
        found = f"it maps {wrong[0][0]!r} to {wrong[0][1]!r}"
    else:
        return
    raise SayableError(f"{option} must map strings to strings, but {found}. {advice}")


def _compile(pattern: str, purpose: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except (re.error, OverflowError) as error:
        raise SayableError(
            f"The pattern {purpose}, {pattern}, is no regular expression: {error}."
        ) from None


def _kind(name: str) -> tuple[str, str]:
    """Split a name such as "date:dmy" into a kind and a format."""
    kind, _, format = name.removeprefix("vxml:").partition(":")
    if canonical(kind) not in KINDS:
        raise SayableError(f'There is no say-as kind "{kind}". Choose from: {", ".join(KINDS)}.')
    return kind, format


def _never_finished(source: str) -> str:
    """Translate an `re` pattern for `regex`, and append a suffix that can never match.

    A partial search then succeeds only where a match reaches the end of the text.
    """
    body = _GLOBAL_FLAGS.sub("", source, count=1)
    flags = source[: len(source) - len(body)]
    body = _LITERAL_IN_RE.sub(lambda found: found[1] or f"\\{found[0]}", body)
    comment_end = "\n" * ("x" in flags)
    return f"{flags}(?:{body}{comment_end})\\Z\\x00"
