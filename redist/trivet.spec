# rpmbuild -tb trivet-VERSION.tar.gz [--with cuda]
%bcond_with cuda

Name:           trivet
Version:        0.2.0
Release:        1%{?dist}
Summary:        Computing on CUDA, OpenCL or the CPU from one binary
License:        MIT
Source:         %{name}-%{version}.tar.gz

BuildRequires:  doxygen
BuildRequires:  gcc
BuildRequires:  make
BuildRequires:  patchelf
BuildRequires:  pkgconfig(OpenCL)
BuildRequires:  pkgconfig(check)
BuildRequires:  python3
BuildRequires:  python3-breathe
BuildRequires:  python3-sphinx
%if %{with cuda}
BuildRequires:  cuda-toolkit >= 12.0
%endif
Recommends:     (OpenCL-ICD-Loader or ocl-icd)

%global about %{expand:
Trivet runs sorts, scans, matrix products, image filters and a program's own
kernels on whatever the machine has, and gives the same bits on each device.}

%description %{about}

This package holds the shared library, with the CPU and OpenCL back ends.

%if %{with cuda}
%package cuda
Summary:        CUDA back end for Trivet
# Any build of the same version serves, so this may come from another repository.
Requires:       %{name}%{?_isa} = %{version}

%description cuda %{about}

This package holds the back end that uses NVIDIA GPUs through CUDA.
%endif

%package devel
Summary:        Headers and build files for Trivet
# docs/image-calls.jpg and docs/photo.png are CC0-1.0.
License:        MIT AND CC0-1.0
Requires:       %{name}%{?_isa} = %{version}-%{release}
Requires:       %{name}-tools%{?_isa} = %{version}-%{release}

%description devel %{about}

This package holds the headers and the files for pkg-config, CMake, Autoconf
and Automake.

%package tools
Summary:        Commands for Trivet
Requires:       %{name}%{?_isa} = %{version}-%{release}
Requires:       diffutils
Requires:       findutils
Requires:       gawk
Requires:       tar
Recommends:     binutils
Recommends:     patchelf

%description tools %{about}

This package holds the commands that list devices, compile kernels, find
toolkits and bundle programs.

%prep
%autosetup
# These hold output of nvcc, which cannot be made again here.
rm tests/releases/*/frozen.tar.gz

%build
%configure --disable-silent-rules --with-opencl=yes \
    %{?with_cuda:--with-cuda=yes --with-cudart=system} %{!?with_cuda:--without-cuda} \
    %{?configure_options}
%make_build

%install
%make_install

%check
%make_build check

%files
%license LICENSE
%doc README.md
%{_libdir}/libtrivet.so.0{,.*}
%dir %{_libdir}/trivet-0
%{_libdir}/trivet-0/opencl-scout

%if %{with cuda}
%files cuda
%{_libdir}/trivet-0/cuda.so
%endif

%files devel
%doc docs
%{_includedir}/trivet.h
%{_includedir}/trivet.hpp
%{_includedir}/trivet/
%{_libdir}/libtrivet.so
%{_libdir}/pkgconfig/trivet.pc
%dir %{_libdir}/cmake
%{_libdir}/cmake/Trivet/
%dir %{_datadir}/aclocal
%{_datadir}/aclocal/trivet-*.m4
%{_datadir}/trivet/*.am
%{_mandir}/man3/trivet*.3*

%files tools
%{_bindir}/trivet
%{_bindir}/trivet-bundle
%{_bindir}/trivet-kernel
%{_bindir}/trivet-probe
%dir %{_datadir}/trivet
%{_datadir}/trivet/LICENSE
%{_datadir}/trivet/bundle/
%{_datadir}/trivet/redistributable.txt
%{_mandir}/man1/trivet.1*
%{_mandir}/man1/trivet-*.1*

%changelog
* Sat Dec 26 2026 The Trivet authors <packages@trivet.example.org> - 0.2.0-1
- New upstream release.

* Fri Dec 25 2026 The Trivet authors <packages@trivet.example.org> - 0.1.0-1
- First release.
