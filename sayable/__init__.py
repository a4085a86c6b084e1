"""English text normalization for speech."""

from typing import TYPE_CHECKING

from sayable.errors import SayableError
from sayable.exports import lazily

if TYPE_CHECKING:
    from sayable.text.normalizer import Normalizer, normalize
    from sayable.text.spans import Alternative, Span
    from sayable.text.stream import Stream

__version__ = "0.3.0"

__all__ = ["Alternative", "Normalizer", "SayableError", "Span", "Stream", "normalize"]

__getattr__ = lazily(__name__, __all__, ["text.normalizer", "text.spans", "text.stream"])


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
