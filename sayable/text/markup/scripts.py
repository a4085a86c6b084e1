"""Rewrites superscripts and subscripts as plain text: powers, cents, fractions and footnotes."""

import re

_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
_PRICE = re.compile(r"[$£€¥₹] ?[0-9][0-9,]*(?P<decimals>\.[0-9]*)?\Z")
_YEAR = re.compile(r"(?<![0-9,.])(?:1[5-9]|20)[0-9]{2}\Z")
# What a power can follow. After anything else, a raised number marks a footnote.
_BASE = re.compile(
    r"""(?: [0-9][ ]? | [0-9][ ]?in
          | (?<![^\W\d]) (?! (?i: is|it|in|so|to|us|on|of|be|me|we|up|no|go|do|at|as|or|uk|ai )\Z )
            (?<!['’]) [^\W\d]{1,2}                                       # x, km
          | \b (?: a?(?:sin|cos|tan)h? | sec | csc | cot | log | [mk]?mol | min | day )
          | (?: [0-9][ ] | / ) [a-z]*(?: meter | metre | feet | foot | inche? | mile | second ) s?
          | [(\[] (?: [^\W\d]{1,2}\b | [0-9.]{1,3}(?![0-9]) | [^\w(\[] )+ [)\]]   # (x + 1)
          | [-+−=][ ]?\w{1,3}[)\]]
        ) \Z""",
    re.VERBOSE,
)
_EXPONENT = re.compile(r"(?:[-+−–/×·*(). 0-9]|[^\W\d]{1,3}(?![^\W\d]))+")
_CHARGE = re.compile(r"[0-9]?[-+−–]")
_NOTE = re.compile(r"\[.*\]|\(?(?:[0-9]{1,3}|[a-z]|[ivx]+)(?: ?[-–,] ?\w{1,3})*\)?|[*†‡§¶]+")


def superscript(content: str, before: str, after: str) -> str | None:
    """Return the text for a `sup` element, or None if it marks a footnote.

    Args:
        content: The element's text.
        before: The words before it.
        after: The text that directly follows it.

    >>> superscript("6", "10", ""), superscript("99", "$19", ""), superscript("4", "a claim.", "")
    ('⁶', '.99', None)
    """
    is_number, follows_digit = content.isdecimal(), before[-1:].isdigit()
    if is_number and (after[:1] == "⁄" or (after == "/" and not before[-1:].isalpha())):
        return f" {content}"  # A numerator.
    if follows_digit and re.fullmatch(r"st|nd|rd|th|[.,][0-9]{2}", content):
        return content
    if follows_digit and content in ("o", "º"):
        return "°"
    price = _PRICE.search(before)
    is_cents = is_number and len(content) == 2
    if is_cents and price and price["decimals"] in (None, "."):
        return content if price["decimals"] else f".{content}"
    if is_cents and follows_digit and after.lstrip()[:1] == "€":
        return f".{content}"
    has_base = _BASE.search(before) and not _YEAR.search(before)
    if has_base and not (price and not before.endswith("10")) and _EXPONENT.fullmatch(content):
        if _CHARGE.fullmatch(content):
            return f" {content[:-1]} {'plus' if content[-1] == '+' else 'minus'} "
        if re.fullmatch("[-−]?[0-9]+", content) and not before.endswith(" "):
            return content.translate(_RAISED)
        if re.search(r"\w ?[-+−–]", content) and not content.startswith("("):
            return f" to the power of the quantity {content}{', ' if after.strip('. ') else ''}"
        if content not in ("TM", "SM"):
            return f" to the power of {content} "
    is_isotope = is_number and after[:1].isupper() and not before[-1:].strip()
    return None if _NOTE.fullmatch(content) and not is_isotope else _apart(content)


def subscript(content: str, before: str) -> str:
    """Return the text for a `sub` element.

    Args:
        content: The element's text.
        before: The words before it.

    >>> subscript("2", "H"), subscript("2", "log"), subscript("i", "x")
    ('2', ' base 2 of ', ' sub i ')
    """
    if len(content) <= 3 and before.endswith("log"):
        return f" base {content} of "
    if content.isdecimal():
        return f" base {content} " if before[-1:].isdigit() else content
    is_index = len(content) <= 3 and before[-1:].isalnum()
    return f" sub {content} " if is_index else _apart(content)


def _apart(content: str) -> str:
    return f" {content} " if content[:1].isalnum() else content
