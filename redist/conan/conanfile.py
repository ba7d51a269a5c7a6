"""conan create redist/conan, in the unpacked tarball of make dist."""

import os
from typing import Any

from conan import ConanFile
from conan.errors import ConanException, ConanInvalidConfiguration
from conan.tools.files import copy, load
from conan.tools.gnu import Autotools, AutotoolsToolchain
from conan.tools.layout import basic_layout


class TrivetRecipe(ConanFile):  # type: ignore[misc]
    name = "trivet"
    version = "0.2.0"
    description = "Computing on CUDA, OpenCL or the CPU from one binary"
    license = "MIT"
    topics = ("cuda", "opencl", "gpgpu")
    package_type = "shared-library"
    languages = "C"
    settings: Any = ("os", "arch", "compiler", "build_type")
    options: Any = {
        "with_cuda": [False, "12", "13"],
        "with_opencl": [True, False],
        "cuda_archs": [None, "ANY"],
    }
    default_options = {"with_cuda": False, "with_opencl": True, "cuda_archs": None}

    def export_sources(self) -> None:
        top = os.path.join(self.recipe_folder, "..", "..")
        if not os.path.exists(os.path.join(top, "configure")):
            raise ConanInvalidConfiguration(
                "there is no configure script; run autoreconf --install, or use a release tarball"
            )
        leftovers = ("build/*", ".git/*", "autom4te.cache/*", "redist/conan/*")
        copy(self, "*", top, self.export_sources_folder, excludes=leftovers)

    def configure(self) -> None:
        if not self.options.with_cuda:
            self.options.rm_safe("cuda_archs")

    def validate(self) -> None:
        if self.settings.os != "Linux":
            raise ConanInvalidConfiguration("this recipe is for Linux; elsewhere use the SDK archive")

    def layout(self) -> None:
        basic_layout(self)

    def generate(self) -> None:
        toolchain = AutotoolsToolchain(self)
        toolchain.configure_args += [
            f"--with-cuda={'yes' if self.options.with_cuda else 'no'}",
            f"--with-opencl={'yes' if self.options.with_opencl else 'no'}",
        ]
        if self.options.get_safe("cuda_archs"):
            toolchain.configure_args.append(f"--with-cuda-archs={self.options.cuda_archs}")
        toolchain.generate()

    def build(self) -> None:
        autotools = Autotools(self)
        autotools.configure()
        major = self.options.with_cuda
        if major and f"\nCUDA_VERSION = {major}." not in load(self, "Makefile"):
            raise ConanException(f"the toolkit here is not CUDA {major}; set CUDA_HOME to one that is")
        autotools.make()

    def package(self) -> None:
        Autotools(self).install()
        copy(self, "LICENSE", self.source_folder, os.path.join(self.package_folder, "licenses"))

    def package_info(self) -> None:
        self.cpp_info.libs = ["trivet"]
        self.cpp_info.system_libs = ["m"]
        # Trivet's own CMake package has trivet_add_kernels, which a generated one would lack.
        self.cpp_info.builddirs = [os.path.join("lib", "cmake", "Trivet")]
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.set_property("cmake_file_name", "Trivet")
        self.cpp_info.set_property("cmake_target_name", "Trivet::trivet")
        self.cpp_info.set_property(
            "pkg_config_custom_content", "trivet_kernel=${prefix}/bin/trivet-kernel"
        )
        self.buildenv_info.append_path(
            "ACLOCAL_PATH", os.path.join(self.package_folder, "share", "aclocal")
        )
