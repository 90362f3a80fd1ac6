"""Seeded headers and Python modules, full of what documentation generators get wrong."""

import random

PRELUDE = """/** @file */
#ifndef AWKWARD_H
#define AWKWARD_H
#include <endian.h>
#include <stdint.h>
#include "config.h"
/** A bit. */
#define BIT(n) (1 << (n))
/** A tag. */
#define TAG(a, b) \\
  (((a) << 8) | \\
   (b))
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define RETIRED __attribute__((deprecated))
#ifndef LEVEL
#define LEVEL 3
#endif
#if LEVEL > 2
#define STEP 10
#else
#define STEP 20
#endif
typedef unsigned char byte_t;
constexpr int kBase = 0x40;
static const byte_t kWrapped = 260;
"""
CONFIG = "/** @file */\n#pragma once\n#define ABI 2\n#define BASE 100\n"
# Only a build knows whether EXTRA is defined.
CONDITIONS = [
    "#ifdef EXTRA",
    "#ifndef EXTRA",
    "#if ABI >= 2",
    "#if ABI > 5 || defined(_WIN32)",
    "#ifdef __linux__",
    "#ifdef __cplusplus",
    "#if __BYTE_ORDER == __BIG_ENDIAN",
    "#if LEVEL == 3 && !defined(__APPLE__)",
    "#if 0",
]


class Headers:
    """Each member's name is unique but for those of namesakes, and starts with its enum's number."""

    def __init__(self, seed, count=40):
        self.files = {"config.h": CONFIG}
        self.signless = set()
        """Members with an initialiser in each arm of an `#if`. A page shows one, with no sign."""
        self._random = random.Random(seed)
        self._usable = []
        enums = [self._enum(number) for number in range(count)]
        self.files["awkward.h"] = PRELUDE + "\n".join(enums) + "\n#endif\n"

    def _enum(self, number):
        pick = self._random.choice
        self._prefix, self._count, self._own, self._above = f"E{number}_", 0, [], []
        self._is_tainted = False
        makers = [self._plain] * 6 + [
            self._guarded,
            self._listed,
            self._included,
            self._defined,
            self._hidden,
            self._bits,
        ]
        body = "".join(pick(makers)() for _ in range(self._random.randint(2, 6)))
        body = f"{{\n{body}  {self._name()}\n}}"
        shape = pick(["plain", "plain", "typedef", "anonymous", "scoped", "nested", "template"])
        if shape in ("plain", "typedef", "anonymous") and not self._is_tainted:
            self._usable += self._own
        text = {
            "plain": f"/** Doc. */\nenum N{number} {body};",
            "typedef": f"/** Doc. */ typedef enum {body} N{number};",
            "anonymous": f"/** Doc. */\nenum {body};",
            "scoped": f"/** Doc. */\nenum class N{number} : int {body};",
            "nested": f"/** Doc. */\nclass C{number} {{\n  enum {{ SLOT = {number}, SLOTS }};\npublic:\n"
            f"  /** Doc. */\n  enum Kind {body};\n  /** Doc. */\n  enum Size {{ E{number}_SIZE = SLOTS }};\n}};",
            "template": f"/** Doc. */\ntemplate <class T> struct T{number} {{\n/** Doc. */\nenum {{ value = 1, next }};\n}};\n"
            f"/** Doc. */\ntemplate <> struct T{number}<int> {{\n/** Doc. */\nenum {{ value = 7, next }};\n}};",
        }[shape]
        return "".join(self._above) + text

    def _name(self):
        self._count += 1
        return f"{self._prefix}M{self._count}"

    def _initialiser(self):
        pick, small = self._random.choice, self._random.randrange(20)
        other = pick([*self._own, *self._usable[-5:], "5"])
        return pick(
            [
                *(str(small), hex(small * 16), f"0{small:o}", f"-{small}", f"1 << {small}"),
                *(f"BIT({small})", "TAG('a', 'b')", f"BASE + {small}", "STEP", "kBase", "kWrapped"),
                *(f"{other} | 1", f"{other} |\n     {small}", f"\n    {small}", "(byte_t)300"),
                *(
                    "'ab  '",
                    "'abcd'",
                    "' '",
                    "','",
                    "'%'",
                    f"JOIN(0x, {small})",
                    "sizeof(uint16_t)",
                ),
            ]
        )

    def _plain(self, name=None):
        pick = self._random.choice
        value = f" = {self._initialiser()}" if self._random.random() < 0.4 else ""
        is_new, name = name is None, name or self._name()
        if is_new:
            self._own.append(name)
        code = name + pick(["", "", "", "", "", "", " RETIRED"]) + value
        return pick(
            [
                f"  {code},\n",
                f"  {code}, // plain, and so on\n",
                f"  {code}, /**< Doc. */\n",
                f"  /** Doc. */ {code},\n",
                f"  /** Doc. */ {code}, // both\n",
                f"  /// Doc.\n  {code},\n",
                f"  {code}, /**< Doc. @hideinitializer */\n",
            ]
        )

    def _guarded(self):
        condition = self._random.choice(CONDITIONS)
        self._is_tainted = True
        if self._random.random() < 0.3:
            name = self._name()
            self.signless.add(name)
            return f"{condition}\n  {name} = 50,\n#else\n  {name} = 60,\n#endif\n"
        first = self._plain(self._name())
        second = "#else\n" + self._plain(self._name()) + self._plain(self._name())
        return f"{condition}\n{first}{self._random.choice(['', second])}#endif\n"

    def _listed(self):
        macro, first, second = self._name() + "_LIST", self._name(), self._name()
        self._above.append(f"#define {macro}(X) \\\n  X({first}, 3) \\\n  X({second}, 9)\n")
        body = self._random.choice(["name,", "name = BASE + n,"])
        return f"#define {first}_X(name, n) {body}\n  {macro}({first}_X)\n#undef {first}_X\n"

    def _included(self):
        file = f"{self._name().lower()}.def"
        self.files[file] = (
            f"#ifndef ROW\n#define ROW(name)\n#endif\nROW({self._name()})\nROW({self._name()})\n#undef ROW\n"
        )
        return f'#define ROW(name) name,\n#include "{file}"\n'

    def _defined(self):
        name = self._name()
        return self._random.choice(
            [f"  {name},\n#define {name} {name}\n", f"#define HAS_{name} 1\n  {name},\n"]
        )

    def _hidden(self):
        return f"  /** @cond */\n  {self._name()},\n  /** @endcond */\n"

    def _bits(self):
        names = [self._name() for _ in range(3)]
        bits = "".join(f"  {name} = {1 << at},\n" for at, name in enumerate(names))
        return f"{bits}  {self._name()} = {names[0]} |\n    {names[2]},\n"


