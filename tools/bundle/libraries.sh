# shellcheck shell=sh disable=SC2154,SC2034 # the parts share their variables
# What kind a library is, and which files it opens at run time.

library_rows=$(sed '/^#/d' "$data/redistributable.txt")

# Sets kind and details from the library's row in redistributable.txt.
look_up() {
    row_name=${1##*/}
    case $row_name in *.[Dd][Ll][Ll] | *.[Dd][Rr][Vv]) row_name=$(lower_case "$row_name") ;; esac
    for row in $library_rows; do
        kind=${row%% *} details=${row#* }
        # shellcheck disable=SC2254 # it is a pattern
        case $row_name in ${details%% *})
            case $details in *' '*) details=${details#* } ;; *) details='' ;; esac
            return
            ;;
        esac
    done
    kind=unlisted details=''
    ! has_line "$unlisted_nvidias" "$row_name" || kind=restricted
}

# is_kind LIBRARY KIND
is_kind() {
    look_up "$1"
    [ "$kind" = "$2" ]
}

is_nvidias() {
    is_kind "$1" allowed || [ "$kind" = restricted ]
}

is_in_toolkit() {
    [ -x "${1%/*}/../bin/nvcc" ] && [ -d "${1%/*}/../nvvm" ] && [ ! -d "${1%/*}/../conda-meta" ]
}

# A folder of that name alone proves nothing: on Jetson boards, it is the usual user's home.
is_in_nvidias_wheel() (
    real=$(realpath -- "$1")
    packages=${real%/nvidia/*}
    [ -f "$packages/nvidia/__init__.py" ] || [ -n "$(find "$packages/" -maxdepth 1 -name '*.dist-info' 2>/dev/null)" ]
)

# Notes the inspected library if it is NVIDIA's, and newer than the table. Their names start alike,
# their symbols' version is their own name, and they lie in toolkits and in NVIDIA's wheels.
note_if_nvidias() {
    case ${1##*/} in libcu* | libnp* | libnc* | cu*.dll | nv*.dll) ;; *) return 0 ;; esac
    is_kind "$1" unlisted || return 0
    case $it_is_self_versioned:$(realpath -- "$1") in
    yes:* | */targets/*-linux/lib/* | *-packages/nvidia/*) ;;
    */nvidia/*/lib/* | */nvidia/*/bin/*) is_in_nvidias_wheel "$1" || is_in_toolkit "$1" || return 0 ;;
    *) is_in_toolkit "$1" || return 0 ;;
    esac
    unlisted_nvidias=$unlisted_nvidias$row_name$newline
}

# Whether the library belongs to the machine that runs the bundle. If so, sets machine_part.
is_machine_part() {
    look_up "$1"
    case $kind in
    driver) machine_part='part of the NVIDIA driver' ;;
    graphics) machine_part='part of a graphics driver' ;;
    loader) machine_part='the OpenCL loader' ;;
    libc) machine_part='part of the C library' ;;
    windows) machine_part='part of Windows' ;;
    python) machine_part='part of Python' ;;
    *) return 1 ;;
    esac
}

# auditwheel puts eight digits of a hash in the name.
is_trivet() {
    case ${1##*/} in
    libtrivet.so* | libtrivet-????????.so* | libtrivet-[0-9]*.dll | trivet-[0-9]*.dll | trivet.dll) return 0 ;;
    *) return 1 ;;
    esac
}

# Whether it is the library, its module or its helper.
is_trivets() {
    case /$1 in
    */trivet-0/cuda.* | */trivet-0/opencl-scout*) return 0 ;;
    *) is_trivet "$1" ;;
    esac
}

# Whether the inspected file may open plug-ins. Trivet and NVIDIA's libraries open only their own parts.
opens_plug_ins() {
    [ "$it_opens" = yes ] && ! is_trivets "$1" && ! is_nvidias "$1"
}

is_cuda_module() {
    case /$1 in
    */trivet-0/cuda.so | */trivet-0/cuda.dll) return 0 ;;
    *) return 1 ;;
    esac
}

# names_spelt FILE PATTERN: the names in the file that fit the pattern.
names_spelt() {
    grep -a -o -E "$(printf '%s\n' "$2" | sed 's/\./\\./g; s/\\\.\*$/(\\.[0-9]+)+/; s/\*/[A-Za-z0-9_]*/g')" "$1" | sort -u
}

# Files that a library must find at run time, by their paths from its folder.
companions_of() (
    name=${1##*/}
    if is_trivet "$name"; then
        case $name in *.dll) suffix=.exe ;; *) suffix='' ;; esac
        grep -a -o -E 'trivet-0/(cuda\.(so|dll)|opencl-scout)' "$1" | sed "s/scout\$/&$suffix/" | sort -u
        exit
    fi
    is_nvidias "$name" || exit 0
    major=${name#*.so.}
    major=${major%%.*}
    for pattern in $(printf %s "$details" | tr ' ' '\n'); do
        case $pattern in
        maybe:*) ;;
        *.@) names_spelt "$1" "${pattern%.@}" | sed "s/\$/.$major/" ;;
        *) names_spelt "$1" "$pattern" ;;
        esac
        # A library may also put such names together from pieces.
        case $pattern in *.@ | cudnn*)
            find "${1%/*}/" -maxdepth 1 -name "$(printf %s "$pattern" | sed "s/@\$/$major/")" -printf '%f\n'
            ;;
        esac
    done | sort -u | grep -v -x -F -e "$name" || :
)

# Libraries that one of NVIDIA's opens for some of its work, and can start without.
optional_companions_of() (
    is_nvidias "$1" || exit 0
    for pattern in $(printf %s "$details" | tr ' ' '\n' | sed -n 's/^maybe://p'); do
        names_spelt "$1" "$pattern"
    done
)
