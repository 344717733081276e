"""Running a command and noting what it cost."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

XORANIM = (sys.executable, "-m", "xoranim")
MANIM = (sys.executable, "-m", "manim", "--silent", "--disable_caching", "--progress_bar", "none", "-v", "ERROR")


@dataclass(frozen=True)
class Cost:
    """Seconds of wall and CPU time, the largest process's peak in MB, and the MB of output."""

    wall: float = 0
    cpu: float = 0
    memory: float = 0
    size: float = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(
            self.wall + other.wall, self.cpu + other.cpu, max(self.memory, other.memory), self.size + other.size
        )

    def __str__(self) -> str:
        return f"{self.wall:7.2f} s wall {self.cpu:7.2f} s CPU {self.memory:6.0f} MB peak {self.size:6.2f} MB out"


def measure(folder: Path, *command: object, outputs: str = "") -> Cost:
    """Run a command in a folder. ``outputs`` is a pattern for the files whose size counts."""
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], cwd=folder, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        cost = Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000)
        if status:
            log.seek(0)
            raise RuntimeError(f"{command} failed:\n{log.read().decode()}")
    return replace(cost, size=sum(path.stat().st_size for path in folder.glob(outputs)) / 1e6) if outputs else cost


def mean(costs: list[Cost]) -> Cost:
    total = sum(costs, Cost())
    return Cost(total.wall / len(costs), total.cpu / len(costs), total.memory, total.size / len(costs))


def median(costs: list[Cost]) -> Cost:
    return sorted(costs, key=lambda cost: cost.wall)[len(costs) // 2]
