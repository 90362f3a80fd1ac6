"""Conditions, includes and macros that make members, with gcc as the oracle."""

import pytest

from support import codes, compiled_values, member, read, values


def header(code, **options):
    return read(f"```cpp\n{code}\n```", **options)


@pytest.mark.parametrize(
    "code",
    [
        "enum E { A,\n#ifdef __linux__\nB,\n#endif\nZ };",
        "#include <endian.h>\nenum E {\n#if __BYTE_ORDER == __BIG_ENDIAN\nZ = 1\n#else\nZ = 2\n#endif\n};",
        "#define ABI 2\nenum E {\n#if ABI >= 2 && !defined(_WIN32)\nB,\n#endif\nZ };",
        "enum E {\n#if defined(__linux__) || OTHER\nB,\n#elif MORE\nC, D,\n#endif\nZ };",
        "#ifndef N\n#define N 3\n#endif\nenum E { A = 1\n#if N > 2\n| 4\n#endif\n, Z };",
        "#ifdef _WIN32\n#define N 1\n#else\n#define N 2\n#endif\nenum E { Z = N };",
        "#define N 1\n#undef N\n#define N 2\nenum E { Z = N };\n#undef N\n#define N 3",
        "#ifdef _MSC_VER\nenum E { Z = 1 };\n#else\nenum E { A, B, Z };\n#endif",
        "#define LIST(X) X(A, 1) X(B, 4)\nenum E {\n#define X(n, v) k##n = v,\nLIST(X)\n#undef X\nZ };",
        "#define MORE A, B,\nenum E { MORE Z };",
        "#define ALL(...) __VA_ARGS__,\nenum E { ALL(A, B = 7, C) Z };",
        "#define P_(a, b) a##b\n#define P(a, b) P_(a, b)\n#define HEX 0x\nenum E { Z = P(HEX, 1f) };",
        "#define VALUE(n) = n\nenum E { A VALUE(5), Z };",
        "enum E {\n#define N 4\nA = N,\n#undef N\nZ };",
        "constexpr int kBase = 1 << 4;\nstatic unsigned const kMore{kBase + 1};\nenum E { Z = kMore };",
        "typedef unsigned char byte;\nconst byte k = 260;\nenum E { Z = k + (byte)257 };",
        "const int k = 1;\nvoid f(const int k = 2) { const int Z2 = 3; }\nenum E { Z = k };",
    ],
)
def test_what_the_source_settles_is_confirmed(code):
    found = member(header(code), "Z")
    assert [found.value] == compiled_values(code, ["Z"])


@pytest.mark.parametrize(
    "code",
    [
        "enum E {\n#ifdef EXTRA\nA,\n#endif\nZ };",
        "enum E {\n#if __GNUC__ > 9\nA,\n#endif\nZ };",
        "#ifdef EXTRA\n#define MORE\n#endif\nenum E {\n#ifdef MORE\nA,\n#endif\nZ };",
        "const Opaque k = -1;\nenum E { Z = k };",
        *(
            f"const int K = 1;\nnamespace o {{ const int K = 2; }}\n{scope} enum E {{ Z = K }}; }};"
            for scope in (
                "namespace n { [[maybe_unused]] constexpr int K = 2;",
                "struct S { DEFINE(K, 2);",
                "namespace n { using o::K;",
                "namespace n { namespace d { const int K = 2; } using namespace d;",
                "namespace n { inline namespace v1 { const int K = 2; }",
                "template <int K> struct T {",
            )
        ),
        "typedef char T;\ntemplate <class T> struct S { enum { Z = sizeof(T) }; };",
        '#define K 1\n#pragma push_macro("K")\n#undef K\n#define K 7\n#pragma pop_macro("K")\nenum { Z = K };',
    ],
)
def test_what_it_does_not_settle_is_unknown(code):
    assert member(header(code), "Z").value is None


@pytest.mark.parametrize(
    ("define", "value"),
    [({"ABI": 2}, 1), ({"ABI": 1}, 0), ({"ABI": False}, 0), ({"ABI": "1 + 1"}, 1)],
)
def test_define_decides_an_if(define, value):
    assert (
        member(header("enum E {\n#if ABI >= 2\nA,\n#endif\nZ };", define=define), "Z").value
        == value
    )


def test_define_outranks_the_platform():
    code = "enum E {\n#ifdef _WIN32\nA,\n#endif\nZ };"
    assert (values(header(code)), codes(header(code))) == ({"A": None, "Z": 0}, ["not-compiled"])
    assert values(header(code, define={"_WIN32": True})) == {"A": 0, "Z": 1}


def test_a_default_for_a_macro_of_the_system_is_a_guess():
    code = "#include <limits.h>\n#ifndef PATH_MAX\n#define PATH_MAX 1024\n#endif\nenum E { Z = PATH_MAX };"
    assert member(header(code), "Z").guess == 1024


def test_a_define_that_nothing_asks_about_warns():
    assert codes(header("enum E { Z };", define={"ABI": 2})) == ["unmatched-rule"]


@pytest.mark.parametrize(
    "code",
    [
        "enum { N = 1 };\nstruct B { enum { N = 2 }; };\nstruct D : B { enum { Z = N }; };",
        "namespace n { typedef unsigned char u8; }\n#define ID(x) ((n::u8)(x))\nenum { Z = ID(258) };",
        "enum { Z = UINT32_C(1) << 1 };",
        "enum { K };\nnamespace n { constexpr int J = 3, K = J - 1; enum { Z = K }; }",
        "enum { K };\nnamespace n { constexpr int K(2); enum { Z = K }; }",
    ],
)
def test_bases_casts_sized_literals_and_other_declarators(code):
    assert member(header(code), "Z").value == 2
