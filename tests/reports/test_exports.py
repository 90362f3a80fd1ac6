"""Each export is imported or compiled, and must give back every value that it can hold."""

import csv
import io
import json

import pytest

import enumcat
from enumcat import Catalogue, Enum, Member
from enumcat.catalogue.store import to_json
from enumcat.reports.exports import c, export_enums, python, rust
from enumcat.reports.exports.shaping import shape
from support import ROOT, SHARED, SITES, needs_shared, run_compiled

BREAKOUT = '=cmd() */ /* ??/ """ \\\n#error no\r\u2028\u202e\0 \\'


def make(name, values, **facts):
    members = tuple(
        Member(
            name=key,
            value=value,
            basis="unknown" if value is None else "stated",
            description=BREAKOUT,
        )
        for key, value in values.items()
    )
    return Enum(name=name, members=members, description=BREAKOUT, **facts)


WORDS = [
    "None",
    "class",
    "int",
    "self",
    "Self",
    "type",
    "mro",
    "name",
    "_",
    "_x_",
    "__y",
    "linux",
    "None_",
    "é",
]
AWKWARD = Catalogue(
    library=BREAKOUT,
    enums=(
        make("Keywords", {word: at for at, word in enumerate(WORDS)}),
        make("a::Mode", {"On": 1, "Lit": 1, "Off": 0}, scoped=True, underlying_type="uint8_t"),
        make("b::Mode", {"On": 2, "Off": -1}),
        make(None, {"Mode": 3, "Keywords": 4}),
        make("Flags", {"A": 1, "B": 2, "AB": 3, "Top": 2**63}, flags=True),
        make(
            "Wide",
            {"Low": -(2**63), "Least": -(2**31), "High": 2**64 - 1, "Huge": 2**100, "Vast": 2**200},
        ),
        make(
            "Text",
            {"Odd": BREAKOUT.replace("\0", ""), "Micro": "µ1", "lower": "x"},
            language="python",
        ),
        make("enum", {"Yes": True, "Half": 0.5, "Tiny": 1e-30, "Word": "w"}),
        make("Partly", {"Known": 1, "Hidden": None}),
        make("Unknown", {"Nothing": None}),
    ),
)


def corpus():
    """All the corpus's enums as one catalogue, so that their names clash as much as they can."""
    archives = sorted((SHARED / "corpus").glob("*.tar.xz"))
    return Catalogue(
        enums=tuple(each for archive in archives for each in enumcat.extract(archive).enums)
    )


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(lambda: AWKWARD, id="awkward"),
        pytest.param(
            lambda: enumcat.extract(
                SITES / "doxygen-traps", SITES / "autodoc", ROOT / "fixtures/pages"
            ),
            id="fixtures",
        ),
        pytest.param(corpus, id="corpus", marks=[needs_shared, pytest.mark.slow]),
    ],
)
def catalogue(request):
    return request.param()


def exported(catalogue, target, language):
    """The text, and each member that the language can hold as (type, name in the text, true value)."""
    shaped, _ = shape(catalogue.enums, language.DIALECT)
    members = []
    for each, original in zip(shaped, catalogue.enums, strict=True):
        held = [
            m.value
            for m in original.members
            if m.value is not None and language.DIALECT.can_express(m.value)
        ]
        members += [
            (each.name, constant.name, value)
            for constant, value in zip(each.constants, held, strict=True)
        ]
    return export_enums(catalogue, catalogue.enums, target)[0], members


def test_python(catalogue):
    text, members = exported(catalogue, "python", python)
    namespace = {}
    exec(compile(text, "export.py", "exec"), namespace)
    assert [namespace[owner][name].value for owner, name, _ in members] == [
        value for *_, value in members
    ]


@pytest.mark.parametrize(
    ("compiler", "suffix", "standard"), [("gcc", ".c", "c11"), ("g++", ".cc", "gnu++17")]
)
def test_c(catalogue, compiler, suffix, standard):
    def show(name, value):
        if isinstance(value, str):
            return f"hex({name});"
        if isinstance(value, float):
            return f'__builtin_printf("%.17g\\n", {name});'
        return (
            f'__builtin_printf("%lld\\n", (long long){name});'
            if value < 0
            else f'__builtin_printf("%llu\\n", (unsigned long long){name});'
        )

    text, members = exported(catalogue, "c", c)
    helper = 'void hex(const char *s) { while (*s) __builtin_printf("%02x", *s++ & 255); __builtin_puts(""); }'
    body = "\n".join(show(name, value) for _, name, value in members)
    source = f"{text}{text}{helper}\nint main(void) {{\n{body}\n}}\n"
    printed = run_compiled(
        compiler, source, suffix, f"-std={standard}", "-Wall", "-pedantic", "-Werror"
    )
    assert read_back(printed, members) == [value for *_, value in members]


def test_rust(catalogue):
    def show(path, value):
        if isinstance(value, str):
            return f"hex({path})"
        cast = "" if isinstance(value, float) else " as i128"
        return f"({path}{cast}).to_string()"

    text, members = exported(catalogue, "rust", rust)
    helper = 'fn hex(s: &str) -> String { s.bytes().map(|b| format!("{:02x}", b)).collect() }'
    rows = [f"|| {show(f'e::{owner}::{name}', value)}," for owner, name, value in members]
    main = f'fn main() {{ let all: &[fn() -> String] = &[{"".join(rows)}]; for f in all {{ println!("{{}}", f()); }} }}'
    printed = run_compiled(
        "rustc",
        f"mod e {{\n{text}}}\n#[allow(dead_code)] {helper}\n{main}",
        ".rs",
        "--edition=2021",
        "-Dwarnings",
    )
    assert read_back(printed, members) == [value for *_, value in members]


def read_back(printed, members):
    return [
        bytes.fromhex(line).decode() if isinstance(value, str) else json.loads(line)
        for line, (*_, value) in zip(printed.splitlines(), members, strict=True)
    ]


def test_a_sheet_holds_no_formula(catalogue):
    rows = list(csv.DictReader(io.StringIO(export_enums(catalogue, catalogue.enums, "csv")[0])))
    members = [m for each in catalogue.enums for m in each.members]
    for row, member in zip(rows, members, strict=True):
        if type(member.value) is int:
            assert int(row.pop("value")) == member.value
        assert not [cell for cell in row.values() if cell.startswith(("=", "+", "-", "@"))]


@pytest.mark.parametrize(("target", "inexpressible"), [("python", 0), ("c", 2), ("rust", 1)])
def test_what_is_left_out_gets_a_comment_and_a_warning(tmp_path, cli, target, inexpressible):
    (tmp_path / "c.json").write_text(to_json(AWKWARD), encoding="utf-8")
    code, out, err = cli("export", "c.json", "Partly", "Wide", "--to", target, "--strict")
    assert code == 1
    assert "Hidden is left out: its value is unknown." in out
    assert "Partly: left out Hidden, since the value is unknown" in err
    assert out.count("cannot express") == inexpressible
    assert "Keywords" not in out
