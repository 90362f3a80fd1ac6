"""A page as its sections, each with the paragraphs, code, tables and lists that stand in it."""

import re
from collections.abc import Iterator
from functools import cached_property

from lxml import etree
from msgspec.structs import replace

from enumcat.catalogue.findings import Entry
from enumcat.parsers.common.markup import Element, Skip, has_class, prose, raw_text, signature
from enumcat.parsers.common.prose.grid import is_note
from enumcat.parsers.common.prose.members import Members, members_in, row
from enumcat.parsers.common.prose.titles import Subject, Title, read_signature, read_title

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_LISTS = ("table", "dl", "ul")
# Markdown puts an anchor that has a line of its own into a paragraph.
_ANCHOR_ABOVE = etree.XPath(
    "preceding-sibling::*[1]/self::a | preceding-sibling::*[1]/self::p[. = '']/a"
)
_ASIDES = ("nav", "aside", "footer", "script", "style")
_PERMALINK = re.compile(r"(?:\{#[^{}]*+\}|[¶#🔗\uf0c1\u200b])$")
_LABEL = re.compile(r"[:\uff1a]$|^(?:Defined in|\{#|\[\w+\]$|enum \w+$|表 ?\d|Table \d)")
_PREFIX = re.compile(r"\b[A-Z][A-Z\d_]++\b")
_NUMBERED = re.compile(r"([A-Z][A-Z\d_]*+) \( ?(0|[1-9]\d*+) ?\)")
# As in `-field Fast:1`, in the sources of Microsoft's reference.
_FIELD = re.compile(r"-field (\w++)(?: ?[:=] ?(.+))?")
# As in `Fast: 1`, `Fast = "fast"` or `• Fast = 1`.
_VALUED = re.compile(r"[^\w$]*+([\w$]++) ?(?:: *+=|[:=]) *+(.+?);?")


