"""Compares the HTML converter with Lexbor, a conforming HTML5 parser, on generated documents."""

import random
import re
from itertools import count, product

import pytest
from selectolax.lexbor import LexborHTMLParser

from sayable import Normalizer

SAY = Normalizer(format="html")
WORDS = ["zu" + "".join(letters) + "ka" for letters in product("bdgklmnprt", "aeiou", "lmnrst")]
SILENT = {"script", "style", "template", "nav", "pre", "svg"}

# The children that the standard allows, for the elements whose end tags it lets authors omit.
PHRASING = ["b", "span", "br", "embed", "img", "select", "script", "", "", ""]
FLOW = [*PHRASING, "p", "p", "div", "ul", "dl", "table", "figure", "center", "h2", "nav"]
CHILDREN = {"ul": ["li"], "dl": ["dt", "dd"], "select": ["option", "optgroup"]}
CHILDREN |= {"optgroup": ["option"], "option": [""], "script": [""], "tr": ["td", "th"]}
CHILDREN |= {"table": ["tbody", "tr", "colgroup"], "tbody": ["tr"], "colgroup": ["col"]}
CHILDREN |= dict.fromkeys(["p", "b", "span", "h2"], PHRASING)
OPTIONAL_END = {"p", "li", "dt", "dd", "option", "optgroup", "tr", "td", "th", "tbody", "colgroup"}
VOID = {"br", "embed", "img", "col"}
SOUP = [*{*FLOW, *OPTIONAL_END, *VOID} - {"", "select", "b"}, "button", "h3", "caption", "section"]


def well_formed(rng, words, name, depth):
    if not name:
        return f" {WORDS[next(words) % len(WORDS)]} "
    start = f"<{name}{' hidden' * (rng.random() < 0.15)}>"
    if name in VOID:
        return start
    allowed = CHILDREN.get(name, FLOW if depth < 4 else [""])
    if depth >= 4 and "" in allowed:
        allowed = [""]
    inside = [
        well_formed(rng, words, rng.choice(allowed), depth + 1) for _ in range(rng.randint(1, 3))
    ]
    end = "" if name in OPTIONAL_END and rng.random() < 0.7 else f"</{name}>"
    return start + "".join(inside) + end


def soup(rng):
    forms = ["<{}>", "<{}>", "<{} hidden>", "</{}>", "</{}>"]
    names = sorted({*SOUP} - {"script"})
    return "".join(f"{rng.choice(forms).format(rng.choice(names))} {word} " for word in WORDS[:25])


def visible(node):
    if node.tag == "-text":
        return node.text_content.split()
    if node.tag in SILENT or "hidden" in node.attributes:
        return []
    return [word for child in node.iter(include_text=True) for word in visible(child)]


def both(page):
    page = f"<!DOCTYPE html><body>{page}"
    return re.findall("[a-z]+", SAY(page)), visible(LexborHTMLParser(page).body)


@pytest.mark.parametrize("seed", range(5))
def test_exactly_the_visible_words_are_spoken_when_end_tags_are_omitted(seed):
    rng = random.Random(seed)
    for _ in range(60):
        page = "".join(well_formed(rng, words, "div", 0) for words in [count()] * 2)
        spoken, seen = both(page)
        assert spoken == seen, page


@pytest.mark.parametrize("seed", range(5))
def test_no_visible_word_is_lost_in_tag_soup(seed):
    rng = random.Random(seed)
    for _ in range(100):
        spoken, seen = both(page := soup(rng))
        assert {*seen} <= {*spoken}, page
