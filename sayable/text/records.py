"""Normalizes fields of JSON Lines records, such as the transcripts in a NeMo manifest."""

import json
import re
from collections.abc import Callable, Collection, Iterator

from sayable.errors import SayableError

# Integers' values are not needed, and `int` refuses very long ones.
_decode = json.JSONDecoder(parse_int=len).raw_decode
_NEXT_ITEM = re.compile(r"[ \t\r\n]*[{:,][ \t\r\n]*")
_SURROGATE = re.compile("[\ud800-\udfff]")


def normalize_record(line: str, fields: Collection[str], say: Callable[[str], str]) -> str:
    """Return a record with some fields normalized, and every other character as it was.

    Args:
        line: One JSON object.
        fields: The keys whose values are normalized.
        say: Normalizes a text.

    Raises:
        SayableError: If the line is no JSON object, or a field is missing or holds no text.

    >>> normalize_record('{"text":"a", "duration": 1.50}', ["text"], str.upper)
    '{"text":"A", "duration": 1.50}'
    """
    try:
        record = json.loads(line, parse_int=len)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise SayableError("it is not a JSON object")
    for field in fields:
        if field not in record:
            raise SayableError(f'it has no field "{field}" (found: {", ".join(record)[:200]})')
        if not isinstance(record[field], str):
            raise SayableError(f'its field "{field}" is not a string')
    parts: list[str] = []
    done = 0
    for key, value, start, end in _members(line):
        if key in fields and isinstance(value, str) and (spoken := say(value)) != value:
            escapes = line.isascii() or bool(_SURROGATE.search(spoken))
            parts += line[done:start], json.dumps(spoken, ensure_ascii=escapes)
            done = end
    return "".join(parts) + line[done:]


def _members(line: str) -> Iterator[tuple[str, object, int, int]]:
    """Yield each key of a valid JSON object, with its value and where that starts and ends."""
    end = 0
    while before_key := _NEXT_ITEM.match(line, end):
        key, end = _decode(line, before_key.end())
        start = before_value.end() if (before_value := _NEXT_ITEM.match(line, end)) else end
        value, end = _decode(line, start)
        yield key, value, start, end
