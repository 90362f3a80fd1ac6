import json
import random

import pytest

import enumcat
from support import codes, enum, member, read, values


def python(body, bases="Enum", before=""):
    lines = "".join(f"    {line}\n" for line in body.split("; "))
    return read(f"```python\n{before}\nclass E({bases}):\n{lines}```")


@pytest.mark.parametrize(
    ("bases", "body", "expected"),
    [
        ("Enum", "A = 'x'; B = 1.5; C = True; D = -3", ["x", 1.5, True, -3]),
        ("Enum", "A = auto(); B = 7; C = auto(); D = 2; F = auto()", [1, 7, 8, 2, 9]),
        ("Flag", "A = auto(); B = auto(); C = A | B; D = auto()", [1, 2, 3, 4]),
        ("StrEnum", "Up = auto(); B = 'b' + 'c'", ["up", "bc"]),
        ("str, Enum", "A = 1; B = 'b',", ["1", "b"]),
        ("IntEnum", "A = B = auto(); C = auto()", [1, 1, 2]),
        ("IntEnum", "A = 1 << 70; _ignore_ = 'x'; f = lambda self: 1", [2**70]),
        ("Enum", "A = (1, 2); B = 2j; C = None; D = object(); F = 1e999", [None] * 5),
        ("Enum", "A = f(); B = auto(); C = 3", [None, None, 3]),
        ("Mixin, Enum", "A = auto(); B = 2", [None, None]),
        ("other.StrEnum", "A = auto()", [None]),
        ("Enum", "A = 1; if X:;     B = auto(); C = auto()", [1, None, None]),
        ("Enum", "def __new__(cls, v):;     o._value_ = v + 1; A = 1", [None]),
        ("Enum", "def __new__(cls, v):;     o._value_ = v; A = 1", [1]),
        ("Enum", "def __new__(cls, v, label):;     o._value_ = v; A = 1, 'one'", [1]),
        ("Enum", "def __new__(cls, v):;     setattr(o, '_value_', -v); A = 1", [None]),
        ("Enum", "_ignore_ = ['STEP']; STEP = 10; A = auto(); B = STEP", [1, 10]),
        ("Enum", "MOST = nonmember(10); A = auto(); B = MOST + 1; C = member(3)", [1, 11, 3]),
        ("Enum", "if X:;     A: int = 7; B = auto()", [7, None]),
    ],
)
def test_members_have_the_interpreters_values(bases, body, expected):
    found = [m.value for m in enum(python(body, bases), "E").members]
    assert [(type(value), value) for value in found] == [(type(value), value) for value in expected]


def test_a_member_of_another_enum_is_a_number_only_through_value_or_int():
    catalogue = python("A = F.X.value + 1; B = F.X", before="class F(Enum):\n    X = 4")
    assert values(catalogue, "E") == {"A": 5, "B": None}


def test_nothing_from_a_page_is_run(tmp_path):
    catalogue = python(f"A = open({str(tmp_path / 'made')!r}, 'w').write('x')")
    assert member(catalogue, "A").value is None
    assert codes(catalogue) == ["unknown-value"]
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize("base", ["Enum", "IntEnum", "Flag", "IntFlag"])
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_generated_enums_agree_with_the_interpreter(base):
    rng = random.Random(base)
    for _ in range(25):
        lines = []
        for at in range(6):
            one, two = (rng.choice([f"M{n}" for n in range(at)] + ["3"]) for _ in range(2))
            forms = [
                "auto()",
                "auto()",
                f"1 << {rng.randrange(70)}",
                f"{one} | {two}",
                f"({one} + 5) // 2",
            ]
            lines.append(f"M{at} = {rng.choice(forms)}")
        namespace = {}
        exec(f"from enum import *\nclass E({base}):\n    " + "\n    ".join(lines), namespace)
        truth = {name: each.value for name, each in namespace["E"].__members__.items()}
        assert values(python("; ".join(lines), base)) == truth


@pytest.mark.parametrize(("package", "value"), [("enum", "get"), ("strenum", None)])
def test_only_the_standard_str_enum_lowers_a_name(package, value):
    catalogue = python("GET = auto()", "StrEnum", before=f"from {package} import StrEnum")
    assert values(catalogue) == {"GET": value}


@pytest.mark.parametrize(
    ("before", "bases", "body"),
    [
        ("class StrEnum(str, Enum): pass", "StrEnum", "A = auto()"),
        (
            "class H(int):\n def __new__(cls, n): return int.__new__(cls, n + 100)",
            "H, Enum",
            "A = 1",
        ),
        ("def auto(): return 10", "Enum", "A = auto()"),
        ("EINVAL = 1\nfrom errno import *", "Enum", "A = EINVAL"),
        ("K = 1\ndef f():\n global K\n K = 2\nf()", "Enum", "A = K"),
    ],
)
def test_what_the_module_redefines_gives_no_wrong_value(before, bases, body):
    namespace = {}
    exec(f"from enum import *\n{before}\nclass E({bases}):\n {body}", namespace)
    assert member(python(body, bases, before), "A").value in (None, namespace["E"].A.value)


def test_bytes_are_kept_apart_from_strings(tmp_path):
    code = "import enum\nclass K(bytes, enum.Enum):\n    A = b'8B\\xff'\n    B = 3\n"
    enumcat.save(read({"a.py": code}), tmp_path / "c.json")
    members = json.loads((tmp_path / "c.json").read_text())["enums"][0]["members"]
    assert [member["value"] for member in members] == [{"hex": "3842ff"}, None]
    assert "A = b'8B\\xff'" in enumcat.export(tmp_path / "c.json", to="python").text
    assert "C cannot express b'8B" in enumcat.export(tmp_path / "c.json", to="c").text
    changed = read({"a.py": code.replace("8B", "8C")})
    assert [change.kind for change in enumcat.diff(tmp_path / "c.json", changed).changes] == [
        "value-changed"
    ]