class Section:
    """A heading, and what stands between it and the next. A page's top is a section too."""

    def __init__(self, heading: Element | None = None, before: "Section | None" = None) -> None:
        self.level = 0 if heading is None else _HEADINGS[str(heading.tag)]
        self.text = "" if heading is None else _text_of(heading)
        self._heading = heading
        self.parent, self.sibling = before, None
        """The section that this one is part of, and the one before it there."""
        while self.parent and self.parent.level >= self.level:
            self.parent, self.sibling = self.parent.parent, self.parent
        self.children: list[Section] = []
        self.paragraphs: list[Element] = []
        self.code: list[Element] = []
        self.lists: list[Element] = []
        if self.parent:
            self.parent.children.append(self)

    @property
    def anchor(self) -> str | None:
        """The id by which a link reaches the heading."""
        if self._heading is None:
            return None
        return _anchor_of(self._heading)

    @cached_property
    def title(self) -> Title:
        """What the section is about, by a signature in it or else by its heading."""
        heading = read_title(f"enum {self._numbered[0]}" if self._numbered else self.text)
        signed = next(filter(None, (read_signature(raw_text(pre)) for pre in self.code[:2])), None)
        if signed and signed.kind is Subject.SCOPE:
            if heading.name == signed.name:
                return signed
            return heading
        if heading.kind is not Subject.ENUM and not signed and (label := self._label()):
            return label
        if signed and heading.name.endswith((f".{signed.name}", f"::{signed.name}")):
            return signed._replace(name=heading.name)
        return signed or heading

    @cached_property
    def members(self) -> list[Members]:
        """Its tables and lists of names, and its subsections if each is about one member."""
        if self._numbered:
            return [Members(tuple(self._numbered[1]), is_table=True)]
        words_above = self.introduction if self.lists else ""
        found = [members for listed in self.lists if (members := members_in(listed, words_above))]
        is_an_enum = self.parent is not None and self.parent.title.kind is Subject.ENUMS
        has_constants = is_an_enum and all(child.text.isupper() for child in self.children)
        if (self.title.kind is Subject.MEMBERS or has_constants) and self.children and not found:
            found += self._subsections_as_members()
        return found

    @property
    def introduction(self) -> str:
        """The text of its paragraphs."""
        return " ".join(prose(paragraph) or "" for paragraph in self.paragraphs)

    @property
    def description(self) -> str | None:
        """The first paragraph that describes the section's subject, and is no label or trail."""
        rubrics = (child for child in self.children if child.text.lower() == "description")
        for paragraph in (
            paragraph for section in (self, *rubrics) for paragraph in section.paragraphs
        ):
            text = prose(paragraph) or ""
            words = prose(paragraph, lambda part: part.tag in ("a", "strong", "b", "code")) or ""
            is_trail = len(paragraph) > 0 and (" " not in text or not re.search(r"\w", words))
            if not (is_trail and text.isascii()) and len(text) > 3 and not _LABEL.search(text):
                return text
        return None

    def upward(self) -> Iterator["Section"]:
        """The section, and each that it is part of."""
        section: Section | None = self
        while section:
            yield section
            section = section.parent

    def _label(self) -> Title | None:
        """What a first paragraph such as `Enum: Mode` says."""
        text = prose(self.paragraphs[0]) if self.paragraphs else None
        if not text or not ("num" in text or "枚举" in text):
            return None
        label = read_title(text)
        if label.kind is Subject.ENUM and label.names_a_type:
            return label
        return None

    @cached_property
    def _numbered(self) -> tuple[str, list[Entry]] | None:
        """The name and the members, if `Commands (CMD)` heads `CMD_STOP (4)` and its like."""
        named = _PREFIX.search(self.text) if self.children else None
        if named is None or (len(self.children) == 1 and f"({named[0]})" not in self.text):
            return None
        entries = []
        for child in self.children:
            member = _NUMBERED.match(child.text)
            if not member or not member[1].startswith(f"{named[0]}_"):
                return None
            entries.append(Entry(member[1], member[2], child.description))
        return named[0], entries

    def _subsections_as_members(self) -> Iterator[Members]:
        # Where each member has TypeDoc's signature, the other headings are those of a side bar.
        signed = [child for child in self.children if any(map(_is_signature, child.code))]
        children = signed or self.children
        entries = tuple(child._as_member() for child in children)
        if any(entry.expression for entry in entries) or all(entry.name for entry in entries):
            yield Members(entries, is_table=True)

    def _as_member(self) -> Entry:
        entry = row(self.text, *self._value_and_prose())
        notes = (child for child in self.children if child.text == "Deprecated")
        deprecated = next((note.introduction or "deprecated" for note in notes), None)
        return replace(entry, deprecated=entry.deprecated or deprecated)

    def _value_and_prose(self) -> tuple[str | None, str | None]:
        texts = [signature(block) for block in (*self.code, *self.paragraphs)]
        valued = _VALUED.fullmatch(texts[0]) if texts else None
        if valued and valued[1] == self.text:
            return valued[2], next(
                (text for text in texts[1:] if not text.startswith("Defined in")), None
            )
        return None, prose(self.paragraphs[0]) if self.paragraphs else None


def sections_of(root: Element, skip: Skip | None = None) -> list[Section]:
    """The sections of a page in their order, without the elements that `skip` picks."""
    sections = [Section()]
    walk = etree.iterwalk(root, events=("start",))
    for _, element in walk:
        tag = element.tag
        if tag in _ASIDES or (skip and skip(element)):
            pass
        elif tag in _HEADINGS:
            sections.append(Section(element, sections[-1]))
        elif tag == "pre" or _is_signature(element):
            sections[-1].code.append(element)
        elif tag == "p":
            sections[-1].paragraphs.append(element)
        elif tag in _LISTS and not _is_layout(element):
            sections[-1].lists.append(element)
        else:
            continue
        walk.skip_subtree()
    return sections


def _is_signature(element: Element) -> bool:
    return element.tag == "div" and has_class(element, "tsd-signature")


def _is_layout(element: Element) -> bool:
    """Whether a table or a list only arranges other things: sections, or code and its numbers."""
    within = {part.tag for part in element.iter("pre", *_HEADINGS)}
    if within == {"pre"}:
        return len(element.xpath("tr | */tr | dt | li")) < 2
    return bool(within)


def _text_of(heading: Element) -> str:
    text = _PERMALINK.sub("", (prose(heading, is_note) or "")[:2000]).strip()
    if field := _FIELD.fullmatch(text):
        if field[2]:
            return f"{field[1]} = {field[2]}"
        return field[1]
    return text.removeprefix("-")


def _anchor_of(heading: Element) -> str | None:
    parent = heading.getparent()
    around = [parent] if parent is not None and parent[0] is heading else []
    before = _ANCHOR_ABOVE(heading)
    for element in (heading, *heading.iter("a"), *before, *around):
        if anchor := element.get("id") or element.get("name"):
            return anchor
    return None