MODULE_PRELUDE = """\"""Awkward enums.\"""
import enum
import sys
from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto, nonmember

BASE = 100
MOVING = 1
MOVING += 1


class Tens(IntEnum):
    \"""Counts in tens.\"""

    @staticmethod
    def _generate_next_value_(name, start, count, last_values):
        \"""Doc.\"""
        return 10 * count


class Doubling(IntEnum):
    \"""Doubles what it is given.\"""

    def __new__(cls, number):
        \"""Doc.\"""
        member = int.__new__(cls, 2 * number)
        member._value_ = 2 * number
        return member
"""
_NEW = '    def __new__(cls, number):\n        """Doc."""\n        member = int.__new__(cls, number)\n        {}\n        return member\n'
_HOOKS = [
    _NEW.format("member._value_ = number"),
    _NEW.format("member._value_ = number + 1"),
    _NEW.format('setattr(member, "_value_", number << 1)'),
    _NEW.format("member._value_, member.other = number + 2, 0"),
    _NEW.format("member._value_ = number; member._value_ += 3"),
    '    def __init__(self, number):\n        """Doc."""\n        self._value_ = -number\n',
]


def module(seed, count=30):
    """The text of a module with that many enums."""
    rng = random.Random(seed)
    return "\n\n".join([MODULE_PRELUDE, *(_class(rng, number) for number in range(count))])


def _class(rng, number):
    base = rng.choice(
        [
            "Enum",
            "IntEnum",
            "IntEnum",
            "enum.IntEnum",
            "Flag",
            "IntFlag",
            "StrEnum",
            "Tens",
            "Doubling",
        ]
    )
    lines = ['    """Doc."""\n']
    names = ["3"]
    if rng.random() < 0.2:
        lines.append('    _ignore_ = ["HELPER"]\n    HELPER = 64\n')
        names.append("HELPER")
    if base == "IntEnum" and rng.random() < 0.6:
        lines.append(rng.choice(_HOOKS))
    for at in range(rng.randint(2, 6)):
        name, other = f"M{at}", rng.choice(names)
        numbers = [
            str(rng.randrange(9)),
            f"1 << {at}",
            f"({other} + 1) * 2",
            f"{other} | 16",
            "BASE + 1",
            "MOVING",
            other,
        ]
        value = rng.choice(
            ["auto()", "auto()", *(['"a  b"', '"é"'] if base == "StrEnum" else numbers)]
        )
        lines.append(
            rng.choice(
                [f'    {name} = {value}\n    """Doc."""\n'] * 5
                + [
                    f'    LIMIT{at} = nonmember(32)\n    {name} = {value}\n    """Doc."""\n',
                    f'    __private{at} = 128\n    {name}: object = {value}\n    """Doc."""\n',
                    f'    if sys.platform == "win32":\n        ONLY{at} = {value}\n    {name} = {value}\n    """Doc."""\n',
                ]
            )
        )
        names.append(name)
    return f"class E{number}({base}):\n" + "".join(lines)
