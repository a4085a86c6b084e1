"""Patterns for Chinese and English text, and the normalization that makes text comparable."""

import unicodedata
from functools import cache

import opencc
import regex

# Foreign names are written with dots or hyphens between their parts, which belong to the word.
CHINESE_RUN = regex.compile(r"\p{Han}+(?:[·-]\p{Han}+)*")
ENGLISH_WORD = regex.compile(
    r"[\p{Latin}0-9]+(?:['.&][\p{Latin}0-9]+)*(?:[+#]+(?![\p{Latin}0-9]))?"
)
ENGLISH_RUN = regex.compile(
    rf"{ENGLISH_WORD.pattern}(?:(?:[.,:!']? | & |[-/]){ENGLISH_WORD.pattern})*"
)
HAN = regex.compile(r"\p{Han}")
LATIN = regex.compile(r"\p{Latin}")

_LOOKALIKES = {"·": "•‧・･∙⋅", "'": "’", "-": "‐‑–", "(": "[【〔［", ")": "]】〕］"}
# Fonts share glyphs, so text from a PDF often has a radical in place of its character, or a
# ligature in place of letters. NFKC maps the Kangxi radicals, but not the block from U+2E80.
# These are that block's Equivalent_Unified_Ideograph values, in order.
_RADICALS = (
    "⺀厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑彐忄心扌攵⺚旡日月歺母民氵氺灬爫爫丬"
    "牛犭王𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶"
    "辶邑钅長镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟"
)
_GLYPH = regex.compile(r"[\u2e80-\u2ef3\u2f00-\u2fdf\ufb00-\ufb06]")
_DISAMBIGUATION = regex.compile(r" ?\(.*\)$")
_LINE_BREAK = regex.compile(r"(?<=[\p{Han}，。、；：]\p{Cn}*)[\r\n]+(?=\p{Cn}*\p{Han})")


@cache
def _converter(conversion: str) -> opencc.OpenCC:
    return opencc.OpenCC(conversion)


def convert(text: str, conversion: str) -> str:
    """Apply one of OpenCC's conversions, such as "t2s" from Traditional to Simplified."""
    return str(_converter(conversion).convert(text))


class _Folding(dict[int, str]):
    """A table for `str.translate` that computes each character's entry on first use."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        parts = unicodedata.normalize("NFKD", character).lower()
        plain = "".join(part for part in parts if not unicodedata.combining(part))
        if HAN.match(plain):
            plain = convert(plain, "t2s")
        self[code] = plain if len(plain) == 1 else character
        return self[code]


_FOLDING = _Folding({ord(odd): usual for usual, odds in _LOOKALIKES.items() for odd in odds})


def fold(text: str) -> str:
    """Normalize case, accents, width and Traditional characters, keeping every offset.

    >>> fold("哥德爾（Gödel）")
    '哥德尔(godel)'
    """
    return text.translate(_FOLDING)


def bare_title(title: str) -> str:
    """Fold an article's title, and remove a bracketed disambiguation."""
    return _DISAMBIGUATION.sub("", fold(title))


def usual_dots(text: str) -> str:
    """Replace lookalikes of the dot between the parts of a name with "·"."""
    return text.translate(dict.fromkeys(map(ord, _LOOKALIKES["·"]), "·"))


def tidy(text: str) -> str:
    r"""Put text on one line. Chinese has no spaces, so a wrapped word is joined again.

    >>> tidy(" 神经\n网络 (neural\n  network)")
    '神经网络 (neural network)'
    """
    if "\n" in text:
        text = _LINE_BREAK.sub("", text)
    return " ".join(unicodedata.normalize("NFC", _GLYPH.sub(_character, text)).split())


def _character(glyph: regex.Match[str]) -> str:
    offset = ord(glyph[0]) - 0x2E80
    return _RADICALS[offset] if offset < len(_RADICALS) else unicodedata.normalize("NFKC", glyph[0])
