"""Keeps build files out of the source folder, which is read-only in a Kaggle dataset.

Everything else is in pyproject.toml.
"""

import sys
from tempfile import TemporaryDirectory

from setuptools import setup

with TemporaryDirectory() as scratch:
    elsewhere = {"egg_info": {"egg_base": scratch}, "build": {"build_base": scratch}}
    # A source distribution includes its egg-info, by a relative path.
    setup(options={} if "sdist" in sys.argv else elsewhere)
