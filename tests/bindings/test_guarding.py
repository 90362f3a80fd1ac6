"""What looks like a mirror is compared, or fails the gate."""

import json
from pathlib import Path

import pytest

import enumcat
from support import read, write_files

UPSTREAM = """```cpp
enum kiln_mode { KILN_MODE_IDLE, KILN_MODE_BAKE, KILN_MODE_COOL };
enum kiln_flags { KILN_FLAGS_READ = 1, KILN_FLAGS_WRITE = 2, KILN_FLAGS_ANY = 255 };
enum kiln_heat : unsigned long long { KILN_HEAT_LOW = 1, KILN_HEAT_TOP = 1ULL << 31 };
enum kiln_door { KILN_DOOR_SEAL_BROKEN = 4, KILN_DOOR_HIDDEN = SECRET };
```"""
STRINGS = {"openapi": "3", "components": {"schemas": {"Glaze": {"enum": ["matt", "high_gloss"]}}}}


def findings(files, upstream=UPSTREAM):
    write_files(Path("src"), {"anchor.h": "#define KILN_MODE_IDLE 0\n", **files})
    catalogue = read({"a.md": upstream, "b.json": json.dumps(STRINGS)})
    found = enumcat.check(catalogue, "src").findings
    return [(f.kind, f.name) for f in found if f.severity != "compatible"]


@pytest.mark.parametrize(
    ("name", "code", "wrong"),
    [
        ("a.cs", "enum KilnFlags { Read = 1, Write = 4 }", "Write"),
        ("kiln_flags.py", "READ = 1\nWRITE = 4", "WRITE"),
        ("a.py", "DOOR_SEAL_BROKEN = 5", "DOOR_SEAL_BROKEN"),
        ("a.ts", "enum KilnMode { Idle = '0', Bake = '2' }", "Bake"),
        ("a.py", "MODE_NAMES = {0: 'KILN_MODE_IDLE', 2: 'KILN_MODE_BAKE'}", "KILN_MODE_BAKE"),
        (
            "a.py",
            "ffi.cdef('enum kiln_mode { KILN_MODE_IDLE, KILN_MODE_COOL };')",
            "KILN_MODE_COOL",
        ),
        ("a.py", "import enum\nKilnMode = enum.IntEnum('KilnMode', 'BAKE IDLE')", "IDLE"),
        (
            "a.py",
            "KILN_MODE_BAKE = lib.KILN_MODE_COOL\nKILN_MODE_COOL = lib.KILN_MODE_COOL",
            "KILN_MODE_BAKE",
        ),
        ("A.java", "class A { static final int KILN_FLAGS_ANY = -1; }", "KILN_FLAGS_ANY"),
        ("A.java", "class A { static final long KILN_HEAT_TOP = 1 << 31; }", "KILN_HEAT_TOP"),
        (
            "A.java",
            "class A { static int bit(int n) { return 1 << n; } static final int KILN_FLAGS_READ = bit(1); }",
            "KILN_FLAGS_READ",
        ),
        ("a.py", "from enum import StrEnum\nclass Glaze(StrEnum):\n  MATT = 'matte'", "MATT"),
        ("A.java", 'enum Glaze { @JsonProperty("matte") MATT, HIGH_GLOSS }', "MATT"),
        ("a.cs", 'enum Glaze { [EnumMember(Value = "matte")] Matt }', "Matt"),
        ("a.go", 'package a\ntype Glaze string\nconst GlazeMatt Glaze = "mat"', "GlazeMatt"),
        (
            "a.rs",
            '#[derive(Serialize)]\n#[serde(rename_all = "lowercase")]\nenum Glaze { Matt, HighGloss }',
            "HighGloss",
        ),
    ],
)
def test_a_wrong_value_is_found(name, code, wrong):
    assert findings({name: code}) == [("wrong-value", wrong)]


@pytest.mark.parametrize(
    ("name", "code", "kind"),
    [
        ("a.py", "KILN_DOOR_HIDDEN = 7", "unverified"),
        ("a.py", "KILN_MODE_BAKE = BASE + 1", "unverified"),
        ("a.rs", "enum KilnMode { Idle = 40, Bake = 77, Cool = 90 }", "unpaired"),
        ("a.ts", "type Glaze = 'matt' | 'crackle';", "unknown-member"),
        ("A.kt", "enum class M { KILN_MODE_IDLE, KILN_MODE_COOL }", "unread-code"),
        ("A.kt", "const val KILN_MODE_BAKE = 7", "unread-code"),
        ("a.py", "KILN_MODE_BAKE = 7,", "unverified"),
        ("a.py", "X = [\nKILN_MODE_BAKE = 7 $\n", "unread-code"),
    ],
)
def test_what_cannot_be_compared_fails_the_gate(name, code, kind):
    assert [found for found, _ in findings({name: code})] == [kind]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("A.java", "class A { static final byte KILN_FLAGS_ANY = -1; }"),
        ("a.go", "package a\nconst KilnDoorSealBroken = C.KILN_DOOR_SEAL_BROKEN"),
        ("a.py", "KILN_DOOR_HIDDEN = lib.KILN_DOOR_HIDDEN"),
        ("A.kt", "// enumcat: ignore\nenum class M { KILN_MODE_IDLE, KILN_MODE_COOL }"),
        ("a.py", "# enumcat: mirrors KILN_MODE_BAKE\nBAKE = 1\nCOOL = 2"),
    ],
)
def test_what_is_right_passes(name, code):
    assert findings({name: code}) == []


