"""Setuptools' build backend, with the UI built into the wheel first."""

import shutil
import subprocess
from typing import Any

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403


def build_wheel(*args: Any, **kwargs: Any) -> str:
    if not shutil.which("npm"):
        raise SystemExit(
            "Building ASO from source needs Node.js 20.19 or newer, with npm, on the PATH."
        )
    # Setuptools would ship whatever an earlier build left here.
    shutil.rmtree("build", ignore_errors=True)
    subprocess.run(["npm", "ci", "--include=dev"], check=True)
    subprocess.run(["npm", "run", "build"], check=True)
    return build_meta.build_wheel(*args, **kwargs)
