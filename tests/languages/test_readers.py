"""The readers of the user's code give the values that each language's own tools give."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

import enumcat
from enumcat.bindings.codebase import Codebase
from support import compiled_values, program, run_compiled, values, write_files


def binding_of(name, code):
    Path(name).write_text(code, encoding="utf-8")
    return Codebase([name]).bindings[name]


def constants(suffix, code):
    binding = binding_of(f"code.{suffix}", code)
    assert not binding.warnings
    return {".".join((*each.group.path, each.name)): each.value for each in binding.constants}


def output(*command, **environment):
    done = subprocess.run(
        [program(command[0]), *command[1:]],
        capture_output=True,
        text=True,
        env=os.environ | environment,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def numbers(text):
    return [int(line) for line in text.split()]


def expressions(atoms, prefixes, signs):
    chance = random.Random(12)

    def expression(depth):
        if depth == 0:
            return chance.choice(atoms)
        if chance.random() < 0.25:
            return f"{chance.choice(prefixes)}({expression(depth - 1)})"
        return f"({expression(depth - 1)} {chance.choice(signs)} {expression(depth - 1)})"

    return [expression(chance.randint(1, 3)) for _ in range(150)]


def test_python():
    code = """
import enum
from ctypes import c_int
BASE = 1 << 4
FIRST, SECOND, THIRD = range(2, 5)
def FOURCC(a, b): return ord(a) | ord(b) << 8
TAG = FOURCC("a", "b")
class Colour(enum.IntEnum):
    RED = enum.auto()
    GREEN = BASE | 3
    DARK = 2
    BLUE = enum.auto()
    CYAN = GREEN + BLUE
class Bits(enum.Flag):
    A = enum.auto()
    B = 8
    C = enum.auto()
class Kind(int):
    OLD = -0o17
Kind.NEW = Kind(7)
LAST: int = Colour.BLUE.value // -3
"""
    read = constants("py", code)
    script = code + "".join(f"print(getattr({name}, 'value', {name}))\n" for name in read)
    assert len(read) == 16
    assert list(read.values()) == numbers(output(sys.executable, "-c", script))


def test_c():
    code = """
#define BIT(n) (1u << (n))
#define TOP BIT(31)
#define LATER (GREEN + 1)
typedef enum { RED = -2, GREEN, BLUE = 'a',
#ifdef _WIN32
  TEAL,
#endif
  CYAN } colour;
namespace n { constexpr unsigned char MASK = 0x1f | 010; enum class E : short { A = MASK, B }; }
"""
    read = constants("cpp", code)
    assert read.pop("colour.TEAL") is None
    names = [name.replace(".", "::") for name in read]
    assert len(names) == 9
    assert list(read.values()) == compiled_values(code, names)


def test_rust():
    code = """
type Bits = u16;
const ALL: Bits = !0;
const TOP: i32 = 1 << 31;
const NARROW: i64 = (0x1ff_u32 as u8) as i8 as i64 - 7 / -2;
const LETTER: u8 = b'\\n' | 0b100_0000;
const HALF: u32 = u32::MAX >> 010;
mod inner { pub const X: u16 = super::ALL; pub const Y: u8 = !(1 << 2); pub const Z: u8 = Y - 1; }
#[repr(i8)] enum Colour { Red = -2, Green, /** Blue. */ Blue = 0o17, Cyan }
struct Mode(u8);
impl Mode { const A: u8 = 3; const B: u8 = Self::A * 2; }
"""
    read = constants("rs", code)
    names = [name.replace(".", "::").replace("Bits::", "") for name in read]
    prints = "".join(f'println!("{{}}", {name} as i128);' for name in names)
    assert len(names) == 14
    assert list(read.values()) == numbers(
        run_compiled("rustc", f"{code} fn main() {{ {prints} }}", ".rs")
    )


def test_a_member_of_a_macros_enum_may_name_its_siblings():
    code = "c_enum! { pub enum kind { A = 1, B = 2, ALL = A | B } }"
    assert constants("rs", code)["kind.ALL"] == 3


def test_typescript_has_fractions_and_escapes():
    code = r"""enum E { A = -0.5, B = "a\n\u00e9\\n", C = "\x41", D = 'it\'s' }"""
    assert constants("ts", code) == {"E.A": -0.5, "E.B": "a\né\\n", "E.C": None, "E.D": "it's"}


def test_rust_macros_and_newtypes():
    code = """
