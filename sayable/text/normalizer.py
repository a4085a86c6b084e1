"""The public interface for running text: written text in, spoken words out."""

from collections.abc import (
    AsyncIterable,
    AsyncIterator,
    Callable,
    Collection,
    Iterable,
    Mapping,
    Sequence,
)
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cache, partial
from pathlib import Path
from typing import Literal, Self, get_args

from sayable.errors import SayableError
from sayable.models.grammars import ALL
from sayable.models.grammars.common.scanner import Scanner
from sayable.models.spans.ranker import SpanRanker
from sayable.models.verbalizers.kaggle import KaggleVerbalizer
from sayable.models.verbalizers.natural import LetterStyle, Locale, NaturalVerbalizer
from sayable.runtime import storage
from sayable.text.markup.pieces import Converter
from sayable.text.overrides import Overrides, Urls
from sayable.text.reader import Reader
from sayable.text.rendering import Renderer, splice
from sayable.text.say_as import SayAs
from sayable.text.sentences import Segment, SentenceSplitter
from sayable.text.spans import Span
from sayable.text.stream import Stream

SHIPPED_MODEL = Path(__file__).with_name("model")

Style = Literal["natural", "kaggle"]
Format = Literal["text", "markdown", "html", "ssml"]

_CHOICES = {
    "style": Style,
    "format": Format,
    "letters": LetterStyle,
    "locale": Locale,
    "urls": Urls,
}


