"""Rewrites the commands that messages suggest, so that they work when pasted into a shell."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

# A suggested command follows a colon or a backtick, or starts a line. "sayable needs" is prose.
_SUGGESTED = re.compile(
    r"(^ *|: |`)(?:(sayable)(?= (?:blend|compare|download|errors|oov|predict|report|runs?|say"
    r"|scores?|submit|train|tune|validate)\b)|(kaggle)(?= (?:auth|competitions) ))",
    re.MULTILINE,
)


def program(name: str) -> str:
    """Return how to call a program of this environment: by name, or else by its quoted path.

    The programs that `run.sh` installs are not on the PATH.
    """
    installed, found = Path(sys.executable).with_name(name), shutil.which(name)
    if not installed.is_file() or (found and installed.samefile(found)):
        return name
    is_near = Path.cwd() in installed.parent.parents
    return shlex.quote(os.path.relpath(installed) if is_near else str(installed))


def pasteable(message: str) -> str:
    """Apply `program` to each `sayable` or `kaggle` command that a message suggests."""
    return _SUGGESTED.sub(lambda match: match[1] + program(match[2] or match[3]), message)
