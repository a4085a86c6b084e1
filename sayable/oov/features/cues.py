"""Features from the phrases that introduce a term, and from its spelling."""

from statistics import fmean

import regex

from sayable.oov.chinese.script import CHINESE_RUN, LATIN
from sayable.oov.chinese.words import is_function_word, zipf
from sayable.oov.extraction.concordance import between
from sayable.oov.extraction.links import Link
from sayable.oov.extraction.paper import Features
from sayable.oov.features.pair import Pair, sides
from sayable.oov.terms import Term

_SAMPLE = 30
_REACH = 12
_CALLED = regex.compile(r"""(?:[称叫译名作为即是做]|所谓的?)[ :"“「『《]{0,2}$""")
_ALSO_CALLED = regex.compile(r"""(?:[又亦也或简俗旧][称叫译名作][为作做]?|或)[ :"“「『《]{0,2}$""")
_DEFINED = regex.compile(
    r"""[ "”」』》]{0,2}(?:\([^()]{0,80}\))?[ ,]{0,2}(?:是|指|[又亦也或简]称)"""
)
_LANGUAGE = regex.compile(r"(\p{Han})(?:[语文]名?称?|拼音|转写|学名)[ :为\"“]{0,3}$")


def introductions(pair: Pair) -> Features:
    """Whether the Chinese is named or defined, and whether the English is labelled as English."""
    called = also = defined = leading = 0
    for mention in pair.candidate.mentions[:_SAMPLE]:
        text, ((start, end), _) = mention.context.folded, sides(mention, pair.to_chinese)
        before = text[max(start - _REACH, 0) : start]
        called += bool(_CALLED.search(before))
        also += bool(_ALSO_CALLED.search(before))
        defined += bool(_DEFINED.match(text, end))
        leading += start <= 1  # It may follow a title mark.
    text, (first, _) = pair.context.folded, pair.english_span
    features: Features = {"called": called, "also_called": also, "defined": defined}
    if language := _LANGUAGE.search(text[max(first - _REACH, 0) : first]):
        features["labelled_english"] = language[1] == "英"
    gap = between(text, pair.chinese_span, pair.english_span)
    return features | {
        "leads_passage": leading,
        "english_in_gap": len(LATIN.findall(gap)),
        "runs_in_gap": len(CHINESE_RUN.findall(gap)),
        "open_brackets": gap.count("(") - gap.count(")"),
    }


def clean_mentions(pair: Pair) -> Features:
    """The strongest link among the mentions where neither string is part of a longer one."""
    whole_english, both, leads = [Link.APART + 1], [Link.APART + 1], set()
    for mention in pair.candidate.mentions[:_SAMPLE]:
        context, ((start, end), english) = mention.context, sides(mention, pair.to_chinese)
        if not context.is_whole(english):
            continue
        whole_english.append(mention.link)
        if context.is_boundary(start) and context.is_boundary(end):
            both.append(mention.link)
        if mention.link <= Link.SEPARATOR:
            leads.add(context.folded[start - 1 : start])
    words = list(dict.fromkeys(pair.context.words[slice(*pair.chinese_span)]))
    return {
        "link_of_whole_english": min(whole_english),
        "link_of_whole_words": min(both),
        "distinct_leads": len(leads),
        "clean_closeness": sum(1 / (1 + link) for link in both[1:]),
        "function_words": sum(map(is_function_word, words)),
        "verbs": sum(word.tag.startswith("v") for word in words),
        "closed_up_frequency": zipf(regex.sub("[ -]", "", pair.english), "en"),
    }


def spelling(pair: Pair, term: Term) -> Features:
    """Whether the English is spelled as in the query, and how often it is lowercase."""
    mentions = pair.candidate.mentions[:_SAMPLE]
    written = [
        each.context.snippet.text[slice(*sides(each, pair.to_chinese)[1])] for each in mentions
    ]
    features: Features = {"lower_case": fmean(map(str.islower, written))}
    if term.is_english:
        features["longer_than_typed"] = len(written[0]) - len(term.text)
        if " " not in term.text:  # Case tells a lone word's senses apart, as in Turkey.
            features["same_case"] = fmean(each.startswith(term.text) for each in written)
    return features