bitflags! {
    #[derive(Debug)]
    pub struct Access: u32 {
        /// To read.
        const READ = 1 << 0;
        #[doc = "To write."] const WRITE = 0x2;
        const BOTH = Self::READ.bits() | Self::WRITE.bits;
        const OTHER = ffi::OTHER;
    }
}
c_enum! { pub enum status_t: c_int { OK, BUSY = -4, LOST, } }
pub struct Mode(pub u8);
impl Mode { pub const FAST: Self = Self(1); pub const SLOW: Mode = Mode(!0); }
enum Gated { A, #[cfg(unix)] B, C, D = 9 }
"""
    assert constants("rs", code) == {
        "Access.READ": 1,
        "Access.WRITE": 2,
        "Access.BOTH": 3,
        "Access.OTHER": None,
        "status_t.OK": 0,
        "status_t.BUSY": -4,
        "status_t.LOST": -3,
        "Mode.FAST": 1,
        "Mode.SLOW": 255,
        "Gated.A": 0,
        "Gated.B": None,
        "Gated.C": None,
        "Gated.D": 9,
    }


def test_go(tmp_path):
    code = """
type Kind uint8
const (
	A Kind = iota + 1
	B // A comment is no line.
	_
	D
	E, F = 1 << iota, -iota
	G, H
	I = ^Kind(2)
	J = ^2
)
const K = 017 &^ 2 + 'a'/-7 + L
const L = int16(1_000) % 7
"""
    read = constants("go", "package main\n" + code)
    names = [name.rpartition(".")[2] for name in read]
    Path("main.go").write_text(
        f'package main\nimport "fmt"\n{code}\nfunc main() {{ fmt.Println({", ".join(names)}) }}'
    )
    assert len(names) == 11
    assert list(read.values()) == numbers(
        output("go", "run", "main.go", GOCACHE=str(tmp_path / "cache"))
    )


def test_java():
    atoms = ["1", "33", "0xFFFFFFFF", "017", "0b101", "5L", "'a'", "Integer.MAX_VALUE", "1_000"]
    found = expressions(
        atoms,
        ["-", "~", "(byte) ", "(char) ", "(long) "],
        ["+", "*", "<<", ">>", ">>>", "|", "&", "^"],
    )
    code = "class Main {\n" + "".join(
        f"static final long N{at} = {e};\n" for at, e in enumerate(found)
    )
    code += """enum Plain { A, B }
        enum Given { A((byte) 0xfe, "a"), B((byte) 3, "b"); final byte v; Given(byte v, String s) { this.v = v; } }
    """
    names = [
        *(f"N{at}" for at in range(len(found))),
        "Plain.A.ordinal()",
        "Plain.B.ordinal()",
        "Given.A.v",
        "Given.B.v",
    ]
    code += f"public static void main(String[] a) {{ {''.join(f'System.out.println({n});' for n in names)} }} }}"
    Path("Main.java").write_text(code)
    output("javac", "Main.java")
    assert list(constants("java", code).values()) == numbers(output("java", "-cp", ".", "Main"))


def test_c_sharp():
    atoms = ["1", "33", "0xFFFFFFFF", "017", "7u", "5L", "int.MaxValue"]
    found = expressions(
        atoms, ["-", "~", "(byte)", "(short)", "(uint)"], ["+", "*", "-", "|", "&", "^"]
    )
    found += ["1 << 33", "1u << 31", "-8 >> 1", "'a' + 1"]
    code = "class Program {\n" + "".join(
        f"const long N{at} = unchecked({e});\n" for at, e in enumerate(found)
    )
    code += "enum Small : byte { A = 0xfe, B }\nenum Bits : uint { A, B = 1 << 4, C = ~B, D = (uint)Small.B }\n"
    names = [name.removeprefix("Program.") for name in constants("cs", code + "}")]
    code += f"static void Main() {{ {''.join(f'System.Console.WriteLine((long){n});' for n in names)} }} }}"
    Path("main.cs").write_text(code)
    output("mcs", "main.cs")
    assert len(names) == len(found) + 6
    assert list(constants("cs", code).values()) == numbers(output("mono", "main.exe"))


def test_javascript():
    atoms = ["1", "33", "0xFFFFFFFF", "0o17", "0b101", "4294967296", "1_000"]
    found = expressions(atoms, ["-", "~"], ["+", "-", "<<", ">>", ">>>", "|", "&", "^"])
    code = (
        "const All = Object.freeze({"
        + "".join(f"N{at}: {e},\n" for at, e in enumerate(found))
        + "});"
    )
    shown = output("node", "-e", code + "console.log(JSON.stringify(Object.values(All)))")
    assert list(constants("js", code).values()) == json.loads(shown)


@pytest.mark.parametrize(
    ("suffix", "code", "expected"),
    [
        (
            "ts",
            "export const enum E { A, 'B' = 5, C, D = E.C << 1, S = 's' }",
            {"E.A": 0, "E.B": 5, "E.C": 6, "E.D": 12, "E.S": "s"},
        ),
        ("ts", "declare enum E { A, B = 2 } declare const N: 3;", {"E.A": None, "E.B": 2, "N": 3}),
        (
            "ts",
            "namespace N { export const K = { A: 1, B: 2 ** 3 } as const }",
            {"N.K.A": 1, "N.K.B": 8},
        ),
        ("js", "var E; (function (E) { E[E['A'] = 4] = 'A'; })(E || (E = {}));", {"E.A": 4}),
        (
            "js",
            "exports.A = 1; module.exports = { B: 7 / 2, kinds: { C: 3n } }",
            {"A": 1, "B": None, "kinds.C": 3},
        ),
        (
            "cs",
            "enum E { A,\n#if X\nB,\n#endif\nC, D = 7, F }",
            {"E.A": 0, "E.B": None, "E.C": None, "E.D": 7, "E.F": 8},
        ),
        ("java", "enum E { A(1, 2), B(3), C }", {"E.A": None, "E.B": 3, "E.C": None}),
        ("java", "interface I { int A = B; int B = A; }", {"I.A": None, "I.B": None}),
        (
            "go",
            'package p\nconst A = C.UPSTREAM\nconst B = ^Other(0)\nconst N = len("ab")',
            {"A": None, "Other.B": None, "N": None},
        ),
        (
            "py",
            "if new:\n    MAX = 21\nelse:\n    MAX = 15\nNEXT = MAX + 1",
            {"MAX": None, "NEXT": None},
        ),
        (
            "py",
            "E = IntEnum('E', {'A': 1})\nF = [('B', 2)]\nG = dict(C=3)",
            {"E.A": 1, "F.B": 2, "G.C": 3},
        ),
        ("py", "class E(Base, Enum):\n    A = auto()\nX = run(1)", {"E.A": None, "X": None}),
        ("h", "typedef enum { A, B = 2, C = ..., ... } e;", {"e.A": None, "e.B": 2, "e.C": None}),
        ("cs", "namespace N;\nclass K { const int A = 1; }", {"K.A": 1}),
        ("h", "#ifdef NEW\n#define A 1\n#else\n#define A 2\n#endif", {"A": None}),
    ],
)
def test_forms_and_unknowns(suffix, code, expected):
    assert constants(suffix, code) == expected


@pytest.mark.parametrize(
    ("suffix", "code"),
    [
        ("py", "A = 1\nB = 2 +* 3\nC = 4\n"),
        ("py", "A = 1\nB = (2,\nC = 4\n"),
        ("rs", "const A: u8 = 1;\nconst B: u8 = 2 +/ 3;\nconst C: u8 = 4;\n"),
        ("go", "package p; const A = 1\nconst B = 2 +/ 3\nconst C = 4\n"),
        ("java", "interface I { int A = 1;\nint B = 2 +/ 3;\nint C = 4; }\n"),
        ("cs", "enum E { A = 1,\nB = 2 +/ 3,\nC = 4 }\n"),
        ("ts", "enum E { A = 1,\nB = 2 +* 3,\nC = 4 }\n"),
        ("c", "enum E { A = 1 };\nenum F { B = 2\n#define C 4\n"),
    ],
)
def test_a_syntax_error_costs_only_its_statement(suffix, code):
    binding = binding_of(f"code.{suffix}", code)
    assert {each.name: each.value for each in binding.constants if each.value} == {"A": 1, "C": 4}
    assert [each.page for each in binding.warnings] == [f"code.{suffix}:2"]


SAMPLES = {
    "py": "from .a import *\nclass E(Flag):\n    A = auto()\n    B = (A | 2, 'b')\nX, Y = range(2)\nK.Z = K(ord('z'))\nT = {'A': -1}\nf = lambda a: a << 1\nW = f(2)\n",
    "h": "#define A (1u << 2)\ntypedef enum e : int { B = A, C,\n#if X\nD,\n#endif\n} t;\nconstexpr int K{(int) 3};\n",
    "rs": "#[repr(u8)] enum E { A = (1 << 2) as u8, B }\nimpl S { const C: S = S { bits: !0 }; const D: S = S(Self::C.0); }\nm! { struct F: u8 { const G = 1 | Self::H.bits(); } enum I { J } }",
    "go": "package p\ntype K uint8\nconst (\nA K = ^K(iota) + (1)\nB\nC, D = 'a', -2\n)\n",
    "java": 'class K { static final int A = (byte) (1 >>> 2), B = -A; static final K C = new K(1); enum E { D(1, "d"), F } }',
    "cs": "namespace N; class K { const int A = unchecked((int) 1u) + (2); enum E : byte { B = ~A,\n#if X\nC\n#endif\n} }",
    "ts": "export enum E { A = (1 as any) ** 2, 'B' }\nconst O = f({ C: -1n, D: { F: 2 } } as const);\nexports.G = 3; E[E['H'] = 4] = 'H'; declare const I: 5;",
}


@pytest.mark.parametrize("suffix", SAMPLES)
def test_damaged_code_is_read_without_a_crash(suffix):
    chance = random.Random(3)
    for _ in range(int(os.environ.get("EXAMPLES", "300"))):
        code = SAMPLES[suffix]
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(code))
            code = (
                code[:at]
                + chance.choice(["", "", *"(){}[],;=#\n\0é"])
                + code[at + chance.randint(0, 4) :]
            )
        lines = code.encode().split(b"\n")
        for each in binding_of(f"code.{suffix}", code).constants:
            if literal := each.literal:
                assert lines[literal.line - 1][literal.column :].startswith(literal.text.encode())


@pytest.mark.parametrize(
    ("suffix", "code"),
    [
        ("rs", "#[repr(u8)]\npub enum Mode { Slow, Fast = 1 << 3, Full }"),
        ("cs", "public enum Mode { Slow, Fast = 1 << 3, Full }"),
        ("ts", "const bit = (n: number) => 1 << n;\nexport enum Mode { Slow, Fast = bit(3), Full = 9 }"),
        ("go", "package m\ntype Mode int\nconst (\nSlow Mode = iota\nFast Mode = iota + 7\nFull\n)"),
        ("java", "enum Mode { Slow(0), Fast(bit(3)), Full(9); Mode(int v) {} static int bit(int n) { return 1 << n; } }"),
        ("h", "enum Mode {\n  Slow,\n  // ...\n  Fast = 1 << 3,\n  // ...\n  Full\n};"),
        ("py", "def bit(n): return 1 << n\nclass Mode(IntEnum):\n    Slow = 0\n    Fast = bit(3)\n    Full = auto()"),
    ],
)  # fmt: skip
def test_extract_and_check_read_the_same_values(suffix, code):
    assert list(constants(suffix, code).values()) == [0, 8, 9]
    assert values(enumcat.extract(f"code.{suffix}")) == {"Slow": 0, "Fast": 8, "Full": 9}


@pytest.mark.parametrize(
    ("suffix", "code", "expected"),
    [
        ("js", "const B = 4; const O = { B: 8, X: B | 2 };", 6),
        ("ts", "const B = 4; class K { static B = 8; static X = B | 2; }", 6),
        ("js", '(Kind => { Kind["X"] = "x"; })(Kind || (Kind = {}));', "x"),
        ("js", '(function (Kind)\n{ Kind["X"] = "x"; })(Kind || (Kind = {}));', "x"),
        ("js", "let n = 0; n += 1; const X = n;", None),
        ("ts", "declare namespace N { enum E { X } }", None),
        ("rs", "const B: u8 = 4; struct S; impl S { const B: u8 = 8; const X: u8 = B | 2; }", 6),
        ("rs", "const B: u8 = 8; mod s { pub const B: u8 = 4; } mod p { use super::s::B; const X: u8 = B; }", 4),
        ("rs", "const B: u8 = 8; mod p { const X: u8 = B; }", None),
        ("rs", "const A: u64 = 1; const X: u64 = (A | (1 << 40)) as u64;", 2**40 + 1),
        ("rs", "const X: u64 = (1 << 31) as u64;", 2**64 - 2**31),
        ("rs", "const X: u32 = !0 >> 1;", 2**31 - 1),
        ("rs", "# [repr (u8)] enum E { A , # [cfg (windows)] W , X }", None),
        ("java", "class O { static final int B = 8; static class P { static final int B = 4; } static class C extends P { static final int X = B; } }", 4),
        ("rs", "mod w { pub const B: u8 = 8; } mod u { pub const B: u8 = 4; }\n#[cfg(windows)]\nuse w::B;\n#[cfg(unix)]\nuse u::B;\nconst X: u8 = B;", None),
        ("rs", "mod a { pub const B: u8 = 8; } mod b { pub const B: u8 = 4; } use a::*; use b::B; const X: u8 = B;", 4),
        ("java", "class O { static final int B = 8; static class C { static final int B; static { B = 4; } static final int X = B; } }", None),
        ("java", "class O { static final int B = 8; static class C { static int B = 4; static final int X = B; } }", None),
        ("java", "class P { private static final int B = 4; } class O { static final int B = 8; static class C extends P { static final int X = B; } }", 8),
        ("java", "interface I<T> {} interface J<T> {} interface M { int B = 4; } class O { static final int B = 8; static class C implements I<O>, M, J<O> { static final int X = B; } }", 4),
        ("java", "class K { static int f(long n) { return 1; } static int f(int n) { n++; return n; } static final int X = f(7); }", None),
        ("java", "enum T { A(8); T(int n) {} } enum E { X(T.A); E(T t) {} E(int n) {} }", None),
        ("cs", "class P { const int B = 4; } class O { const int B = 8; class C : P { const int X = B; } }", 8),
        ("cs", "enum E {\nX = 1\n#if WINDOWS\n| 256\n#endif\n}", None),
        ("java", "class K { static final int X = 0_755; }", 0o755),
        ("cs", "class O { const int B = 8; class P { public const int B = 4; } class C : P { const int X = B; } }", 4),
        ("cs", "class K {\n#if MAC\n#else\nconst int X = 9;\n#endif\n}", 9),
        ("cs", "enum E {\n#if MAC\nX = 30,\n#else\nX = 10,\n#endif\n}", None),
        ("py", "class E(IntEnum):\n    _ignore_ = ['S']\n    S = 10\n    __p = 20\n    X = auto()", 1),
        ("py", "class E(Enum):\n    def __new__(cls, n):\n        m = object.__new__(cls)\n        m._value_ = n + 1\n        return m\n    X = 1", None),
        ("py", "class F(IntFlag):\n    A = 1\nclass G(IntFlag):\n    X = ~F.A", None),
        ("py", "from enum import *\nfrom enum import auto\nauto = count\nclass E(Enum):\n    X = auto()", None),
        ("py", "type H = int\nclass Box[T]: pass\nprint 'old'\nX = 4", 4),
        ("py", "E = IntFlag('E', 'A B X')", 4),
        ("h", "enum E { A, // c:\\ \nZ,\nX };", 1),
    ],
)  # fmt: skip
def test_the_value_of_x(suffix, code, expected):
    (value,) = (value for name, value in constants(suffix, code).items() if name.endswith("X"))
    assert value == expected


@pytest.mark.parametrize(
    "files",
    [
        {"a.h": '#include "b.h"\n#define X (BASE + 1)', "b.h": "#define BASE 4"},
        {"p/a.py": "from p import b\nX = b.BASE + 1", "p/b.py": "BASE = 4"},
        {"src/a.rs": "use crate::b::*;\nconst X: u8 = BASE + 1;", "src/b.rs": "const BASE: u8 = 4;"},
        {"a.go": "package p\nconst X = Base + 1", "b.go": "package p\nconst Base = 4"},
        {"api/a.go": 'package api\nimport types "x.org/m/v2"\nconst X = types.Base + 1', "v2/a.go": "package v2\nconst Base = 4", "types/a.go": "package types\nconst Base = 9", "go.mod": "module x.org/m"},
        {"app/c/a.go": 'package c\nimport "x.org/m/rpc/c"\nconst X = c.Base + 1', "rpc/c/a.go": "package c\nconst Base = 4", "app/c/b.go": "package c\nconst Base = 9", "go.mod": "module x.org/m"},
        {"c/a.go": 'package c\nimport "x.org/m/v2"\nconst X = m.Base + 1', "a.go": "package m\nconst Base = 4", "go.mod": "module x.org/m/v2"},
        {"src/lib.rs": "mod parse;\npub use parse::parse;\nconst X: u8 = parse::BASE + 1;", "src/parse.rs": "pub const BASE: u8 = 4;"},
        {"p/A.java": "package p; import q.B; class A { static final int X = B.BASE + 1; }", "q/B.java": "package q; class B { static final int BASE = 4; }", "p/B.java": "package p; class B { static final int BASE = 9; }"},
        {"A.java": "package p; import static q.B.BASE; class A { static final int X = BASE + 1; }", "B.java": "package q; class B { static final int BASE = 4; }"},
        {"a.cs": "using Q; class A { const int X = B.Base + 1; }", "b.cs": "namespace Q { class B { public const int Base = 4; } }"},
        {"a.ts": "import { BASE } from './b.js';\nconst X = BASE + 1;", "b.ts": "export const BASE = 4;"},
    ],
    ids=lambda files: next(iter(files)),
)  # fmt: skip
def test_a_constant_may_come_from_another_checked_file(files):
    write_files(Path(), files)
    user = Codebase([name for name in files if name != "go.mod"]).bindings[next(iter(files))]
    assert [(constant.name, constant.value) for constant in user.constants] == [("X", 5)]


@pytest.mark.parametrize(
    ("suffix", "code"),
    [
        ("rs", "mod w { pub const B: u8 = 8; }\n#[cfg(windows)]\nuse w::*;\n#[cfg(unix)]\nuse libc::*;\n#[repr(u8)] pub enum E { A = B }"),
        ("hpp", "enum F { X = 1 };\nconstexpr F operator~(F a) { return F(3 ^ int(a)); }\nenum E { A = ~X };"),
        ("py", "if TYPE_CHECKING:\n    class E(Enum):\n        A = 1\nelse:\n    E = make()"),
        ("py", "class E(Enum):\n    A = 1\nE.A._value_ = 5"),
        ("py", "def shift(c): return other(c)\n@shift\nclass E(Enum):\n    A = 1"),
    ],
)  # fmt: skip
def test_what_other_code_may_change_is_no_value(suffix, code):
    Path(f"code.{suffix}").write_text(code)
    assert values(enumcat.extract(f"code.{suffix}"))["A"] is None
