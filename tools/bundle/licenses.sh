# shellcheck shell=sh disable=SC2154 # the parts share their variables
# Finds a library's licence texts. Each finder takes the library's real path, and prints files.

existing() {
    for existing_file in "$@"; do
        [ ! -f "$existing_file" ] || printf '%s\n' "$existing_file"
    done
}

# As deep as a library lies in any toolkit's layout.
folders_above() (
    folder=$1
    for _ in 1 2 3 4 5; do
        folder=${folder%/*}
        [ -z "$folder" ] || printf '%s\n' "$folder"
    done
)

# As Trivet installs libcudart's, and as a bundle keeps them.
licenses_by_name() (
    set +f
    existing "${1%/*}/$stem"-LICENSE* "${1%/*}/../share/licenses/$stem"/*
)

licenses_from_dpkg() (
    # Packages may still list under /lib what lies under /usr/lib.
    package=$(dpkg-query --search "$1" "${1#/usr}" 2>/dev/null | sed -n '/^diversion /d; s/[:,].*//p' | sed 1q)
    copyright=/usr/share/doc/$package/copyright
    [ -n "$package" ] && [ -f "$copyright" ] || exit 0
    # shellcheck disable=SC2046 # a line each
    existing "$copyright" $(grep -o '/usr/share/common-licenses/[-A-Za-z0-9.]*[A-Za-z0-9]' "$copyright" | sort -u)
)

licenses_from_rpm() {
    # Where there is no database, as on Debian, a query would make one in the user's home.
    [ -d "$(rpm --eval '%{_dbpath}' 2>/dev/null)" ] || return 0
    # shellcheck disable=SC2046 # a line each
    existing $(rpm --query --licensefiles --file "$1" 2>/dev/null)
}

licenses_from_wheel() (
    set +f
    for folder in $(folders_above "$1"); do
        grep -s -l -F "/${1##*/}," "$folder"/*.dist-info/RECORD "$folder"/dist-info/*/RECORD |
            while read -r record; do
                existing "${record%/*}"/licenses/* "${record%/*}"/[Ll][Ii][Cc][Ee][Nn]*
            done
    done
)

# conda leaves licences in its package cache.
licenses_from_conda() (
    set +f
    for folder in $(folders_above "$1"); do
        grep -s -l -F "/${1##*/}\"" "$folder"/conda-meta/*.json | while read -r record; do
            package=$(sed -n 's/.*"extracted_package_dir": *"\([^"]*\)".*/\1/p' "$record")
            existing "$package"/info/licenses/*
        done
    done
)

licenses_from_toolkit() (
    is_kind "$1" allowed || exit 0
    for folder in $(folders_above "$1"); do
        grep -s -l NVIDIA "$folder/EULA.txt" "$folder/doc/EULA.txt" "$folder/LICENSE" \
            "$folder/LICENSE.txt" || :
    done
)

# A library in its source tree, or installed from it.
licenses_nearby() (
    set +f
    for folder in "${1%/*}" "${1%/*}/.." "${1%/*}/../share/doc/$stem" \
        "${1%/*}/../share/doc/${stem#lib}" "${1%/*}/../share/licenses/${stem#lib}"; do
        existing "$folder"/LICEN[CS]E* "$folder"/COPYING*
    done
)

# add_license FILE FOLDER
add_license() {
    mkdir -p "$2"
    install -m 644 "$1" "$2/"
}

# add_licenses PLACE FILE BUNDLE
add_licenses() (
    stem=${1##*/}
    stem=${stem%%.so*}
    stem=${stem%.[Dd][Ll][Ll]}
    case $stem in cudart64_*) stem=libcudart ;; esac
    licenses=$3/share/licenses
    if is_cuda_module "$1"; then
        # The runtime may be linked into the module.
        runtime_license=${2%/*}/libcudart-LICENSE.txt
        [ ! -f "$runtime_license" ] || add_license "$runtime_license" "$licenses/libcudart"
        exit
    elif is_trivets "$1"; then
        add_license "$data/LICENSE" "$licenses/libtrivet"
        exit
    fi
    real=$(realpath -- "$2")
    for finder in licenses_by_name licenses_from_dpkg licenses_from_rpm licenses_from_wheel \
        licenses_from_conda licenses_from_toolkit licenses_nearby; do
        texts=$($finder "$real")
        for text in $texts; do add_license "$text" "$licenses/$stem"; done
        [ -z "$texts" ] || exit 0
    done
    has_line "$operand_files" "$real" || warn "found no licence text for $2; if it is not your own, add one under share/licenses/$stem"
)
