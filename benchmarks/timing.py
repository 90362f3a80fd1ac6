"""Timing a process."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]
ENUMCAT = Path(sys.executable).with_name("enumcat")


class Cost(NamedTuple):
    """What one run of a command took."""

    seconds: float
    megabytes: float
    cpu_seconds: float


def once(command: Command, results: Sequence[int] = (0, 1)) -> Cost:
    """Run a command to its end. Any exit code but those `results` is a failure."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in results:
        raise subprocess.CalledProcessError(process.returncode, command)
    unit = 2**20 if sys.platform == "darwin" else 2**10
    seconds = time.perf_counter() - started
    return Cost(seconds, usage.ru_maxrss / unit, usage.ru_utime + usage.ru_stime)


def compare(title: str, commands: dict[str, Command], rounds: int) -> None:
    """Print each command's median and its ratio to the first. They take turns, after a warm-up."""
    runs = [[once(command) for command in commands.values()] for _ in range(rounds + 1)][1:]
    medians = [sorted(costs)[rounds // 2] for costs in zip(*runs, strict=True)]
    print(f"\n{title} (median of {rounds})")
    for name, cost in zip(commands, medians, strict=True):
        ratio = cost.seconds / medians[0].seconds
        print(f"  {name:38} {cost.seconds:7.3f} s {ratio:6.2f} x {cost.megabytes:6.0f} MB")
