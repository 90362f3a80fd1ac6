import random

import pytest

from support import codes, compiled_values, member, read, values


@pytest.mark.parametrize(
    ("expression", "value", "basis"),
    [
        ("0x1F", 31, "stated"),
        ("0100", 64, "stated"),
        ("0b101", 5, "stated"),
        ("1'000'000", 1_000_000, "stated"),
        ("(-1)", -1, "stated"),
        ("18446744073709551615ULL", 2**64 - 1, "stated"),
        ("'}'", 125, "stated"),
        (r"'\n'", 10, "stated"),
        ("'RIFF'", 0x52494646, "stated"),
        ("1 << 31", -(2**31), "computed"),
        ("1u << 31", 2**31, "computed"),
        ("~0u", 2**32 - 1, "computed"),
        ("-7 / 2", -3, "computed"),
        ("-7 % 2", -1, "computed"),
        ("-1 < 0u", 0, "computed"),
        ("1 ? -1 : 0u", 2**32 - 1, "computed"),
        ("(unsigned char)300", 44, "computed"),
        ("static_cast<std::int8_t>(200)", -56, "computed"),
        ("uint16_t{7} + sizeof(long)", 15, "computed"),
        ("UINT64_C(1) << 40", 2**40, "computed"),
        ("UINT32_MAX", 2**32 - 1, "computed"),
        ("(std::numeric_limits<short>::max)() - 1", 32766, "computed"),
        ("1 /* one */ + 2", 3, "computed"),
    ],
)
def test_an_initialiser_has_the_compilers_value(expression, value, basis):
    found = member(read(f"enum E {{ A = {expression} }};"), "A")
    assert (found.value, found.basis) == (value, basis)


@pytest.mark.parametrize(
    "expression",
    [
        "1 << 32",
        "0x7fffffff + 1",
        "1 / 0",
        "09",
        "1.5",
        "(gint)1",
        "f(1)",
        "sizeof(S)",
        "'é'",
        "1 +",
        "",
    ],
)
def test_what_the_page_does_not_settle_is_unknown_up_to_the_next_initialiser(expression):
    catalogue = read(f"enum E {{ A = {expression}, B, C = 5, D }};")
    assert values(catalogue) == {"A": None, "B": None, "C": 5, "D": 6}
    assert codes(catalogue) == ["unknown-value"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("enum E : uint8_t { A = 255, Z };", None),
        ("enum E : uint32_t { A = 1, Z = ~A };", 2**32 - 2),
        ("enum E : Opaque { A = 1, Z = A << 1 };", 2),
        ("enum E : Opaque { A = 1, Z = ~A };", None),
        ("enum E { A = 1u, Z = ~A };", None),
        ("```c\nenum E { A = 1u, Z = ~A };\n```", -2),
        ("```cpp\nenum E { A = 1u, Z = ~A };\n```", 2**32 - 2),
        ("enum E { Z = B + 1 }; enum F { B = 4 };", 5),
        ("enum class F { B = 4 }; enum E { Z = (int)F::B };", 4),
        ("enum class F { B = 4 }; enum E { Z = B };", None),
        ("namespace a { enum { B = 1 }; } namespace b { enum { B = 2 }; enum { Z = B }; }", 2),
        ("namespace a { enum { B = 1 }; } enum { Z = B };", None),
        ("#define BASE 1 + 1\nenum E { Z = BASE * 3 };", 4),
        ("#define BIT(n) (1UL << (n))\nenum E { Z = BIT(BIT(2)) };", 16),
        ("#define U(n) n##U\nenum E { Z = U(0) - 1 };", 2**32 - 1),
        ("#ifdef A\n#define N 1\n#else\n#define N 2\n#endif\nenum E { Z = N };", None),
        ("#define Z Z\nenum E { A, Z };", 1),
    ],
)
def test_types_scopes_and_macros(code, expected):
    assert member(read(code), "Z").value == expected


