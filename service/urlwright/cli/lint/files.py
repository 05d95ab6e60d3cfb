"""Which files are linted, and how one is replaced."""

import errno
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from pathspec import GitIgnoreSpec

_VERSION_CONTROL = {".git", ".hg", ".svn", ".jj"}

OnError = Callable[[OSError], None]


class Exclusions:
    """Patterns as in a `.gitignore` that stands in `folder`."""

    def __init__(self, patterns: Sequence[str], folder: Path) -> None:
        self._spec = GitIgnoreSpec.from_lines(patterns)
        self._folder = folder

    def covers(self, path: Path, named: Path) -> bool:
        """Match from the folder or, for a path outside it, from the path that was `named`."""
        if not self._spec.patterns:
            return False
        absolute = Path(os.path.abspath(path))  # noqa: PTH100 - links are not to be followed
        if absolute.is_relative_to(self._folder):
            return self._spec.match_file(absolute.relative_to(self._folder))
        return self._spec.match_file(path.name if path == named else path.relative_to(named))


def files_under(
    paths: Iterable[Path], exclusions: Sequence[Exclusions], on_error: OnError
) -> list[Path]:
    """Return each file once. One that is named counts even if git ignores it."""
    files: dict[str, Path] = {}
    for named in paths:
        for path in sorted(_in_folder(named, on_error)) if named.is_dir() else [named]:
            if not any(it.covers(path, named) for it in exclusions):
                files.setdefault(os.path.realpath(path), path)
    return list(files.values())


def _in_folder(folder: Path, on_error: OnError) -> Iterator[Path]:
    listed = _known_to_git(folder)
    for path in _walked(folder, on_error) if listed is None else listed:
        try:
            # A link may lead out of the folder, and reading a pipe would never end.
            if path.is_file() and not path.is_symlink():
                yield path
        except OSError as error:
            on_error(error)


def _known_to_git(folder: Path) -> list[Path] | None:
    """Return what git tracks or would add. None where it is not in use, or ignores the folder."""
    absolute = folder.resolve()
    if not any((it / ".git").exists() for it in (absolute, *absolute.parents)):
        return None
    with suppress(FileNotFoundError):
        listing = _git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        if listing.returncode:
            if b"not a git repository" in listing.stderr:
                return None
            why = os.fsdecode(listing.stderr).partition("\n")[0]
            raise OSError(errno.EIO, f"git cannot list the files here ({why})", str(folder))
        if listing.stdout or _git(folder, "check-ignore", "--quiet", ".").returncode:
            return [folder / os.fsdecode(name) for name in listing.stdout.split(b"\0")[:-1]]
        return None
    raise OSError(errno.ENOENT, "git is needed to tell which files it ignores", str(folder))


def _git(folder: Path, *arguments: str) -> "subprocess.CompletedProcess[bytes]":
    # A repository's own configuration could name a program to run as its monitor.
    command = ["git", "-c", "core.fsmonitor=false", *arguments]
    in_english = os.environ | {"LC_ALL": "C"}
    return subprocess.run(command, cwd=folder, env=in_english, capture_output=True, check=False)


def _walked(folder: Path, on_error: OnError) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = set(folders) - _VERSION_CONTROL
        yield from (Path(parent, name) for name in names)


def replace(path: Path, content: bytes) -> None:
    """Replace a file whole or not at all, keeping its mode and any link that leads to it."""
    target = path.resolve()
    if not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".urlwright-")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(descriptor)
        owner = target.stat()
        with suppress(PermissionError, AttributeError):
            os.chown(draft, owner.st_uid, owner.st_gid)
        shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
