# shellcheck shell=sh disable=SC2154 # the parts share their variables
# The oldest system, driver and GPU that a bundle serves.

glibc_versions() {
    readelf -W -V "$1" 2>/dev/null | sed -n '/^Version needs/,$ {
        s/.*Name: GLIBC_\([0-9][0-9.]*\).*/\1/p
        s/.*Name: GLIBC_ABI_DT_RELR.*/2.36/p
    }'
}

# words_at FILE OFFSET COUNT: little-endian 32-bit numbers, a line each.
words_at() {
    od -An -v -w4 -tu4 --endian=little -j "$2" -N $(($3 * 4)) <"$1" 2>/dev/null | tr -d ' '
}

# has_kernels FILE OFFSET SIZE, of native code that is not compressed.
has_kernels() {
    tail -c +$(($2 + 1)) "$1" | head -c "$3" | grep -a -q -F .text.
}

# describe_fatbin FILE OFFSET. A fatbin is a header of 16 bytes and then entries, each a header and
# the code for one architecture. Prints "oldest ARCH", and then "ptx VERSION" or "newest ARCH".
describe_fatbin() (
    file=$1 at=$(($2 + 16)) archs='' ptx=''
    version_and_header_size=$((1 + (16 << 16))) ptx_code=1 native_code=2
    # shellcheck disable=SC2046 # a line each
    set -- $(words_at "$file" "$2" 4)
    [ $# = 4 ] && [ "$2" = $version_and_header_size ] || exit 0
    end=$((at + $3))
    while [ $at -lt $end ]; do
        # shellcheck disable=SC2046
        set -- $(words_at "$file" $at 8)
        [ $# = 8 ] && [ "$2" -ge 32 ] || exit 0
        code=$(($1 & 0xffff)) size=$(($2 + $3)) compressed_size=$5 major_version=$(($7 >> 16)) arch=$8
        if [ $code = $ptx_code ]; then
            archs=$archs$arch$newline ptx=$major_version
        elif [ $code = $native_code ]; then
            # When nvcc links, it adds an empty image, which limits nothing.
            if [ "$compressed_size" != 0 ] || has_kernels "$file" $at $size; then
                archs=$archs$arch$newline
            fi
        fi
        at=$((at + size))
    done
    [ -n "$archs" ] || exit 0
    printf %s "$archs" | sort -n | sed -n '1s/^/oldest /p'
    if [ -n "$ptx" ]; then
        echo "ptx $ptx"
    else
        printf %s "$archs" | sort -n | sed -n '$s/^/newest /p'
    fi
)

# Prints lines of a fact's name and value.
facts_about() (
    inspect "$1"
    echo "target $its_target"
    [ "$its_format" = pe ] || glibc_versions "$1" | sed 's/^/glibc /'
    case $(lower_case "${1##*/}") in
    cudart64_* | cublas*64_* | npp*64_*) printf '%s\n' "${1##*64_}" | sed 's/^\(..\).*/cuda \1/' ;;
    libcudart.so.* | libcublas*.so.* | libnpp*.so.* | libnvrtc.so.* | libnvjitlink.so.*)
        # These have the toolkit's major version as their own.
        printf '%s\n' "${1##*.so.}" | sed 's/\..*//; s/^/cuda /'
        ;;
    esac
    # NVIDIA's libraries serve every GPU that their toolkit does.
    ! is_nvidias "$1" || { echo 'nvidia yes' && exit; }
    # Without the module, only code that calls CUDA itself can use its kernels.
    [ "$lacks_module" = no ] || [ "$it_launches" = yes ] || printf %s "$its_needs" | grep -q -i cuda || exit 0
    grep -a -o 'Cuda compilation tools, release [0-9][0-9]*' "$1" | sed 's/.* /cuda /'
    grep -a -o "Trivet's packed CUDA code: oldest [0-9]*, ptx [0-9]*" "$1" | sed 's/.*: //; s/, /,/' | tr , '\n'
    fatbin_magic=$(printf '\120\355\125\272')
    grep -a -b -o -F "$fatbin_magic" "$1" | while IFS=: read -r offset _; do
        describe_fatbin "$1" "$offset"
    done
)

# values_of FACT, from the least to the greatest
values_of() {
    sed -n "s/^$1 //p" "$scratch/facts" | sort -V
}

as_capability() {
    echo "$(($1 / 10)).$(($1 % 10))"
}

