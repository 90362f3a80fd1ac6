"""Comments in C source, as descriptions of the members that they stand beside."""

import re
from collections.abc import Sequence

from enumcat.catalogue.prose import joined
from enumcat.languages.c.tokens import Token

_OPENER = re.compile(r"^/[/*][/*!]*<?")
_BACKWARD = re.compile(r"/[/*][/*!]<")
_BARE_OMISSION = re.compile(r"\W{0,5}(?:\.\.\.|…|etc|and so on)\W{0,9}", re.IGNORECASE)
_WORDED_OMISSION = re.compile(
    r"\.\.\.|…|.{0,40}\b(?:omitted|elided|snip)\W*$|(?:more|other)\b.{0,40}(?:\.\.\.|…)$",
    re.IGNORECASE,
)


def comment_text(comments: Sequence[str]) -> str | None:
    """The words of some comments, without their markers."""
    lines: list[str] = []
    for comment in comments:
        body = _OPENER.sub("", comment.removesuffix("*/").rstrip("*"))
        margin = "*" if comment.startswith("/*") else ""
        lines += (line.strip().lstrip(margin) for line in body.splitlines())
    return joined(lines)


def marks_omission(comment: Token, *, trailing: bool) -> bool:
    """Whether the comment, like `/* ... */`, says that members are left out here.

    Behind a member it must say nothing else: `// ... when idle` there is a description.
    """
    text = comment_text([comment.text]) or ""
    if _BARE_OMISSION.fullmatch(text):
        return not _BACKWARD.match(comment.text)
    return not trailing and bool(_WORDED_OMISSION.match(text))


def trails(comment: Token, before: Token, after: Token | None, source: str) -> bool:
    """Whether a comment describes the member before it, rather than the one after it."""
    if _BACKWARD.match(comment.text):
        return True
    if before.kind == "comment":  # It goes on from a trailing comment if it stands right below it.
        below = comment.line == before.line + 1 + before.text.count("\n")
        return below and _column(comment, source) == _column(before, source)
    leads_on_its_line = after and after.kind == "name" and after.line == comment.line
    return comment.line == before.line and not (leads_on_its_line and _is_doc(comment.text))


def description(leading: Sequence[str], trailing: Sequence[str]) -> str | None:
    """A plain comment above a member with a comment of its own is a heading for a group."""
    kept = [comment for comment in leading if not trailing or _is_doc(comment)]
    return comment_text([*kept, *trailing])


def _is_doc(comment: str) -> bool:
    return comment.startswith(("/**", "/*!", "///", "//!"))


def _column(token: Token, source: str) -> int:
    return len(source[source.rfind("\n", 0, token.start) + 1 : token.start].expandtabs())
