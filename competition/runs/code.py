"""Records the code that made a run: its commit, its uncommitted edits and its files' hashes."""

import hashlib
import json
import shutil
import subprocess
from pathlib import Path

import sayable.competition
import sayable.features
import sayable.models
from sayable.competition.runs.folder import Run
from sayable.runtime import storage

# What can change a prediction. In a checkout the folders lie at its top, and else in the package.
_PACKAGES = [Path(p.__path__[0]) for p in (sayable.models, sayable.features, sayable.competition)]
_IRRELEVANT = {"__pycache__", "kaggle", "report"}
CHECKOUT = _PACKAGES[0].resolve().parent

# An untracked file elsewhere may be data or a credential, and a run's folder gets passed around.
_SOURCE_FOLDERS = ["competition", "features", "models", "sayable"]


def current_commit() -> str | None:
    """Return the commit of the checkout that sayable runs from, marked if it has edits."""
    commit = _git("rev-parse", "--verify", "--quiet", "HEAD").decode().strip()
    return commit + "-dirty" * bool(uncommitted_diff()) if commit else None


def uncommitted_diff() -> bytes:
    """Return the checkout's edits and its new source files, as a patch for `git apply`."""
    # The user's git configuration must not change the patch's form.
    diff = ["diff", "--binary", "--no-color", "--no-ext-diff", "--no-textconv"]
    diff += "--src-prefix=a/", "--dst-prefix=b/"
    untracked = _git("ls-files", "-z", "--others", "--exclude-standard", "--", *_SOURCE_FOLDERS)
    names = untracked.decode(errors="surrogateescape").split("\0")[:-1]
    new_files = (_git(*diff, "--no-index", "--", "/dev/null", name) for name in names)
    return b"".join([_git(*diff, "HEAD"), *new_files])


def source_hashes() -> dict[str, str]:
    """Return a hash of each source file that can change a prediction. It needs no git."""
    return {
        path.relative_to(package.parent).as_posix(): storage.digest(path)[:16]
        for package in _PACKAGES
        for path in sorted(package.rglob("*"))
        if path.is_file() and _IRRELEVANT.isdisjoint(path.relative_to(package).parts)
    }


def code_hash() -> str:
    """Return one short hash for all of `source_hashes`."""
    return hashlib.sha256(json.dumps(source_hashes()).encode()).hexdigest()[:12]


def record_code(run: Run) -> None:
    """Store `code.json` with the run, and `code.diff` if the checkout has edits."""
    run.write("code", source_hashes())
    if diff := uncommitted_diff():
        with storage.atomic(run.diff) as draft:
            draft.write_bytes(diff)


def _git(*arguments: str) -> bytes:
    if not (CHECKOUT / ".git").exists() or not shutil.which("git"):
        return b""
    command = ["git", "--no-optional-locks", "-C", str(CHECKOUT), *arguments]
    return subprocess.run(command, capture_output=True, check=False).stdout