def test_a_linked_folder_is_checked():
    write_files(Path("other"), {"a.py": "KILN_MODE_BAKE = 2"})
    Path("src").mkdir()
    Path("src/link").symlink_to("../other")
    Path("other/loop").symlink_to("../src")
    assert findings({}) == [("wrong-value", "KILN_MODE_BAKE")]


def test_a_fix_writes_the_suffix_of_a_long():
    Path("A.java").write_text("class A { static final long KILN_HEAT_TOP = 0x40; }")
    enumcat.check(read(UPSTREAM), "A.java", fix=True, unsafe_fixes=True)
    assert "0x80000000L;" in Path("A.java").read_text()


@pytest.fixture
def project(cli):
    def set_up(code, keys=""):
        config = (
            '[library.y]\nsource = "y"\nbindings = "b.py"\n'
            '[library.x]\nsource = "x/{release}"\nreleases = ["1", "2"]\nbindings = "b.py"\n'
        )
        files = {
            "x/1/a.h": "enum pump { PUMP_SLOW = 1, PUMP_FAST = 2, PUMP_GREY = 3 };",
            "x/2/a.h": "enum pump { PUMP_SLOW = 100, PUMP_FAST = 300, PUMP_GRAY = 3 };",
            "y/a.h": "enum valve { VALVE_SHUT = 1, VALVE_OPEN = 2, PUMP_SLOW = 1 };",
        }
        write_files(Path(), {**files, "b.py": code, "enumcat.toml": config + keys})
        assert cli("refresh").code == 0

    return set_up


def test_a_group_that_once_agreed_stays_a_mirror(project):
    project(
        "import enum\nclass Pump(enum.IntEnum):\n SLOW = 1\n FAST = 2\n GREY = 3\nVALVE_SHUT = 1"
    )
    found = {f.name: (f.kind, f.renamed_to) for f in enumcat.check("x").findings}
    assert found["FAST"] == ("wrong-value", None)
    assert found["GREY"] == ("removed-member", "PUMP_GRAY")


def test_bindings_release_holds_the_code_to_a_release(project):
    project("# enumcat: mirrors x:pump\nFAST = 2\n\nVALVE_SHUT = 1", 'bindings_release = "1"')
    assert not enumcat.check().fails()


def test_an_idle_library_hides_no_findings(project, cli):
    project("PUMP_FAST = 2")
    done = cli("check")
    assert "PUMP_FAST is 2" in done.out
    assert "mirrors a member of y" in done.err
    assert done.code == 2


def test_what_is_right_for_one_library_is_no_finding_for_another(project):
    project("# enumcat: mirrors y:valve\nPUMP_SLOW = 1\n\nPUMP_FAST = 300")
    assert not enumcat.check().fails()


def test_the_summary_counts_what_is_not_guarded_and_sarif_has_each_finding(cli):
    write_files(Path(), {"up.md": UPSTREAM, "a b.py": "KILN_MODE_BAKE = 2\nTIMEOUT = 5"})
    out = cli("check", "up.md", "a b.py", "--verbose").out
    assert "a b.py:2: not guarded: TIMEOUT" in out
    assert "1 more not guarded" in out
    log = json.loads(cli("check", "up.md", "a b.py", "--format", "sarif").out)
    result = log["runs"][0]["results"][0]
    assert (result["ruleId"], result["level"]) == ("wrong-value", "error")
    assert result["locations"][0]["physicalLocation"]["artifactLocation"] == {"uri": "a%20b.py"}


def test_a_comment_within_a_paragraph_exempts_one_constant():
    code = "class A {\n const int KILN_MODE_IDLE =\n  0;\n // enumcat: ignore\n const int KILN_MODE_BAKE = 7;\n const int KILN_MODE_COOL = 7;\n}"
    assert findings({"a.cs": code}) == [("wrong-value", "KILN_MODE_COOL")]


def test_a_choice_at_run_time_is_unknown():
    code = (
        "class A { const int X = 1, Y = 2; static readonly int KILN_MODE_COOL = B.IsSet ? X : Y; }"
    )
    assert findings({"a.cs": code}) == [("unverified", "KILN_MODE_COOL")]


def test_an_exact_name_wins_over_one_with_underscores():
    upstream = (
        UPSTREAM + "\n```c\nenum { LWT_A, LWT_B, __LWT_MAX };\n#define LWT_MAX (__LWT_MAX - 1)\n```"
    )
    write_files(
        Path(), {"up.md": upstream, "a.py": "LWT_A, LWT_B, __LWT_MAX = range(3)\nLWT_MAX = 2"}
    )
    wrong = [f.name for f in enumcat.check("up.md", "a.py").findings if f.kind == "wrong-value"]
    assert wrong == ["LWT_MAX"]


def test_a_java_enum_without_numbers_goes_by_its_ordinals():
    code = "enum KilnMode { IDLE(X.values()), COOL(Y.values()), UNKNOWN(null); KilnMode(Object[] all) {} }"
    assert findings({"A.java": code}) == [("wrong-value", "COOL")]


def test_a_misspelt_library_fails_the_gate(project):
    project("# enumcat: mirrors libx:pump\nFAST = 7\n\nPUMP_FAST = 300\nVALVE_SHUT = 1")
    assert [f.cause for f in enumcat.check().findings if f.kind == "unpaired"] == [
        "there is no library libx"
    ]


def test_a_list_of_strings_mirrors_a_string_enum():
    assert findings({"a.ts": 'const Glaze = ["matt", "high-gloss"] as const;'}) == [
        ("wrong-value", "high-gloss")
    ]
