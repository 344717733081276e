"""One run of the pipeline in one output folder: it does what is stale and nothing else."""

import errno
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from filelock import FileLock, Timeout

from xoranim.errors import BadInput, BuildError
from xoranim.pipeline.freshness.manifest import Draft, Manifest
from xoranim.pipeline.freshness.proofs import Proofs
from xoranim.pipeline.recipes import Piece, Product, make_draft, maker
from xoranim.pipeline.report import Output, Report
from xoranim.pipeline.studies import Mistaken, Studies
from xoranim.pipeline.workers.job import Job
from xoranim.pipeline.workers.scheduler import Progress, Scheduler
from xoranim.store import FOLDER, Missing, Store

if TYPE_CHECKING:
    from xoranim.pipeline.workers.crew import Crew

T = TypeVar("T")


@dataclass
class Build:
    """Use through ``run``. ``watcher`` is called often while there is work, and may raise to abandon it."""

    folder: Path
    jobs: int | None = None
    force: bool = False
    watcher: Callable[[Progress], None] = lambda progress: None
    report: Report = field(default_factory=Report)
    crew: "Crew | None" = None

    def __post_init__(self) -> None:
        self.store = Store(self.folder.absolute() / FOLDER)
        self.proofs = Proofs(self.store)
        self.scheduler = Scheduler(self.store, self.jobs, self.force, self.watcher, self.crew)
        self.wait = self.scheduler.wait
        self.studies = Studies(self.proofs, self.scheduler, self.report, self.fail, self.force)

    def run(self, command: Callable[["Build"], T]) -> T:
        """Do a command with the folder locked."""
        maker.cache_clear()
        lock = self._lock()
        try:
            self.store.sweep()
            return self._attempt(command, Mistaken, Missing)
        except Missing:
            raise BuildError(f"the cache in {self.store.root} was changed during the run; run again") from None
        finally:
            if self.scheduler.close() and self.store.entries.exists():
                self.store.sweep()
                self.store.trim()
            lock.release()

    def _attempt(self, command: Callable[["Build"], T], *excused: type[Exception]) -> T:
        """A wrong assumption, or a damaged cache, has the command begin again. Finished work is kept."""
        try:
            try:
                result = command(self)
            except BadInput:
                if self.studies.unconfirmed:
                    raise Mistaken from None  # The input may be good for the code as it now is.
                raise
            self.studies.confirm()
            return result
        except excused as error:
            left = [kind for kind in excused if kind not in (Mistaken, type(error))]
        self.scheduler.close()
        vars(self.report).update(vars(Report(ran=self.report.ran)))
        self.studies = Studies(
            self.proofs, self.scheduler, self.report, self.fail, self.force, assuming=False, thorough=not left
        )
        return self._attempt(command, *left)

    @cached_property
    def manifest(self) -> Manifest:
        return Manifest(self.store, self.folder)

    def ensure(self, pieces: Iterable[Piece]) -> None:
        """Have pieces made, and wait until they can be read from the store."""
        outcomes: list[Exception | None] = []
        wanted = list(pieces)
        for piece in wanted:
            self.scheduler.start(piece, outcomes.append)
        self.wait(lambda: len(outcomes) == len(wanted))
        for error in filter(None, outcomes):
            raise error

    def make(self, products: Sequence[Product], together: bool = False) -> None:
        """Bring products up to date, and wait for all work to end.

        One that fails does not stop the others, unless they must be published ``together``.
        """
        self.manifest.require_distinct(product.path for product in products)
        self.studies.confirm()
        stale = {p.path: p for p in products if self.force or not self.manifest.current(p.path, p.key)}
        written = {product.path: False for product in products if product.path not in stale}
        drafts: dict[Path, Draft] = {}

        def publish(group: list[Draft]) -> None:
            try:
                self.manifest.publish(group)
                written.update({draft.path: True for draft in group})
            except (BuildError, OSError) as error:
                self.fail(self._name(stale[group[0].path]), error)
            for place, name in self.manifest.set_aside.items():
                self.report.note(f"{place} was not as xoranim left it, so it is kept as {name.name}")

        for product in stale.values():
            self._draft(product, lambda draft: drafts.update({draft.path: draft}) if together else publish([draft]))
        self.wait()
        if drafts and len(drafts) == len(stale):
            publish([drafts[path] for path in stale])
        for product in products:
            if product.path in written:
                for label, pieces in product.needs.items():
                    if label:
                        drawn = any(piece.key in self.scheduler.made for piece in pieces)
                        self.report.beats[label] = drawn or self.report.beats.get(label, False)
                if product.kind:
                    path = self.folder / product.path
                    self.report.outputs.append(
                        Output(product.kind, product.scene, product.beat, path, written[product.path])
                    )

    def prune(self, folder: Path, products: Sequence[Product]) -> None:
        """Remove what earlier runs wrote under a folder of the output and these products no longer include."""
        kept = {product.path for product in products}
        self.manifest.retract(
            [path for path in self.manifest.paths() if path.is_relative_to(folder) and path not in kept]
        )

    def fail(self, name: str, error: Exception) -> None:
        """Note that a scene or an output failed. Bad input and a damaged cache stop the whole run."""
        self.proofs.note(vars(error))
        if isinstance(error, BadInput | Missing):
            raise error
        self.report.failures.setdefault(name, error)

    def _lock(self) -> FileLock:
        lock = FileLock(self.store.root / "lock")
        try:
            self.store.create()
            if not all(os.access(folder, os.W_OK) for folder in (self.folder, self.store.entries, self.store.scratch)):
                raise PermissionError(errno.EACCES, "it is read-only")
            while not _acquire(lock):
                self.watcher(Progress(doing=f"waiting for another run in {self.folder}"))
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise
            raise BadInput(f"-o {self.folder}: cannot be used as a folder ({error.strerror})") from None
        return lock

    def _name(self, product: Product) -> str:
        return product.scene or str(self.folder / product.path)

    def _draft(self, product: Product, then: Callable[[Draft], None]) -> None:
        """Have a product's pieces made, and then the product itself, under a temporary name."""
        name = self._name(product)
        pieces = {piece.key: piece for group in product.needs.values() for piece in group}
        outcomes: list[Exception | None] = []
        draft = self.store.temporary(product.path.suffix)

        def done(digest: str) -> None:
            then(Draft(draft, product.path, product.key, digest))

        def ready(error: Exception | None) -> None:
            outcomes.append(error)
            if error:
                self.fail(name, error)
            elif len(outcomes) > len(pieces) and not any(outcomes):
                args = (draft, product.function, product.args)
                failed = partial(self.fail, name)
                doing = f"writing {product.path.name}"
                self.scheduler.submit(Job(make_draft, args, 20, doing, done, failed, writes_output=True))

        for piece in pieces.values():
            self.scheduler.start(piece, ready)
        ready(None)


def _acquire(lock: FileLock) -> bool:
    try:
        lock.acquire(timeout=0.1)
    except Timeout:
        return False
    return True
