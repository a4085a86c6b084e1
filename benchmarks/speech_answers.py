"""Measures whole answers of language models, for speech.py: markup left, and a stream's delay."""

import gzip
import json
import re
import statistics
import time
from pathlib import Path

from sayable import Normalizer

MARKUP = re.compile(
    r"[*`\\|{}^]|(?<!\w)[#_]|~~|\]\(|\$|</?\w+>|^\s*[-+>•] |---|[\U0001f000-\U0001faff]",
    re.MULTILINE,
)
# Roughly a language model's tokens: a word with the space before it, digits in threes, marks.
TOKEN = re.compile(r" ?[^\W\d_]{1,8}| ?\d{1,3}| ?[^\w\s]{1,3}|\s+|.")


def tokens_to_first_output(say: Normalizer, answer: str) -> int:
    stream, tokens = say.stream(), TOKEN.findall(answer)
    return next((n for n, token in enumerate(tokens, 1) if stream.feed(token).strip()), len(tokens))


def read_answers(path: Path) -> list[str]:
    return [json.loads(line)["text"] for line in gzip.decompress(path.read_bytes()).splitlines()]


def measure(path: Path, model: str | None) -> dict[str, str]:
    answers = read_answers(path)
    say = Normalizer(model, format="markdown")
    began = time.perf_counter()
    spoken = list(map(say, answers))
    seconds = time.perf_counter() - began
    left = sum(bool(MARKUP.search(text)) for text in spoken)
    figures = {
        "With any markup left": f"{left} of {len(answers)}",
        "Characters a second": f"{sum(map(len, answers)) / seconds:,.0f}",
    }
    for name, normalizer in (("Markdown", say), ("text", Normalizer(model))):
        delays = [tokens_to_first_output(normalizer, answer) for answer in answers]
        deciles = statistics.quantiles(delays, n=10)
        figures[f"Tokens to the first output, as {name}"] = (
            f"median {deciles[4]:.0f}, 90% {deciles[8]:.0f}"
        )
    return figures
