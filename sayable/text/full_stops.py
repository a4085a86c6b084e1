"""Decides whether the full stop of an abbreviation also ends the sentence.

The splitter asks before the sentence is read, so it has only the two words to go by. The renderer
asks again when the reading is known: "St." can end a sentence as "Street", but not as "Saint".
"""

import re

from sayable.models.grammars.common import abbreviations
from sayable.models.grammars.common.grammar import Rule
from sayable.models.verbalizers.words import MONTHS
from sayable.text.markup.pieces import OPAQUE


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# When capitalized, these words start a sentence after any abbreviation that can end one.
_FUNCTION_WORDS = _words("""
    A After And As At But For He Her His How I If In It Its My Our Please She So That The Their Then
    There These They This We What When Where Why You Your
""")
# So do these, except after an initial or a title, where any word may be a name.
_OPENERS = _words("""
    About According Actually Add Afterwards Again All Allow Also Although Always Another Any Anyone
    Apply Are Aren Arrive Ask Avoid Bake Be Because Before Beat Being Both Bring By Call Can Cancel
    Check Choose Click Combine Come Confirm Contact Continue Could Cover Cut Despite Did Didn Does
    Doesn Drain During Each Either Enjoy Enter Even Every Everyone Everything Few Finally Find
    Follow From Get Give Go Got Had Has Have Head Here However Instead Is Isn Join Just Keep Later
    Leave Let Look Make Many Maybe Meanwhile Meet Mix More Most Much Neither Never Next No Nobody
    None Not Note Nothing Now Of Okay On Once Only Or Other Others Otherwise Perhaps Pick Pour
    Preheat Proceed Put Remember Remove Repeat Reply Say See Send Serve Set Several Shall Should
    Since Some Someone Sorry Start Stay Still Stir Stop Such Take Tell Thank Thanks Therefore Those
    Though Thus To Try Turn Unfortunately Unless Until Use Visit Wait Walk Want Was Were Which While
    Who With Without Would Yes Yet
""")
# Abbreviations that always introduce something.
_NEVER_LAST = _words("Mr Mrs Ms vs v e.g i.e cf viz Vol vol Ch Chap")
# Abbreviations that end a name, but whose rule in the abbreviations table is "always".
_NAME_ENDINGS = _words("""
    blvd bros corp esq expy fwy gdns hts hwy inc jct jr ltd pkwy rd tpke
""")
_NAME_ENDING_RULES = ("street", "suffix", "state")
# Capitalized words that continue a time or a date: "3 p.m. Monday", "9 a.m. Eastern".
_AFTER_TIME = frozenset(MONTHS) | _words("""
    Monday Tuesday Wednesday Thursday Friday Saturday Sunday Mondays Tuesdays Wednesdays Thursdays
    Fridays Saturdays Sundays Mon Tue Tues Wed Thu Thur Thurs Fri Sat Sun Jan Feb Mar Apr Jun Jul
    Aug Sep Sept Oct Nov Dec Eastern Central Mountain Pacific Atlantic Greenwich Standard Daylight
    Local Christmas Easter Thanksgiving New Mass
""")
# Capitalized words that continue a name: "Elm St. Station", "Acme Inc. Chairman".
_AFTER_NAME = _AFTER_TIME | _words("""
    North South East West Northeast Northwest Southeast Southwest Apartment Apt Suite Ste Unit Floor
    Building Room Avenue Boulevard Bridge Center Centre Church Day Drive Exit Extension Hall Highway
    Journal Library Mall Market Memorial Park Pier Plaza School Square Station Street Tunnel Way
    Board Chair Chairman Chairwoman Chief Class Director Founder President Group Holdings
""")
_NEXT_WORD = re.compile(
    rf"""["')\]”’]*[ {OPAQUE}]+["'(“‘]*
    (?P<word>[A-Z][a-z]+)(?:'[a-z]+)?\b
    (?:,?\ (?P<second>[^\W\d_]+))?""",
    re.VERBOSE,
)
_ENDS_IN_TIME = re.compile(r"(?i:[0-9 ][ap]\. ?m|\betc|&c)\.\Z|\b(?:B\.C(?:\.E)?|A\.D|C\.E)\.\Z")


def starts_sentence(abbreviation: str, word: str, then: str) -> bool:
    """Tell whether a word after an abbreviation starts a sentence, whatever the reading.

    Args:
        abbreviation: The abbreviation, without its last full stop.
        word: The capitalized word after it.
        then: The character after that word.

    >>> starts_sentence("St", "Turn", " "), starts_sentence("St", "Louis", " ")
    (True, False)
    """
    if abbreviation in _NEVER_LAST:
        return False
    if word in _FUNCTION_WORDS:
        return then in (" '’," if word[1:] else " '’")
    is_opener = word in _OPENERS or (word == "Don" and then in "'’")
    return is_opener and then in " '’," and _can_be_last(abbreviation)


def ends_sentence(rule: Rule, text: str, start: int, end: int) -> bool:
    """Tell whether the full stop at the end of a span ends a sentence in the middle of a text.

    Args:
        rule: The rule that reads the span.
        text: The text, with single spaces and straight apostrophes.
        start: Where the span starts.
        end: Where it ends, after the full stop.
    """
    following = _NEXT_WORD.match(text, end)
    if following is None:
        return False
    word, second = following["word"], following["second"] or ""
    name = rule.name.removeprefix("plain.")
    if _ENDS_IN_TIME.search(text, start, end) or name == "calendar" or rule.kind == "DATE":
        is_modifier = text[:start].lower().endswith((" the ", " a ", " your "))  # The 5 p.m. train.
        is_zone = "time" in text[following.end("word") : following.end("word") + 16].split()[:2]
        return not (word in _AFTER_TIME or is_modifier or is_zone)
    ends_name = name in _NAME_ENDING_RULES or text[start : end - 1].lower() in _NAME_ENDINGS
    return ends_name and second.islower() and word not in _AFTER_NAME


def _can_be_last(abbreviation: str) -> bool:
    if len(abbreviation) == 1:
        return False
    entries = abbreviations.as_typed().get(f"{abbreviation}.", ())
    rules = {entry.rule for entry in entries}
    return (
        not entries
        or not rules.isdisjoint((*_NAME_ENDING_RULES, "calendar"))
        or abbreviation.lower() in (*_NAME_ENDINGS, "etc")
    )
