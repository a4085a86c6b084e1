"""A build backend that copies sayable-speech's files out of the repository, and calls setuptools.

The copy is a complete project, so the sdist builds without the repository. Nothing is written to
the source folder, which may be read-only.
"""

import shutil
import tomllib
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from setuptools import build_meta

# NOTICE is cut at this line.
FULL_ONLY = "The rest of this file concerns sayable, and not sayable-speech."

# The files to leave out, by folder. Only the harness and term translation read them. The table of
# pronunciations stays, because harness models in storage format 1 have no copy of it.
LEFT_OUT = {
    "sayable": {"competition", "features", "models", "oov"},
    "features/tables": {"acronyms.tsv.xz", "cased.tsv.xz", "clusters.tsv.xz", "spellings.tsv.xz"},
}


def build_wheel(
    wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None
) -> str:
    return _build(build_meta.build_wheel, wheel_directory, config_settings)


def build_sdist(sdist_directory: str, config_settings: Any = None) -> str:
    return _build(build_meta.build_sdist, sdist_directory, config_settings)


def _build(hook: Callable[[str, Any], str], output: str, config_settings: Any) -> str:
    here, output = Path.cwd(), str(Path(output).resolve())
    if (here / "sayable").is_dir():  # This is an unpacked sdist.
        return hook(output, config_settings)
    with TemporaryDirectory() as scratch, chdir(scratch):
        _copy_project(here, here.parents[1])
        return hook(output, config_settings)


def _copy_project(here: Path, root: Path) -> None:
    """Copy the project into the working folder."""
    project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))
    private = project["tool"]["setuptools"]["exclude-package-data"]["*"]
    is_unwanted = shutil.ignore_patterns("__pycache__", ".*", *private)

    def ignore(folder: str, names: list[str]) -> set[str]:
        left_out = LEFT_OUT.get(Path(folder).relative_to(root).as_posix(), set())
        return left_out | is_unwanted(folder, names)

    for source, target in [("sayable", ""), ("features", "features"), ("models", "models")]:
        shutil.copytree(root / source, Path("sayable", target), ignore=ignore)
        for path in [Path("sayable"), *Path("sayable").rglob("*")]:
            path.chmod(0o755 if path.is_dir() else 0o644)
    for path in (
        here / "backend.py",
        here / "pyproject.toml",
        here / "README.md",
        root / "LICENSE",
    ):
        shutil.copyfile(path, path.name)
    notice, _ = (root / "NOTICE").read_text("utf-8").split(FULL_ONLY)
    Path("NOTICE").write_text(notice.rstrip() + "\n", "utf-8")
    Path("MANIFEST.in").write_text("include backend.py\n")
    for group in ("speech", "speech-models"):
        Path(f"{group}.txt").write_text("\n".join(project["dependency-groups"][group]) + "\n")
