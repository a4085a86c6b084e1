"""The stack of open elements, with the HTML standard's rules for end tags that are left out.

Speech needs no document tree, only to know whether the current text is inside something silent.
Unlike a browser, this does not reopen a formatting element that a block has closed, so an unclosed
`<b hidden>` cannot silence the rest of a page.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass


def names(text: str) -> frozenset[str]:
    """Return the set of the names in a text."""
    return frozenset(text.split())


_HEADINGS = names("h1 h2 h3 h4 h5 h6")
_CLOSES_P = _HEADINGS | names("""
    address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption
    figure footer form header hgroup hr li listing main menu nav ol p plaintext pre search section
    summary table ul xmp
""")
BLOCKS = _CLOSES_P | names("body br caption legend optgroup option select textarea title tr")
_FORMATTING = names("a b big code em font i nobr s small strike strong tt u")
# Inline elements that may start or end inside a word.
STYLING = _FORMATTING | names("""
    abbr acronym bdi bdo cite data dfn ins kbd mark q rb ruby samp span sub sup time var wbr
""")
# Elements that never go on the stack: the void ones, and four that have no text of their own.
_VOID = names("""
    area base basefont bgsound br col embed frame hr image img input keygen link meta param source
    track wbr body colgroup head html
""")
_SECTIONS, _CELLS = names("tbody tfoot thead"), names("caption td th")
_TABLE_PARTS = _SECTIONS | _CELLS | names("col colgroup tr")
_SCOPE = _CELLS | names("applet marquee object table template")
_SPECIAL = (_CLOSES_P - {"dialog"}) | _SCOPE | _SECTIONS | names("button iframe noscript select tr")
_ITEM_SCOPE = _SPECIAL - {"address", "div", "p"}
_OTHERS = names("""
    audio canvas datalist del label map math meter noembed noframes output picture progress rp rt
    rtc script slot style svg video
