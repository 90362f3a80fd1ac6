"""Names as bindings respell them: in another case, and with other words before and after."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

Words: TypeAlias = tuple[str, ...]

_LONGEST_PREFIX = 8
_MOST_PREFIXES = 8
_SEVERAL = 4
_SHORTEST_ABBREVIATION = 3
_BEFORE_A_DIGIT = ("num", "digit")  # No identifier can be just `0`.

_FILLERS = "k e t enum type types kind kinds flag flags id ids code codes bit bits"
FILLERS = frozenset(_FILLERS.split())
"""Words that say nothing of what an enum is about."""

_COMMON = """all any auto bottom center count critical debug default disable disabled down enable
enabled end error fail failed failure false fatal first full high idle info invalid last left low
max medium min no none normal off ok on other read right start success top trace true undefined
unknown unspecified up verbose warn warning write yes"""
COMMON = frozenset(_COMMON.split())
"""Members that unrelated enums have too."""


_TURNING = frozenset(("no", "non", "not", "un", "without", "to", "from"))
"""Words that give a name the opposite sense, if they are left out or the others are reordered."""


def prefixes(words: Words) -> list[Words]:
    """Each way to start that leaves a word over, the empty one first."""
    return [words[:size] for size in range(min(len(words), _LONGEST_PREFIX + 1))]


def usual_prefixes(names: Sequence[Words]) -> list[Words]:
    """The prefixes that at least half of some names have, the shortest first."""
    counts = Counter(prefix for words in names for prefix in prefixes(words))
    least = max(len(names) / 2, min(len(names), 2))
    return sorted((prefix for prefix, count in counts.items() if count >= least), key=len)


def inner_prefixes(names: Sequence[Words]) -> list[Words]:
    """The prefixes that several of some names have, as `TT_ID` among `TT_ID_*` and `TT_LANG_*`."""
    counts = Counter(prefix for words in names for prefix in prefixes(words))
    return [prefix for prefix, count in counts.most_common(_MOST_PREFIXES) if count >= _SEVERAL]


def common_suffix(names: Sequence[Words]) -> int:
    """How many words all of several names end with."""
    size = 0
    while len(names) > 1 and all(
        len(words) > size + 1 and words[-size - 1] == names[0][-size - 1] for words in names
    ):
        size += 1
    return size


@lru_cache(maxsize=256)  # One name is asked about many times in a row.
def telling(words: Words) -> Words:
    """The words of an enum's name that say what it is about, in the singular."""
    return tuple(word.removesuffix("s") or word for word in words if word not in FILLERS)


def core(words: Words, context: frozenset[str]) -> str:
    """A member's name without the words at either end that only repeat its enum's."""
    start, end = 0, len(words)
    while end - start > 1 and _is_context(words[start], context):
        start += 1
    while end - start > 1 and _is_context(words[end - 1], context):
        end -= 1
    if end - start == 2 and words[start] in _BEFORE_A_DIGIT and words[start + 1].isdigit():
        start += 1
    return "".join(words[start:end])


def is_like(ours: Words, theirs: Words) -> bool:
    """Whether the shorter name's words are all in the other, in any order, or abbreviated.

    So `VerticalLcd` is like `LCD_V`, and `NotFound` is like `ENOTFOUND`.
    """
    if "e" + "".join(ours) == "".join(theirs):
        return True
    fewer, more = sorted((ours, theirs), key=len)
    if len(more) > len(fewer) + 1 or not _TURNING.isdisjoint((*ours, *theirs)):
        return False
    shortest = _SHORTEST_ABBREVIATION
    if len(fewer) == len(more) and set(fewer) & set(more):
        shortest = 1
    return all(any(_are_akin(word, other, shortest) for other in more) for word in fewer)


def _are_akin(one: str, other: str, shortest: int) -> bool:
    short, long = sorted((one, other), key=len)
    return short == long or (len(short) >= shortest and short.isalpha() and long.startswith(short))


def is_distinctive(stem: str) -> bool:
    """Whether two enums that share such a member are likely to be one."""
    return stem not in COMMON and len(stem) > 1 and not stem.isdigit()


def _is_context(word: str, context: frozenset[str]) -> bool:
    return word in FILLERS or word.removesuffix("s") in context
