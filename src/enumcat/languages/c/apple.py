"""The macros with which Objective-C and Core Foundation declare enums."""

import re

ENUM_MACRO_NAME = r"(?:NS|CF)_(?:(?:CLOSED_|ERROR_)?ENUM|OPTIONS)"
ENUM_MACRO = re.compile(
    rf"""(?:typedef\s++)? {ENUM_MACRO_NAME} \s*+
         \( \s*+ (?P<type>\w++(?:\ \w++){{0,3}}+) \s*+ (?:, \s*+ (?P<name>\w++) \s*+)? \)""",
    re.VERBOSE,
)


def with_enum_keywords(text: str) -> str:
    """The text with `enum Mode : int` for each `typedef NS_ENUM(int, Mode)`."""
    if "_ENUM" not in text and "_OPTIONS" not in text:
        return text
    return ENUM_MACRO.sub(_spelled, text)


def _spelled(macro: re.Match[str]) -> str:
    is_definition = (
        macro.string[max(macro.start() - 20, 0) : macro.start()].rstrip().endswith("define")
    )
    # An `NS_ERROR_ENUM` names its error domain in the place of a type.
    kind = "long" if "_ERROR_ENUM" in macro[0] else macro["type"]
    return macro[0] if is_definition else f"enum {macro['name'] or ''} : {kind}"
