# shellcheck shell=sh disable=SC2034 # the parts share their variables
# Messages, lists and paths.

# Lists are lines, so that names can hold spaces and stars.
newline='
'
tab=$(printf '\t')
IFS=$newline
set -f
export LC_ALL=C
unset CDPATH TAR_OPTIONS GZIP ZIP ZIPOPT UNZIP UNZIPOPT

# shellcheck disable=SC2016 # the dynamic linker's variable
origin='$ORIGIN'

warn() {
    printf 'trivet-bundle: %s\n' "$1" >&2
}

scratch='' stage=''

die() {
    warn "$1"
    # A file, since this may be a subshell.
    [ ! -d "$scratch" ] || true >"$scratch/explained"
    exit 1
}

# require_tool COMMAND PACKAGE
require_tool() {
    command -v "$1" >/dev/null || die "$1 is not installed; install the package $2"
}

# clean_up EXIT-STATUS
clean_up() {
    [ "$1" = 0 ] || [ -z "$scratch" ] || [ -e "$scratch/explained" ] || is_unexplained=yes
    rm -rf "$scratch" "$stage"
    [ -z "${is_unexplained-}" ] || warn "stopped early, as a command failed or was interrupted (status $1)"
}

# Sets scratch. It goes at exit, and so does stage.
make_scratch() {
    trap 'clean_up $?' EXIT
    trap 'exit 1' HUP INT PIPE TERM
    scratch=$(mktemp -d "${TMPDIR:-/tmp}/trivet-bundle.XXXXXX") ||
        die 'cannot make a temporary folder; set TMPDIR'
    scratch=$(realpath -- "$scratch")
    mkdir "$scratch/binaries"
}

# has_line LIST LINE
has_line() {
    case $newline$1$newline in
    *"$newline$2$newline"*) return 0 ;;
    *) return 1 ;;
    esac
}

# has_key LIST KEY, where a line is a key, a tab and a value. If so, sets value.
has_key() {
    case $newline$1 in *"$newline$2$tab"*) ;; *) return 1 ;; esac
    for value in $1; do
        case $value in "$2$tab"*) value=${value#*"$tab"} && return ;; esac
    done
}

lower_case() {
    case $1 in
    *[A-Z]*) printf '%s\n' "$1" | tr '[:upper:]' '[:lower:]' ;;
    *) printf '%s\n' "$1" ;;
    esac
}

# Copies its input without repeated or empty lines.
unique() {
    awk '$0 != "" && !seen[$0]++'
}

refuse_separators() {
    case $1 in
    *"$newline"* | *"$tab"*) die "'$1' holds a tab or a line break; rename it" ;;
    esac
}

# A path that no command takes for an option, or for a file of options.
as_operand() {
    case $1 in
    -* | @*) printf './%s\n' "$1" ;;
    *) printf '%s\n' "$1" ;;
    esac
}

# is_within PATH FOLDER, where the folder's path is real.
is_within() {
    case $(realpath -m -- "$1")/ in
    "$2"/*) return 0 ;;
    *) return 1 ;;
    esac
}

# The path as the dynamic linker keeps it: its folder is real, but its last name may be a link.
in_real_folder() {
    printf '%s/%s\n' "$(realpath -m -- "$(folder_of "$1")")" "${1##*/}"
}

folder_of() {
    case $1 in
    ?*/*) printf '%s\n' "${1%/*}" ;;
    /*) echo / ;;
    *) echo . ;;
    esac
}

# A place is a path from the top of a bundle, which is itself the place ".".
# place_from FOLDER-PLACE RELATIVE-PATH: fails if that leaves the bundle.
place_from() (
    IFS=/ place='' path=$1/$2
    for step in $path; do
        case $step in
        '' | .) ;;
        ..) [ -n "$place" ] && place=${place%/*} || exit ;;
        *) place=$place/$step ;;
        esac
    done
    place=${place#/}
    printf '%s\n' "${place:-.}"
)

# way_between FOLDER PATH: both are places, or both are absolute.
way_between() {
    realpath -m -s --relative-to="/$1" "/$2"
}
