"""The files that a batch writes, and the care that none of them destroys another."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from pronounce.batch.report.page import is_report
from pronounce.batch.summary import is_summary
from pronounce.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Outputs:
    results: Path | None = None
    resume: bool = False
    summary: Path | None = None
    report: Path | None = None
    by: str | None = None
    textgrids: Path | None = None

    def check(self, manifest: Path) -> None:
        """Refuse now what would fail only after all the scoring."""
        if self.resume and not self.results:
            raise InputError("--resume needs --output, the file to go on with")
        if self.by and not (self.summary or self.report):
            raise InputError("--by needs --summary or --report")
        check_suffix("--summary", self.summary, ".csv")
        check_suffix("--report", self.report, ".html")
        taken = [manifest]
        for path in filter(None, (self.results, self.summary, self.report)):
            check_place(path)
            if any(_is_same_file(path, other) for other in taken):
                raise InputError(f"cannot write {path}: this batch already uses that file")
            taken.append(path)
        if self.textgrids and self.textgrids.exists() and not self.textgrids.is_dir():
            raise InputError(f"--textgrids {self.textgrids}: that is a file, not a folder")

    def check_nothing_is_lost(self, columns: set[str] | None) -> None:
        """`columns` are the manifest's, if they are known."""
        if self.summary:
            check_replaceable(self.summary, "summary", lambda path: is_summary(path, columns))
        if self.report:
            check_replaceable(self.report, "class report", is_report)

    @contextmanager
    def claim_results(self) -> Iterator[None]:
        """Keep every other batch out of the results' file."""
        if not self.results or (self.results.exists() and not self.results.is_file()):
            yield  # a pipe or a device
            return
        with _locked(self.results):
            if not self.resume and has_content(self.results):
                raise InputError(f"{self.results} exists: add --resume, or give a new --output")
            yield


def check_suffix(option: str, path: Path | None, suffix: str) -> None:
    if path and path.suffix.lower() != suffix.lower():
        raise InputError(f"{option} {path}: the name must end in {suffix}")


def check_place(path: Path) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"cannot write {path}: name a file in a folder that exists")


def check_replaceable(path: Path, kind: str, is_ours: Callable[[Path], bool]) -> None:
    if has_content(path) and not is_ours(path):
        raise InputError(
            f"{path} exists, and is not a {kind} as pronounce left it: move it, or give a new name"
        )


def has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """By a file beside it, as resuming may replace the file itself. A crash frees the lock."""
    from filelock import FileLock, Timeout

    real = path.resolve()
    marker = real.with_name(f".{real.name}.pronounce-lock")
    try:
        held = FileLock(marker).acquire(blocking=False)
    except Timeout:
        raise InputError(f"another batch is writing {path}: wait for it to end") from None
    with held:
        try:
            yield
        finally:
            with suppress(OSError):  # Windows cannot delete an open file
                marker.unlink()


def _is_same_file(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)
    return one.resolve() == other.resolve()
