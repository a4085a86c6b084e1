"""Records the code that made a run: its commit, its uncommitted edits and its files' hashes.

Run folders get shared, so only source files and tables that can change a prediction are recorded.
Any other file in a checkout may hold credentials or private data.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import sayable.models
from sayable.competition.runs.folder import Run
from sayable.runtime import storage

# The root of a checkout, or the `sayable` package of an installed copy.
CHECKOUT = Path(sayable.models.__path__[0]).resolve().parent

_SOURCE = re.compile(
    r"""
    (?! competition/(kaggle|report)/ | models/spans/ )      # These change no prediction.
    (?:
        (competition | features | models | sayable/runtime) (/\w+)+ \.py
      | sayable/\w+\.py
      | (features | models) (/\w+)* /tables/\w+\.tsv (\.xz)?
    )
    """,
    re.VERBOSE,
)
_IMPORT = re.compile(r"^ *(?:from \S+ )?import (?:\([^)]*\)|.*)", re.MULTILINE)


def current_commit() -> str | None:
    """Return the checkout's commit, followed by "-dirty" if its source files have edits."""
    commit = _git("rev-parse", "--verify", "--quiet", "HEAD").decode().strip()
    return commit + "-dirty" * bool(uncommitted_diff()) if commit else None


def uncommitted_diff() -> bytes:
    """Return the edited, deleted and new source files, as a patch for `git apply`."""
    # The user's git configuration must not change the format of the patch.
    diff = ["diff", "--binary", "--no-color", "--no-ext-diff", "--no-textconv", "--no-renames"]
    diff += "--src-prefix=a/", "--dst-prefix=b/"
    edited = _sources(*diff, "--name-only", "-z", "--diff-filter=a", "HEAD")
    new = _sources(*diff, "--name-only", "-z", "--diff-filter=A", "HEAD")
    new += _sources("ls-files", "-z", "--others", "--exclude-standard")
    patches = [_git(*diff, "HEAD", "--", *edited)] if edited else []
    patches += (_git(*diff, "--no-index", "--", os.devnull, name) for name in new if _is_used(name))
    return b"".join(patches)


def source_hashes() -> dict[str, str]:
    """Return a hash of each source file that can change a prediction. This does not need git."""
    return {name: storage.digest(path)[:16] for name, path in _source_files().items()}


def code_hash() -> str:
    """Return one short hash of all the `source_hashes`."""
    return hashlib.sha256(json.dumps(source_hashes()).encode()).hexdigest()[:12]


def record_code(run: Run) -> None:
    """Store `code.json` with the run, and `code.diff` if the checkout has edits."""
    run.write("code", source_hashes())
    if diff := uncommitted_diff():
        with storage.atomic(run.diff) as draft:
            draft.write_bytes(diff)


def _source_files() -> dict[str, Path]:
    """Return the source files by their names in a checkout, also for an installed copy."""
    package = CHECKOUT / "sayable" if (CHECKOUT / "sayable").is_dir() else CHECKOUT
    named = {
        path.relative_to(CHECKOUT).as_posix(): path
        for folder in ("competition", "features", "models")
        for path in (CHECKOUT / folder).rglob("*")
    }
    for path in (*package.glob("*.py"), *package.glob("runtime/**/*.py")):
        named[f"sayable/{path.relative_to(package).as_posix()}"] = path
    return {n: named[n] for n in sorted(named) if _SOURCE.fullmatch(n) and named[n].is_file()}


def _is_used(name: str) -> bool:
    """Return whether a new file takes part in a run. A stray script with a key in it does not."""
    path = Path(name)
    if path.suffix != ".py" or path.stem == "__init__" or path.parent.name == "grammars":
        return True  # Tables and grammars are loaded without an import statement.
    modules = (file for file in _source_files().values() if file.suffix == ".py")
    imports = (i for file in modules for i in _IMPORT.findall(file.read_text("utf-8", "replace")))
    return any(path.stem in re.findall(r"\w+", statement) for statement in imports)


def _sources(*arguments: str) -> list[str]:
    """Return the source files among those that a git command lists."""
    return list(filter(_SOURCE.fullmatch, os.fsdecode(_git(*arguments)).split("\0")))


def _git(*arguments: str) -> bytes:
    if not (CHECKOUT / ".git").exists() or not shutil.which("git"):
        return b""
    command = ["git", "--no-optional-locks", "-C", str(CHECKOUT), *arguments]
    return subprocess.run(command, capture_output=True, check=False).stdout