describe_system() {
    glibc=$(values_of glibc | tail -n 1)
    ! values_of target | grep -q -v '^pe' || echo "glibc:   ${glibc:-any}${glibc:+ or later}"
    own_glibc=$(getconf GNU_LIBC_VERSION 2>/dev/null | cut -d ' ' -f 2)
    [ -z "$own_glibc" ] || printf '%s\n' "$glibc" "$own_glibc" | sort -V -C ||
        warn "this machine's glibc $own_glibc is too old to run the bundle, or to check all its symbols"
    values_of target | uniq | sed -n 's/^pe-8664/x64/p; s/^pe-014c/x86/p; s/^pe-aa64/Arm64/p' | sed 's/^/system:  Windows on /'
}

# Whether Trivet is there with no CUDA module, which it would look for.
is_module_lacking() (
    for file in "$@"; do ! is_cuda_module "$file" || exit 1; done
    for file in "$@"; do
        if is_trivet "$file" && companions_of "$file" | grep -q /cuda; then exit 0; fi
    done
    exit 1
)

# dated_facts_about BINARY: its facts, and the newest CUDA that they date from.
dated_facts_about() {
    # PTX 7 is from CUDA 11, and so on. That dates a program with the static runtime too.
    facts_about "$1" | name=${1##*/} awk '{ print }
        $1 == "cuda" && $2 > newest { newest = $2 + 0 }
        $1 == "ptx" && $2 + 4 > newest { newest = $2 + 4 }
        END { if (newest) print "dated", newest, ENVIRON["name"] }'
}

# warn_of_newer_code CUDA
warn_of_newer_code() {
    runtime=$(values_of dated | sed -n 's/ libcudart\.so.*//p; s/ cudart64_.*//p' | tail -n 1)
    [ "${runtime:-$1}" != "$1" ] || return 0
    values_of dated | sed -n "s/^$1 //p" | while IFS= read -r name; do
        warn "$name has code from CUDA $1, which needs a newer driver than the bundle's CUDA $runtime does; \
build it with CUDA $runtime, or its kernels with trivet-kernel --no-toolkit"
    done
}

# describe_needs BINARY...
describe_needs() (
    is_module_lacking "$@" && lacks_module=yes || lacks_module=no
    for file in "$@"; do [ -L "$file" ] || dated_facts_about "$file"; done >"$scratch/facts"
    describe_system

    cuda=$(values_of dated | tail -n 1 | cut -d ' ' -f 1)
    warn_of_newer_code "$cuda"
    case $cuda in
    11) driver=450 toolkits_oldest=35 ;;
    12) driver=525 toolkits_oldest=50 ;;
    13) driver=580 toolkits_oldest=75 ;;
    *) driver='' toolkits_oldest='' ;;
    esac
    oldest=$( (values_of oldest && echo "$toolkits_oldest") | sort -n | tail -n 1)
    newest=$(values_of newest | sed 1q)

    if [ -n "$driver" ]; then
        echo "driver:  NVIDIA $driver or later, for CUDA $cuda"
    elif [ -n "$cuda" ]; then
        echo "driver:  one for CUDA $cuda"
    elif [ -n "$oldest$(values_of nvidia)" ]; then
        echo "driver:  not known, as no file says which CUDA built it"
    else
        echo "driver:  none, as there is no CUDA code$([ "$lacks_module" = no ] || echo ' that can run')"
    fi
    if [ -n "$newest" ]; then
        echo "GPU:     compute capability $(as_capability "$oldest") to $((newest / 10)).x, as some code has no PTX"
    elif [ -n "$oldest" ]; then
        echo "GPU:     compute capability $(as_capability "$oldest") or later"
    fi

    bundled=$(for file in "$@"; do printf '%s\n' "${file##*/}"; done)
    for name in $(for file in "$@"; do inspect "$file" && printf %s "$its_needs"; done | sort -u); do
        if is_machine_part "$name" && [ "$kind" != libc ] && [ "$kind" != windows ] && ! has_line "$bundled" "$name"; then
            printf 'also:    %s, %s\n' "$name" "$machine_part"
        fi
    done
    case $lacks_module:$omitted in yes:*trivet-0/cuda.*) ;; yes:*) omit trivet-0/cuda.so 'which is not there' ;; esac
    write_record "$undefined$(sort -u "$scratch/host-symbols")"
)