def test_a_value_computed_from_a_counted_one_is_counted():
    catalogue = read("enum E { A, B, C = B << 1, D = 8, F = D | 1 };")
    bases = [m.basis for m in catalogue.enums[0].members]
    assert bases == ["counted", "counted", "counted", "stated", "computed"]


def test_aliases_are_named_or_share_an_earlier_value():
    catalogue = read("enum E { A = 1, B = A, C = 1, D = UNSEEN, F = D };")
    assert [m.alias_of for m in catalogue.enums[0].members] == [None, "A", "A", None, "D"]


def test_a_chain_of_references_may_be_longer_than_the_stack():
    chain = "".join(f"enum E{n} {{ M{n} = M{n + 1} + 1 }};\n" for n in range(1500))
    assert member(read(chain + "enum Last { M1500 = 0 };"), "M0").value == 1500


CASTS = ["int", "unsigned", "unsigned char", "short", "long long", "uint64_t", "int8_t", "uint16_t"]
OPERATORS = ["+", "-", "*", "/", "%", "|", "&", "^", "<", "==", ">=", "&&"]


def random_expression(rng, names, depth=0):
    def inner():
        return random_expression(rng, names, depth + 1)

    number = rng.choice(
        [rng.randrange(9), rng.randrange(2**16), 2**31 - 1, 2**31, 2**32 - 1, 2**40]
    )
    leaves = [
        lambda: (
            rng.choice([str, hex, "0{:o}".format])(number) + rng.choice(["", "", "u", "L", "ull"])
        ),
        lambda: rng.choice(["'a'", r"'\0'", r"'\xff'", r"'\101'", "','", "'ab'"]),
        lambda: rng.choice(names or ["1"]),
        lambda: rng.choice(names or ["2"]),
    ]
    branches = [
        lambda: f"{rng.choice('-~!')} {inner()}",
        lambda: f"({rng.choice(CASTS)}) {inner()}",
        lambda: f"({inner()} {rng.choice(['<<', '>>'])} {rng.randrange(34)})",
        lambda: f"({inner()} {rng.choice(OPERATORS)} {inner()})",
        lambda: f"{inner()} {rng.choice(OPERATORS[:8])} {inner()}",
        lambda: f"({inner()} ? {inner()} : {inner()})",
    ]
    return rng.choice(leaves + (branches if depth < 3 else []))()


def random_enum(rng, index, earlier, language):
    fixed = rng.choice([None, None, *CASTS]) if language == "cpp" else None
    names, lines = [], []
    for at in range(4):
        expression = random_expression(rng, names + earlier)
        expression = f"({fixed})({expression})" if fixed else expression
        lines.append(f"M{index}_{at}" + (f" = {expression}" if rng.random() < 0.8 else ""))
        names.append(f"M{index}_{at}")
    return f"enum E{index} {f': {fixed}' if fixed else ''} {{ {', '.join(lines)} }};", names


@pytest.mark.parametrize(("compiler", "language"), [("gcc", "c"), ("g++", "cpp")])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_generated_enums_agree_with_gcc(seed, compiler, language):
    rng = random.Random(seed)
    accepted, names = [], []
    for index in range(120):
        code, own = random_enum(rng, index, names[-8:], language)
        found = values(read(f"```{language}\n{''.join(accepted[-40:])}{code}\n```"))
        numbers = [found[name] for name in own]
        # gcc refuses what is undefined, what fits no type, and in C a count past the type's end.
        ends = {2**31 - 1, 2**32 - 1, 2**63 - 1}.intersection(numbers[:-1])
        if None not in numbers and not ends and (min(numbers) >= 0 or max(numbers) < 2**63):
            accepted.append(code)
            names += own
    source = "\n".join(accepted)
    truth = compiled_values(source, names, compiler, "-fpermissive")
    assert len(names) > 120
    ours = values(read(f"```{language}\n{source}\n```"))
    assert {name: ours[name] for name in names} == dict(zip(names, truth, strict=True))
    # With the language unsaid a value may be unknown, but never another one.
    unsaid = values(read(source))
    assert all(unsaid[name] in (None, value) for name, value in zip(names, truth, strict=True))
