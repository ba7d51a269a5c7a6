"""Builds a wheel that holds Trivet. With the SDK in PATH and PKG_CONFIG_PATH, run: pip wheel ."""

import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

PACKAGE = "fastsort"


def trivet_flags(option: str) -> list[str]:
    return shlex.split(subprocess.check_output(["pkg-config", option, "trivet"], text=True))


class BuildAndBundle(build_ext):  # type: ignore[misc, unused-ignore]
    """Replaces the built package with a bundle of it, which has Trivet under lib/."""

    def run(self) -> None:
        if self.inplace:  # An editable install uses the SDK where it is.
            super().run()
            return
        package = Path(self.build_lib, PACKAGE)
        # An earlier build has left its bundle here.
        for folder in ("lib", "share"):
            shutil.rmtree(package / folder, ignore_errors=True)
        self.force = True
        super().run()
        with tempfile.TemporaryDirectory() as scratch:
            bundle = Path(scratch, PACKAGE)
            subprocess.run(["trivet-bundle", package, "-o", bundle], check=True)
            shutil.rmtree(package)
            shutil.move(bundle, package)


setup(
    ext_modules=[
        Extension(
            f"{PACKAGE}._sort",
            ["sort.c"],
            extra_compile_args=trivet_flags("--cflags"),
            # auditwheel knows the platform by an extension's C library, even one that it never calls.
            extra_link_args=[*trivet_flags("--libs"), "-Wl,--no-as-needed", "-lc"],
            py_limited_api=True,
        )
    ],
    cmdclass={"build_ext": BuildAndBundle},
)
