# shellcheck shell=sh disable=SC2154,SC2034 # the parts share their variables
# Finds what would stop the bundle in $bundle from running elsewhere.

# The programs and libraries, and the links to them from other folders.
bundled_binaries() (
    for file in $(find "$bundle" -type f | sort | likely_binaries); do
        inspect "$file"
        ! is_loadable || printf '%s\n' "$file"
    done
    for link in $(find "$bundle" -type l -xtype f | sort | likely_binaries); do
        real=$(realpath -- "$link")
        inspect "$link"
        case $real in "$bundle"/*) [ "${real%/*}" = "${link%/*}" ] || ! is_loadable || printf '%s\n' "$link" ;; esac
    done
)

# fault FILE TEXT
fault() {
    printf '%s: %s\n' "${1#"$bundle"/}" "$2"
}

audit_links() {
    find "$bundle" -type l | sort | while IFS='' read -r link; do
        leads_to=$(readlink "$link")
        if [ "$leads_to" != "${leads_to#/}" ] || ! is_within "$link" "$bundle"; then
            fault "$link" "is a link to $leads_to, which does not move with the bundle"
        elif [ ! -e "$link" ]; then
            fault "$link" "is a link to $leads_to, which is missing"
        fi
    done
}

audit_run_path() {
    for entry in $(run_path_entries "$its_runpath$its_rpath"); do
        case $entry/ in
        */stubs/*) fault "$1" "the run path $entry holds stubs" ;;
        /*) fault "$1" "the run path $entry is absolute" ;;
        "$origin"/*)
            # One that is meant for a link in another folder may stop at a folder that is not there.
            way=${entry#"$origin"}
            case $way in /../[!.]*/..*) [ -d "${1%/*}${way%%/../..*}" ] || way=${way%%/../..*} ;; esac
            is_within "${1%/*}$way" "$bundle" || fault "$1" "the run path $entry leaves the bundle"
            ;;
        *) fault "$1" "the run path $entry depends on the working folder" ;;
        esac
    done
}

# The first release copied graphics drivers' libraries, as it did any other, and its bundles stay valid.
is_from_first_release() {
    [ "$kind" = graphics ] && [ "$has_record" = yes ] && [ "${1%/*}" = "$bundle/lib" ] && [ -f "$bundle/$needs_file" ] &&
        ! grep -q -F -e "${1##*/}," "$bundle/$needs_file" &&
        { [ "$its_runpath" = "$origin" ] || has_line "$all_needs" "${1##*/}"; }
}

# is_of_its_release CORE MODULE. The core compares the module's text for the release with its own,
# which ends the text of a message or stands alone. Those of the first release held no such text.
is_of_its_release() (
    grep -q -a -F 'install that of release' "$1" || exit 0
    number='[0-9]+\.[0-9]+\.[0-9]+[[:alnum:].+~-]*$'
    releases=$(grep -a -z -o -E "(^|[^[:print:]]|that of release )$number" "$1" | grep -a -z -o -E "$number" | tr '\0' '\n')
    [ -z "$releases" ] || grep -a -z -o -E "$number" "$2" | tr '\0' '\n' | grep -q -x -F -e "$releases"
)

