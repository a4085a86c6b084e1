"""Translate English and Chinese terms that no dictionary has, from text that mentions them."""

from sayable.errors import SayableError

try:
    from sayable.oov.client import WebSettings
    from sayable.oov.documents import read_passages
    from sayable.oov.index import Index
    from sayable.oov.search import Passage
    from sayable.oov.translator import Evidence, Result, Translation, Translator
    from sayable.oov.web import MediaWiki, SearXNG
except ModuleNotFoundError as error:
    raise SayableError(
        f"Term translation needs the oov extra, and {error.name} is missing. "
        'In sayable\'s folder, run: pip install ".[oov]"'
    ) from error

__all__ = [
    "Evidence",
    "Index",
    "MediaWiki",
    "Passage",
    "Result",
    "SearXNG",
    "Translation",
    "Translator",
    "WebSettings",
    "read_passages",
]
