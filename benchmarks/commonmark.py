"""Checks on the examples of the CommonMark specification that Markdown loses no visible word.

Usage: python benchmarks/commonmark.py spec.txt [--show]

The specification is at https://spec.commonmark.org. A word is visible if a browser shows it in the
example's HTML, outside a code block or struck text. The check is made on the converted text, before
the grammars rewrite its numbers and abbreviations.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from sayable import Normalizer
from sayable.models.grammars import ALL

EXAMPLE = re.compile(r"^`{32} example\n(.*?)^\.\n(.*?)^`{32}$", re.MULTILINE | re.DOTALL)
UNSPOKEN = ("pre", "script", "style", "del")
INLINE = ("a", "code", "em", "strong", "span", "b", "i")


def visible(node) -> str:
    if node.tag == "-text":
        return node.text_content
    if not node.is_element_node or node.tag in UNSPOKEN:
        return " "
    text = "".join(map(visible, node.iter(include_text=True)))
    return text if node.tag in INLINE else f" {node.attributes.get('alt') or ''}{text} "


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W\d_]+|\d+", text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spec", type=Path)
    parser.add_argument(
        "--show", action="store_true", help="also list the examples that gain words"
    )
    arguments = parser.parse_args()
    say = Normalizer(format="markdown", skip=list(ALL))
    examples = EXAMPLE.findall(arguments.spec.read_text(encoding="utf-8").replace("→", "\t"))
    losing = gaining = 0
    for number, (markdown, html) in enumerate(examples, 1):
        spoken = say(markdown)
        seen, said = words(visible(LexborHTMLParser(f"<body>{html}").body)), words(spoken)
        # A word may be split or joined at a mark that is not spoken, as in foo*bar.
        letters = re.sub(r"[\W_]", "", spoken)
        lost = [word for word in seen - said if letters.count(word) < seen[word]]
        gained = [word for word in said - seen if not any(word in other for other in seen)]
        gained = [word for word in gained if not (word.isdigit() and "<ol" in html)]
        losing, gaining = losing + bool(lost), gaining + bool(gained)
        if lost or (gained and arguments.show):
            print(f"{number}: {markdown!r} -> {spoken!r}; lost {lost}, gained {gained}")
    print(f"Of {len(examples)} examples, {losing} lose a visible word and {gaining} gain a word.")
    raise SystemExit(bool(losing))


if __name__ == "__main__":
    main()
