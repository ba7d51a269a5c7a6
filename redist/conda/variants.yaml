# For a build outside conda-forge, whose own pinning replaces this.
c_compiler: [gcc]
c_compiler_version: ["13"]
c_stdlib: [sysroot]
c_stdlib_version: ["2.28"]
cuda_compiler: [cuda-nvcc]
cuda_compiler_version: ["12.9"]
cxx_compiler: [gxx]
cxx_compiler_version: ["13"]