""")
HTML = BLOCKS | STYLING | _VOID | _SPECIAL | _OTHERS
_BETWEEN_ROWS = _SECTIONS | {"table", "tr"}
_DEEPEST = 256


@dataclass(slots=True, eq=False)
class Element:
    """An open element.

    Attributes:
        name: The tag's name. It starts with a colon if the tag is an engine's and not HTML's.
        hides: Whether the element itself silences its content.
        language: Its `xml:lang`, or else that of its parent.
        is_silent: Whether it or an ancestor silences its content.
        number: For an ordered list, the number of the next item.
    """

    name: str
    attributes: dict[str, str]
    hides: bool = False
    language: str = ""
    is_silent: bool = False
    is_open: bool = False
    number: int | None = None

    @property
    def is_foreign(self) -> bool:
        """Whether its text is in a language other than English."""
        return self.language.lower().replace("_", "-").partition("-")[0] not in ("", "en")


class OpenElements:
    """Follows the start tags and end tags of one document."""

    def __init__(self) -> None:
        self._stack: list[Element] = []
        self._counts: Counter[str] = Counter()
        self._root = Element("", {})

    def __contains__(self, name: str) -> bool:
        return self._counts[name] > 0

    @property
    def parent(self) -> Element:
        """The element that text would now belong to. Stray text in a table goes before it."""
        if self._stack and self._stack[-1].name in _BETWEEN_ROWS:
            at = self._find({"table"}, ())
            return self._stack[at - 1] if at else self._root
        return self._stack[-1] if self._stack else self._root

    def nearest(self, *wanted: str) -> Element | None:
        """Return the innermost open element that has one of some names."""
        at = self._find(wanted, ())
        return None if at is None else self._stack[at]

    def make_room(self, name: str) -> None:
        """Close the elements whose end a start tag implies."""
        if name in _CLOSES_P or name in ("b", "br", "em", "i", "img", "span", "strong"):
            self._close({"svg"}, {":foreignobject"})
        if name in ("li", "dd", "dt"):
            self._close({name} if name == "li" else {"dd", "dt"}, _ITEM_SCOPE)
        if name in _CLOSES_P:
            self.close("p")
        if name in _HEADINGS:
            self._close_innermost(_HEADINGS)
        elif name in _TABLE_PARTS:
            self._make_room_in_table(name)
        elif name == "table":
            self._close({"table"}, _CELLS | {"template"})
        elif name in ("option", "optgroup", "hr"):
            self._close({"option"}, _SPECIAL)
            if name != "option":
                self._close_innermost({"optgroup"})
        elif name in ("rb", "rp", "rt", "rtc"):
            self._close_innermost({"rb", "rp", "rt"})
        elif name in ("a", "button", "nobr"):
            self.close(name)
        elif name in ("input", "select", "textarea"):
            self.close("select")

    def open(self, element: Element) -> None:
        """Add an element, unless it is void or out of place. Call `make_room` first."""
        name = element.name
        is_row = name in _TABLE_PARTS and "table" in self
        parent = self._stack[-1] if is_row else self.parent
        element.is_silent = element.hides or parent.is_silent
        element.language = element.attributes.get("xml:lang", parent.language)
        if name in _VOID or (name in _TABLE_PARTS and not is_row):
            return
        if name == "form" and "form" in self:
            return
        if len(self._stack) == _DEEPEST:
            self._remove(0)
        element.is_open = True
        self._stack.append(element)
        self._counts[name] += 1

    def close(self, name: str) -> None:
        """Obey an end tag, unless the standard ignores it here."""
        if name in _FORMATTING:
            self._close_formatting(name)
        elif name in _HEADINGS:
            self._close(_HEADINGS, _SCOPE)
        elif name in _TABLE_PARTS or name == "table":
            self._close({name}, {"table", "template"})
        elif name in ("p", "li"):
            self._close({name}, _SCOPE | ({"button"} if name == "p" else {"ol", "ul"}))
        elif name in ("svg", "template") or name.startswith(":"):
            self._close({name}, ())
        else:
            self._close({name}, _SCOPE if name in _SPECIAL or name == "dialog" else _SPECIAL)

    def _make_room_in_table(self, name: str) -> None:
        """Close everything inside the new part's parent, and add any parents that are implied."""
        parents = _SECTIONS | {"table"} if name in ("tr", "td", "th") else {"table"}
        at = self._find(parents | {"tr"} if name in ("td", "th") else parents, {"template"})
        if at is None:
            return
        self._pop_to(at + 1)
        if name in ("tr", "td", "th") and self._stack[-1].name == "table":
            self.open(Element("tbody", {}))
        if name in ("td", "th") and self._stack[-1].name != "tr":
            self.open(Element("tr", {}))

    def _close_formatting(self, name: str) -> None:
        """Close a formatting element, and leave open the blocks that were opened inside it."""
        if (at := self._find({name}, _SCOPE)) is None:
            return
        inside = self._stack[at + 1 :]
        self._pop_to(at)
        for element in inside:
            if element.name in _SPECIAL:
                self.open(element)

    def _find(self, wanted: Collection[str], scope: Collection[str]) -> int | None:
        if any(map(self._counts.get, wanted)):
            for at in reversed(range(len(self._stack))):
                if self._stack[at].name in wanted:
                    return at
                if self._stack[at].name in scope:
                    break
        return None

    def _close(self, wanted: Collection[str], scope: Collection[str]) -> None:
        if (at := self._find(wanted, scope)) is not None:
            self._pop_to(at)

    def _close_innermost(self, wanted: Collection[str]) -> None:
        if self._stack and self._stack[-1].name in wanted:
            self._remove(-1)

    def _pop_to(self, size: int) -> None:
        while len(self._stack) > size:
            self._remove(-1)

    def _remove(self, at: int) -> None:
        element = self._stack.pop(at)
        element.is_open = False
        self._counts[element.name] -= 1
