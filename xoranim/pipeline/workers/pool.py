"""The queue of jobs that workers take from, the most urgent first."""

import heapq
import itertools
import os
import pickle
from collections.abc import Collection
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import cast

import psutil

from xoranim.errors import BuildError
from xoranim.pipeline.workers.job import Job
from xoranim.pipeline.workers.processes import Worker, dismiss, hire
from xoranim.pipeline.workers.processes import shut_down as shut_down
from xoranim.pipeline.workers.processes import warm_up as warm_up


def default_size(pixels: int) -> int:
    """As many workers as there are cores for this process, and memory for at this frame size."""
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1
    memory = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # A container's limits, where it has any.
        memory = min(memory, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, -(-quota // period))
    return int(max(1, min(cores, memory // (600_000_000 + 100 * pixels))))


class Pool:
    spare = 0
    """Workers beyond the default size."""

    def __init__(self, root: Path) -> None:
        self.size, self._root = 1, root
        self._queue: list[tuple[float, int, Job]] = []
        self._tickets = itertools.count()
        self._workers: dict[Connection, Worker] = {}
        self._busy: dict[Connection, Job] = {}

    def submit(self, job: Job) -> None:
        heapq.heappush(self._queue, (-job.urgency, next(self._tickets), job))

    def step(self) -> bool:
        """Start what can start, and wait briefly for word from a worker. False once nothing is left."""
        while self._queue and len(self._busy) < self.size:
            self._start(heapq.heappop(self._queue)[2])
        for connection in cast(list[Connection], wait(list(self._busy), 0.05) if self._busy else []):
            self._hear(connection)
        return bool(self._busy or self._queue)

    def close(self) -> None:
        self._dismiss_all()

    def _hire(self, job: Job) -> Worker:
        return hire(self._root, warm=job.runs_scene)

    def _start(self, job: Job) -> None:
        for connection, each in list(self._workers.items()):
            if connection not in self._busy and not each.process.is_alive():
                self._dismiss(connection)
        idle = [connection for connection in self._workers if connection not in self._busy]
        if idle and not job.runs_scene:
            connection = idle[0]
        else:
            if len(self._workers) >= self.size:
                self._dismiss(idle[0])
            hired = self._hire(job)
            connection = hired.connection
            self._workers[connection] = hired
        self._busy[connection] = job
        with suppress(ConnectionError):  # A worker that has died is noticed when it is listened to.
            connection.send_bytes(pickle.dumps((job.function, job.args)))

    def _hear(self, connection: Connection) -> None:
        job = self._busy[connection]
        try:
            kind, value = connection.recv()
        except (EOFError, OSError):
            self._dismiss(connection)
            job.failed(BuildError("a worker died, perhaps for lack of memory; run again, with a smaller -j if so"))
            return
        if kind == "news":
            job.news(value)
            return
        if kind == "outdated":
            self._dismiss(connection)
            return self.submit(job)
        if job.runs_scene:
            self._dismiss(connection)
        else:
            del self._busy[connection]
        (job.done if kind == "done" else job.failed)(value)

    def _dismiss_all(self, but: Collection[Connection] = ()) -> None:
        for connection in self._workers.keys() - but:
            self._dismiss(connection)
        self._queue.clear()

    def _dismiss(self, connection: Connection) -> None:
        job = self._busy.pop(connection, None)
        dismiss(self._workers.pop(connection), ran_scene=bool(job and job.runs_scene))
