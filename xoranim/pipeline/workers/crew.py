"""Workers that outlast a build, so that the next, which someone is waiting for, finds them with our code loaded."""

from contextlib import suppress
from pathlib import Path

import psutil

from xoranim.errors import BuildError
from xoranim.pipeline.workers.job import Job
from xoranim.pipeline.workers.pool import Pool
from xoranim.pipeline.workers.processes import Worker, dismiss, hire

_KEPT = 2
_AHEAD = ("xoranim.pipeline.freshness.tracker", "xoranim.pipeline.runs")
_MEEK = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)


class Crew(Pool):
    """Scenes run at a low priority, on a spare worker, so that every core draws a beat while its scene runs on."""

    spare = 1

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self._understudy: list[Worker] = []

    def stand_by(self) -> None:
        """Have a worker get ready for the next scene."""
        with suppress(BuildError, OSError):  # The next build will meet that too, and report it.
            self._understudy = self._understudy or [hire(self._root, True, _AHEAD)]

    def close(self) -> None:
        kept = [connection for connection in self._workers if connection not in self._busy][:_KEPT]
        self._dismiss_all(kept)

    def disband(self) -> None:
        self._dismiss_all()
        while self._understudy:
            dismiss(self._understudy.pop())

    def _hire(self, job: Job) -> Worker:
        if not job.runs_scene:
            return super()._hire(job)
        hired = self._understudy.pop() if self._understudy else super()._hire(job)
        if not hired.process.is_alive():
            dismiss(hired)
            hired = super()._hire(job)
        with suppress(psutil.Error):
            psutil.Process(hired.process.pid).nice(_MEEK)
        return hired