audit_companions() {
    for name in $(companions_of "$1"); do
        companion=$(in_folders "$name" "${1%/*}")
        if [ -n "$companion" ] && is_cuda_module "$name" && ! is_of_its_release "$1" "$companion"; then
            fault "$companion" "is from another release than ${1##*/}, which would refuse it; install the right one, or bundle with --no-cuda"
        fi
        if [ -n "$companion" ] || has_key "$omitted" "$name"; then continue; fi
        # A tree that this tool did not make may never have had the module.
        if is_cuda_module "$name" && [ "$has_record" = no ] && [ "$is_check" = yes ] &&
            [ -z "$(find "${1%/*}/trivet-0" -name '*cudart*' 2>/dev/null)" ]; then
            continue
        fi
        fault "$1" "needs $name beside it, which is missing"
    done
}

audit_file() {
    inspect "$1"
    target=$its_target
    [ -z "$its_damage" ] || { fault "$1" "is damaged or cut short: $its_damage" && return; }
    if [ "$its_type" != program ] && is_machine_part "${its_soname:-$1}" && [ "$kind" != python ]; then
        is_from_first_release "$1" || { fault "$1" "is $machine_part, which must not be bundled" && return; }
        warn "${1#"$bundle"/} is $machine_part, and may not suit the machine's; make the bundle again"
    fi
    ! is_kind "$1" debug || fault "$1" 'is a debugging runtime, which may not be passed on'
    case $its_type:/${1#"$bundle"/} in stub:* | */stubs/*) fault "$1" 'is a stub' ;; esac
    case $its_interpreter in
    '' | /lib/ld* | /lib64/ld*) ;;
    *) fault "$1" "needs the dynamic linker $its_interpreter, which other machines lack" ;;
    esac
    if [ "$its_format$its_type" = elfprogram ] && [ -z "$(find "$1" -perm -100)" ]; then
        fault "$1" 'is not executable'
    fi
    # NVIDIA's run paths may not be changed, so only what they find counts.
    is_nvidias "$1" || audit_run_path "$1"
    audit_companions "$1"
}

# list_faults BINARY...
list_faults() (
    all_needs=$(for file in "$@"; do inspect "$file" && printf %s "$its_needs"; done)
    audit_links
    for file in "$@"; do [ -L "$file" ] || audit_file "$file"; done
    load_bundle "$@" | unique
    resolve_symbols
)

# Sets bundle to the top of what the archive holds. It may hold several bundles, and other files.
unpack() {
    bundle=$scratch/unpacked
    mkdir "$bundle"
    if [ -f "$1" ] && [ "$(head -c 2 "$1" | tr -d '\0')" = PK ]; then
        require_tool unzip unzip
        unzip -q "$(realpath -- "$1")" -d "$bundle" </dev/null >/dev/null 2>&1 || die "$1 is not a whole zip file"
    else
        { [ -f "$1" ] && tar -x -f "$(realpath -- "$1")" -C "$bundle" --no-same-owner 2>/dev/null; } ||
            die "$1 is neither a bundle's folder nor a whole tarball"
    fi
    top=$(find "$bundle" -mindepth 1 -maxdepth 1)
    # A wheel has its metadata beside the package.
    records=$(find "$bundle" -mindepth 3 -maxdepth 3 -path "*/$needs_file" | sort)
    if [ -f "$records" ]; then
        top=${records%/"$needs_file"}
        [ -n "$(find "$bundle" -samefile "$top" -prune -o -type f -print | likely_binaries)" ] || bundle=$top records=''
    elif [ -d "$top/bin" ] || [ -d "$top/lib" ]; then
        bundle=$top
    fi
}

# check_bundle FOLDER-OR-ARCHIVE
check_bundle() {
    given=$1 records=''
    [ -e "$given" ] || die "there is no bundle $given"
    if [ -d "$given" ]; then bundle=$(realpath -- "$given"); else unpack "$given"; fi
    for record in "$bundle/$needs_file" $records; do read_record "$record"; done
    [ "$has_record" = yes ] || [ -d "$bundle/bin" ] || [ -d "$bundle/lib" ] || [ "$given" != "${given%.whl}" ] ||
        die "$given is no bundle: it has no bin folder, no lib folder and no $needs_file"
    # shellcheck disable=SC2046 # a line each
    set -- $(bundled_binaries)
    [ $# -gt 0 ] || die "$given is no bundle: it holds no program or library"

    faults=$(list_faults "$@")
    [ -z "$faults" ] || printf '%s\n' "$faults"
    describe_needs "$@"
    [ -z "$faults" ] || die "$given has faults: $(printf '%s\n' "$faults" | grep -c '')"
    printf '%s has no faults.\n' "$given"
}
