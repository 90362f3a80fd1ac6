"""Which constants are taken for mirrors, and which are left alone."""

from pathlib import Path

import pytest

import enumcat
from support import read

UPSTREAM = """
enum usb_error { USB_SUCCESS, USB_ERROR_IO = -1, USB_ERROR_BUSY = -2, USB_ERROR_PIPE = -3 };
enum usb_class_code { USB_CLASS_PER_INTERFACE, USB_CLASS_AUDIO, USB_CLASS_COMM, USB_CLASS_HID };
enum usb_descriptor { USB_DT_DEVICE = 1, USB_DT_CONFIG, USB_DT_STRING, USB_DT_HUB };
enum usb_key { USB_KEY_0 = 48, USB_KEY_1, USB_KEY_TAB = 9, USB_KEY_ESCAPE = 27, USB_KEY_SPACE = 32, USB_KEY_DELETE = 127 };
enum class CpuPriority { kIdle, kLow, kNormal, kHigh };
enum class FlushReason { kOthers, kManualFlush, kShutDown };
namespace tcp { enum class State { Listening, Closing }; }
namespace udp { enum class State { Closing, Listening }; }
"""


def checked(name, code):
    Path(name).write_text(code)
    Path("anchor.h").write_text("#define USB_SUCCESS 0\n")
    return enumcat.check(read(UPSTREAM), [name, "anchor.h"])


def pairs(name, code):
    return {each.name: each.member for each in checked(name, code).pairs if each.file == name}


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("a.py", "_USB_ERROR_IO = 77", {"_USB_ERROR_IO": "USB_ERROR_IO"}),
        (
            "a.rs",
            "#[repr(C)] enum Error { Success, Io, Pipe }",
            {"Success": "USB_SUCCESS", "Io": "USB_ERROR_IO", "Pipe": "USB_ERROR_PIPE"},
        ),
        (
            "a.go",
            "package p\nconst (\nClassPerInterface Class = iota\nClassAudio\n)",
            {"ClassPerInterface": "USB_CLASS_PER_INTERFACE", "ClassAudio": "USB_CLASS_AUDIO"},
        ),
        (
            "a.java",
            "enum FlushReason { MANUAL((byte) 1), SHUTDOWN((byte) 2) }",
            {"MANUAL": "kManualFlush", "SHUTDOWN": "kShutDown"},
        ),
        (
            "a.ts",
            "enum Key { Num0 = 48, Num1, Tab }",
            {"Num0": "USB_KEY_0", "Num1": "USB_KEY_1", "Tab": "USB_KEY_TAB"},
        ),
        (
            "a.py",
            "DT_HUB = 1\nDT_STRING = 2\nERROR_IO = -1\nERROR_PIPE = 4\nTIMEOUT = 5",
            {
                "DT_HUB": "USB_DT_HUB",
                "DT_STRING": "USB_DT_STRING",
                "ERROR_IO": "USB_ERROR_IO",
                "ERROR_PIPE": "USB_ERROR_PIPE",
            },
        ),
        (
            "a.h",
            "enum { myClassAudio = 1, myClassComm, myClassHid };",
            {
                "myClassAudio": "USB_CLASS_AUDIO",
                "myClassComm": "USB_CLASS_COMM",
                "myClassHid": "USB_CLASS_HID",
            },
        ),
        (
            "a.ts",
            "namespace Flush { export enum REASON { OTHERS, MANUAL } }",
            {"OTHERS": "kOthers", "MANUAL": "kManualFlush"},
        ),
        (
            "a.py",
            "MY_DT_CS_DEVICE = 2\nMY_DT_CS_CONFIG = 3\nMY_DT_CS_HUB = 5\nMY_DT_DEVICE = 1\nMY_DT_CONFIG = 2\nMY_DT_HUB = 4",
            {f"MY_DT_{n}": f"USB_DT_{n}" for n in ("DEVICE", "CONFIG", "HUB")},
        ),
        (
            "a.rs",
            "enum FlushReason { ManualFlush, ShutDown }",
            {"ManualFlush": "kManualFlush", "ShutDown": "kShutDown"},
        ),
        (
            "a.cs",
            "namespace N;\nenum TcpState { Listening, Closing }",
            {"Listening": "Listening", "Closing": "Closing"},
        ),
    ],
)
def test_respelled_names_are_paired(name, code, expected):
    assert pairs(name, code) == expected


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.java", "enum Priority { LOW, NORMAL, HIGH }"),
        ("a.py", "USB_DT_DEVICE_SIZE = 18\nUSB_DT_CONFIG_SIZE = 9\nUSB_DT_HUB_SIZE = 7"),
        ("a.py", "DESCRIPTOR_SIZES = {'DEVICE': 18, 'CONFIG': 9, 'STRING': 2, 'HUB': 7}"),
        ("a.py", "MESSAGES = {'USB_ERROR_IO': 'I/O', 'USB_ERROR_BUSY': errno.EBUSY}"),
        ("a.ts", "enum Error { Io = 'io', Busy = 'busy', Pipe = 'pipe' }"),
        ("a.py", "RETRIES = {'USB_ERROR_IO': 3, 'USB_ERROR_BUSY': 10}"),
        ("a.py", "AUDIO = 1\nIO = -1\nLOW = 1"),
        ("a.rs", "enum Other { First = 1, Second = 2, Third = 3, Fourth = 4 }"),
    ],
)
def test_lookalikes_are_left_alone(name, code):
    assert pairs(name, code) == {}


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("enum State { Listening, Closing }", "fits several enums"),
        ("enum Shortcut { Delete, Space, Escape, Tab }", "has a numbering of its own"),
        ("enum Error { Io, Busy, Pipe }", "has a numbering of its own"),
        ("enum Error { Io = 404, Busy = 503, Pipe = 500 }", "has a numbering of its own"),
    ],
)
def test_a_doubt_fails_the_gate(code, reason):
    result = checked("a.rs", code)
    assert [each.file for each in result.pairs] == ["anchor.h"]
    (finding,) = (found for found in result.findings if found.file == "a.rs")
    assert (finding.kind, finding.line) == ("unpaired", 1)
    assert reason in finding.cause
    assert result.fails()


def test_a_comment_ties_a_block_to_an_enum():
    code = "// enumcat: mirrors CpuPriority\n#[repr(u8)]\nenum Priority {\n Low,\n High,\n}"
    assert pairs("a.rs", code) == {"Low": "kLow", "High": "kHigh"}


def test_a_tie_that_ties_nothing_is_not_silent():
    result = checked("a.rs", "// enumcat: mirrors CpuPrio\nenum Priority { Low }")
    assert "did you mean CpuPriority?" in result.findings[0].cause
    with pytest.raises(enumcat.InputError, match=r"a\.rs:1: no constant here"):
        checked("a.rs", "// enumcat: mirrors CpuPriority\nenum Priority { Urgent }")


def test_ignore_exempts_a_line_or_the_block_that_it_heads():
    code = """
USB_ERROR_IO = 5  # enumcat: ignore
USB_ERROR_BUSY = 5
# enumcat: ignore
USB_DT_HUB = 5
USB_DT_STRING = 5

# enumcat: ignore
USB_CLASS_HID = 5
USB_CLASS_COMM = 5

USB_CLASS_AUDIO = 5
class Key(IntEnum):  # enumcat: ignore
    TAB = 5
    SPACE = 5
"""
    assert list(pairs("a.py", code)) == ["USB_ERROR_BUSY", "USB_DT_STRING", "USB_CLASS_AUDIO"]
