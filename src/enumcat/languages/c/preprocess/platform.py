"""The macros of gcc and glibc on x86-64 Linux, as far as they do not depend on a version."""

import re

_LITTLE, _BIG = "1234", "4321"

PREDEFINED = {
    **dict.fromkeys(
        ("__linux__", "__linux", "__gnu_linux__", "__unix__", "__unix", "__ELF__"), "1"
    ),
    **dict.fromkeys(("__x86_64__", "__x86_64", "__amd64__", "__amd64", "__LP64__", "_LP64"), "1"),
    "__STDC__": "1",
    "__BYTE_ORDER__": _LITTLE,
    "__ORDER_LITTLE_ENDIAN__": _LITTLE,
    "__ORDER_BIG_ENDIAN__": _BIG,
    "__CHAR_BIT__": "8",
    "__SIZEOF_SHORT__": "2",
    "__SIZEOF_INT__": "4",
    **dict.fromkeys(("__SIZEOF_LONG__", "__SIZEOF_LONG_LONG__", "__SIZEOF_POINTER__"), "8"),
    "__SIZEOF_SIZE_T__": "8",
}
# These are defined, but their values depend on the compiler's version.
VERSIONED = frozenset({"__GNUC__", "__GNUC_MINOR__", "__GLIBC__"})
CPLUSPLUS = "201703L"
# A system header defines these. Code that uses the value has included it; `#ifdef` may not have.
FROM_SYSTEM_HEADERS = {
    **dict.fromkeys(("__BYTE_ORDER", "BYTE_ORDER", "__LITTLE_ENDIAN", "LITTLE_ENDIAN"), _LITTLE),
    **dict.fromkeys(("__BIG_ENDIAN", "BIG_ENDIAN"), _BIG),
    "__WORDSIZE": "64",
    "CHAR_BIT": "8",
}

_OF_OTHERS = re.compile(
    r"""_{0,2}WIN(?:32|64)(?:__|_WCE)? | _WINDOWS | _MSC_VER | _M_(?:IX86|X64|AMD64|ARM|ARM64)
      | __(?: APPLE | MACH | ANDROID | CYGWIN | MINGW(?:32|64) | (?:Free|Net|Open)BSD | DragonFly
            | EMSCRIPTEN | HAIKU | QNX(?:NTO)? | BORLANDC | clang | OBJC | CUDACC | ASSEMBLER
            | i386 | arm | aarch64 | powerpc(?:64)? | ppc | mips | sparc | s390x? | wasm
            | BIG_ENDIAN | LITTLE_ENDIAN | ARMEB | MIPSEB | ILP32 | CHAR_UNSIGNED )__
      | __riscv | __sun | __hpux | _AIX | __INTEL_COMPILER
      | (?:\w*_)?DOXYGEN(?:_\w*)? | SWIG | Q_(?:CLANG_)?QDOC | __GI_SCANNER__""",
    re.VERBOSE,
)
_LIKE_POSIX = re.compile(
    r"E[A-Z0-9]{2,15}|SIG[A-Z]+|[A-Z]+_MAX|MAX[A-Z]+LEN"
    r"|(?:O|S|F|AF|PF|SO|SOCK|MSG|MAP|SEEK|IPPROTO)_\w+"
)


def is_undefined(name: str) -> bool:
    """Whether only another system, processor, compiler or tool defines the macro."""
    return bool(_OF_OTHERS.fullmatch(name))


def may_be_the_systems(name: str) -> bool:
    """Whether the name looks like that of an error number, a signal, a limit or a flag of POSIX."""
    return bool(_LIKE_POSIX.fullmatch(name))
