"""Runs tests/text/cases/<format>.tsv: an input and its speech. ⏎ is a line feed and ␍ a return."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayable import Normalizer

SAY = {name: Normalizer(format=name) for name in ("markdown", "html", "ssml")}
WITH_TAGS = {name: Normalizer(format=name, markup=True) for name in ("text", *SAY)}
IMAGE = "data:image/png;base64," + "iVBOR/w0K+Ggo5" * 2000


def cases(name):
    lines = (Path(__file__).parents[1] / f"cases/{name}.tsv").read_text(encoding="utf-8")
    return [line.replace("⏎", "\n").replace("␍", "\r").split("\t") for line in lines.splitlines()]


@pytest.mark.parametrize(
    ("name", "typed", "spoken"), [(name, *case) for name in SAY for case in cases(name)]
)
def test_reading(in_pieces, name, typed, spoken):
    say = SAY[name]
    assert say(typed).rstrip() == spoken
    assert in_pieces(say, typed, range(len(typed))) == (say(typed), say.spans(typed))


@pytest.mark.parametrize(("name", "typed", "spoken"), cases("markup"))
def test_engine_tags_pass_through_and_are_never_released_in_parts(name, typed, spoken):
    say = WITH_TAGS[name]
    assert say(typed).rstrip() == spoken
    stream = say.stream()
    released = [*map(stream.feed, typed), stream.close()]
    assert "".join(released) == say(typed)
    assert all(part.count("<") == part.count(">") for part in released)


@pytest.mark.parametrize(
    ("name", "typed", "spoken"),
    [
        ("markdown", '*Hi* <break t="1"/> {no. 1} <x>2', 'Hi <break t="1"/> {no. 1} two'),
        ("html", '<b>Hi</b> <break t="1"/> <x>2', 'Hi <break t="1"/> two'),
    ],
)
def test_keep_protects_markup_too(name, typed, spoken):
    assert Normalizer(format=name, keep=["<break[^>]*>", r"\{.*?\}"])(typed) == spoken


def test_spans_point_into_the_input_and_markup_has_its_own():
    spans = SAY["markdown"].spans("# Pay **$8** million [now](a.org)")
    assert [(span.written, span.spoken, span.kind) for span in spans] == [
        ("# ", "", "MARKUP"),
        ("**", "", "MARKUP"),
        ("$8** million", "eight million dollars", "MONEY"),
        ("[", "", "MARKUP"),
        ("](a.org)", ".", "MARKUP"),
    ]


@pytest.mark.parametrize(
    ("name", "image"),
    [
        ("markdown", f"![a cat]({IMAGE})"),
        ("markdown", f'<img alt="a cat" src="{IMAGE}">'),
        ("html", f'<img alt="a cat" src="{IMAGE}">'),
    ],
    ids=["markdown", "tag in markdown", "html"],
)
def test_an_embedded_image_is_not_spoken(in_pieces, name, image):
    typed = f"See {image} here."
    assert in_pieces(SAY[name], typed, range(0, len(typed), 4))[0] == "See a cat here."


@pytest.mark.parametrize(
    "typed",
    [
        "&#" + "9" * 5000 + ";",
        "<a b='&#" + "9" * 5000 + ";'>",
        f"<ol start='{'9' * 5000}'><li>",
        "<![x <![CDATA[ <!",
        *(
            f"<say-as interpret-as='{kind}' format='{form}'>{'9' * size}</say-as>"
            for kind, form in [("date", "d"), ("duration", "s"), ("ordinal", ""), ("cardinal", "")]
            for size in (60, 5000)
        ),
    ],
    ids=lambda typed: f"{typed[:45]} {len(typed)}",
)
def test_an_absurd_number_or_declaration_is_no_error(typed):
    for say in (*SAY.values(), *WITH_TAGS.values()):
        assert say(f"It is 7. {typed}").startswith("It is seven.")


@pytest.mark.parametrize("name", SAY)
@pytest.mark.parametrize(
    "piece",
    ["<", "<a ", "<!--\n", "[", "*a", "$a", "\\(", "> ", "`", "&", "\\frac{", "|", "<s>", "x <y "],
)
def test_a_long_run_finishes(name, piece):
    """Recursion, or a pattern that backtracked without bound, would fail here."""
    assert SAY[name](f"It is 7. {piece * 2000}").startswith("It is seven.")


WORDS = ["$5", " million", "3 p.m.", " It", "&amp;", "&lt;", "AT&amp;T", "10", " ", "\n", "&#163;"]
ELEMENTS = ["emphasis", "s", "voice name='a. 1'", "say-as interpret-as='digits'", "prosody\na='>'"]
ssml = st.recursive(
    st.sampled_from([*WORDS, "<break/>", "<![CDATA[<&]]>", "<!-- 1. -->", "SQL"]),
    lambda inner: st.builds(
        lambda tag, parts: f"<{tag}>{''.join(parts)}</{tag.split()[0]}>",
        st.sampled_from(ELEMENTS),
        st.lists(inner, max_size=5),
    ),
)
SSML = Normalizer(format="ssml", markup=True, letters="typed", lexicon={"SQL": "S&Q <L"})


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(st.lists(ssml, max_size=5))
def test_valid_ssml_stays_valid_with_the_same_elements(parts):
    typed = f"<speak>{''.join(parts)}</speak>"
    before, after = (ElementTree.fromstring(text).iter() for text in (typed, SSML(typed)))
    assert [(e.tag, e.attrib) for e in after] == [(e.tag, e.attrib) for e in before]