@dataclass(frozen=True, eq=False)
class Normalizer:
    """Normalizes running text. It is immutable, and threads and forks may share one.

    Args:
        model: A folder from `sayable train-speech` or `sayable train`. By default, the shipped one.
        style: "natural" as people speak, or "kaggle" as the competition's labels.
        format: What the input is: "text", "markdown", "html" or "ssml".
        locale: "en-US" or "en-GB".
        letters: How spelled letters are written: "dotted" (A.P.I), "spaced" (A P I) or "typed".
        lexicon: Your own readings of whole words or phrases. The longest entry wins.
        ignore_case: Whether the lexicon's entries match in any case.
        keep: Regular expressions whose matches are left alone. A match cannot span lines.
        say_as: Regular expressions, each with the kind to read its matches as, such as "digits"
            or "date:dmy". The kinds are those of SSML's `say-as`.
        urls: How much of a URL is said: "full" (all but "https://"), "host" or "drop".
        markup: Whether to keep a speech engine's tags, such as `<break/>`, in the output. In
            plain text, all tags, code and link targets are kept.
        skip: Classes, such as "MONEY", whose spans are left alone.
        day_first: Whether 3/4 is the third of April. By default it is in "en-GB".

    >>> Normalizer(lexicon={"SQL": "sequel"}, day_first=True)("The SQL exam is on 3/4/2031.")
    'The sequel exam is on the third of April twenty thirty one.'
    """

    model: Path | str | None = None
    _: KW_ONLY
    style: Style = "natural"
    format: Format = "text"
    locale: Locale = "en-US"
    letters: LetterStyle = "dotted"
    lexicon: Mapping[str, str] = field(default_factory=dict)
    ignore_case: bool = False
    keep: Sequence[str] = ()
    say_as: Mapping[str, str] = field(default_factory=dict)
    urls: Urls = "full"
    markup: bool = False
    skip: Collection[str] = ()
    day_first: bool | None = None
    _reader: Reader = field(init=False, repr=False)
    _renderer: Renderer = field(init=False, repr=False)

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in (known := get_args(choices)):
                raise SayableError(
                    f'There is no {name} "{getattr(self, name)}". '
                    f"Choose {', '.join(known[:-1])} or {known[-1]}."
                )
        object.__setattr__(self, "_renderer", self._make_renderer())
        object.__setattr__(self, "_reader", self._make_reader())

    def __call__(self, text: str) -> str:
        """Return the spoken form of a text.

        Args:
            text: Text of any length, in the normalizer's format.
        """
        if self.format != "text" or self.markup:
            return self.stream().close(text)
        return self.say_sentences(self.splitter().split(text, last=True))

    def batch(self, texts: Iterable[str]) -> list[str]:
        """Return the spoken form of each text.

        Args:
            texts: Independent texts.
        """
        return list(map(self, _several(texts)))

    def spans(self, text: str) -> list[Span]:
        """Return the changes. Replacing each span by its `spoken` gives the spoken text.

        Args:
            text: Text in the normalizer's format.
        """
        return self._read(text).spans()

    def batch_spans(self, texts: Iterable[str]) -> list[list[Span]]:
        """Return the `spans` of each text.

        Args:
            texts: Independent texts.
        """
        return list(map(self.spans, _several(texts)))

    def explain(self, text: str) -> list[Span]:
        """Return the `spans`, each with the reason why its reading was chosen.

        Args:
            text: Text in the normalizer's format.
        """
        return self._read(text).spans(explain=True)

    def stream(self) -> Stream:
        """Return a stream, which reads one text that arrives in pieces."""
        parts = self.splitter(), self._reader, self._renderer, self._converter()
        return Stream(*parts, is_xml=self.markup and self.format == "ssml")

    async def astream(self, pieces: AsyncIterable[str]) -> AsyncIterator[str]:
        """Yield the spoken form of a text's sentences, each as soon as it is complete.

        Args:
            pieces: The text in any pieces, such as a language model's tokens.
        """
        stream = self.stream()
        async for piece in pieces:
            if spoken := stream.feed(piece):
                yield spoken
        if spoken := stream.close():
            yield spoken

    def splitter(self) -> SentenceSplitter:
        """Return a splitter for one plain text, whose sentences `say_sentences` can read."""
        overrides = self._reader.overrides
        return SentenceSplitter(overrides.is_open if overrides else None)

    def say_sentences(self, sentences: Iterable[Segment]) -> str:
        """Return the spoken form of some consecutive sentences of a plain text.

        Args:
            sentences: From `splitter`. They are independent, so they can be read in parallel.
        """
        read, edits = self._reader.read, self._renderer.edits
        return "".join([splice(sentence.text, edits(read(sentence))) for sentence in sentences])

    def __reduce__(self) -> tuple[Callable[[], Self], tuple[()]]:
        """Pickle only the options. The process that unpickles them loads the model again."""
        options = {
            option.name: getattr(self, option.name) for option in fields(self) if option.init
        }
        return partial(type(self), **options), ()

    def _read(self, text: str) -> Stream:
        stream = self.stream()
        stream.close(text)
        return stream

    def _converter(self) -> Converter | None:
        # Imported here, so that plain text does not pay for the parsers.
        if self.markup and self.format in ("text", "ssml"):
            from sayable.text.markup.tagged import TaggedConverter

            return TaggedConverter(is_ssml=self.format == "ssml")
        if self.format == "text":
            return None
        from sayable.text.markup.elements import Options
        from sayable.text.markup.html import HtmlConverter

        say_as = SayAs(self._reader.scanner, self._renderer.verbalizer)
        options = Options(say_as, self.markup, self._reader.overrides)
        if self.format == "markdown":
            from sayable.text.markup.markdown import MarkdownConverter

            return MarkdownConverter(options)
        return HtmlConverter(options, is_ssml=self.format == "ssml")

    def _make_renderer(self) -> Renderer:
        skip = frozenset(name.upper() for name in _several(self.skip))
        if unknown := sorted(skip - {*ALL}):
            raise SayableError(
                f"There is no class {', '.join(unknown)} to skip. Choose from: {', '.join(ALL)}."
            )
        day_first = self.locale == "en-GB" if self.day_first is None else self.day_first
        if self.style == "kaggle":
            return Renderer(KaggleVerbalizer(day_first=day_first), skip)
        natural = NaturalVerbalizer(locale=self.locale, letters=self.letters, day_first=day_first)
        return Renderer(natural, skip)

    def _make_reader(self) -> Reader:
        rescorer = None
        if self.model is not None and storage.model_type(Path(self.model)) == "speech":
            ranker = SpanRanker.load(self.model)
        else:
            # The copy has its own caches, so they are freed together with this normalizer.
            ranker = replace(_shipped())
            if self.model is not None:
                from sayable.text.rescoring import Rescorer

                rescorer = Rescorer.load(Path(self.model))
        scanner = Scanner(self.locale, labels=self.style == "kaggle", known=ranker.coverage)
        overrides = Overrides(
            SayAs(scanner, self._renderer.verbalizer),
            lexicon=self.lexicon,
            keep=_several(self.keep),
            say_as=self.say_as,
            urls=self.urls,
            ignore_case=self.ignore_case,
        )
        return Reader(scanner, ranker, overrides, rescorer)


def normalize(text: str, *, style: Style = "natural") -> str:
    """Return the spoken form of a text. `Normalizer` has more options.

    Args:
        text: Plain text of any length.
        style: "natural" as people speak, or "kaggle" as the competition's labels.

    >>> normalize("Henry VIII paid $3.16 on 5 May.")
    'Henry the eighth paid three dollars and sixteen cents on the fifth of May.'
    """
    return _default(style)(text)


@cache
def _default(style: Style) -> Normalizer:
    return Normalizer(style=style)


@cache
def _shipped() -> SpanRanker:
    return SpanRanker.load(SHIPPED_MODEL)


def _several(texts: Iterable[str]) -> Iterable[str]:
    """Treat a single string as one item, not as a sequence of characters."""
    return [texts] if isinstance(texts, str) else texts
