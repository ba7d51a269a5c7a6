# shellcheck shell=sh disable=SC2154,SC2034 # the parts share their variables
# Reads programs and libraries. Nothing is run for that, so it serves for other systems' files too.

# Prints an ELF file's headers, symbols, and the variables that it copies from libraries.
list_elf() {
    readelf -W -h -S -l -d -V --dyn-syms "$1" >"$scratch/listing" 2>"$scratch/complaints" || :
    cat "$scratch/complaints" "$scratch/listing"
    if ! grep -q '^Symbol table' "$scratch/listing"; then
        # With no sections, readelf must go by the dynamic segment.
        readelf -W -D -s -r "$1" 2>/dev/null || :
    elif grep -q 'Requesting program interpreter' "$scratch/listing"; then
        readelf -W -r "$1" 2>/dev/null | grep -E '^Relocation|_COPY ' || :
    fi
}

# describe FILE OUTPUT: writes lines of a fact and its value. OUTPUT.symbols gets these lines:
#   uses NAME VERSION LIBRARY weak|linked|unlinked|thread-local|imported    uses-version VERSION LIBRARY
#   defines NAME VERSION default|hidden|copy                                defines-version VERSION
#   section NAME ADDRESS OFFSET SIZE                                        has-versions
describe() (
    file=$1 symbols=$2.symbols size=$(stat -L -c %s -- "$1")
    export file symbols size
    start=$(od -An -v -tx1 -N20 <"$1" | tr -d ' \n')
    case $start in
    7f454c46*)
        # The target is the word size, the byte order and the CPU.
        printf 'format\telf\ntarget\t%.4s%s\n' "${start#????????}" "${start#"${start%????}"}"
        list_elf "$1" | awk -f "$data/bundle/elf.awk"
        # Some files get dlopen itself at run time.
        if grep -q -E "^uses${tab}dlv?sym$tab" "$symbols" && grep -q -a -F dlopen "$1"; then printf 'opens\tyes\n'; fi
        ;;
    4d5a*) awk -f "$data/bundle/pe.awk" ;;
    esac >"$2"
)

# read_facts DESCRIPTION: sets the variables whose names start with its_.
read_facts() {
    its_format='' its_target='' its_type='' its_damage='' its_needs='' its_soname='' its_runpath=''
    its_rpath='' its_interpreter='' its_trailer=0 it_opens=no it_launches=no it_is_self_versioned=no
    its_filters='' its_auxiliaries=''
    while IFS=$tab read -r fact fact_value; do
        case $fact in
        format) its_format=$fact_value ;;
        target) its_target=$fact_value ;;
        type) its_type=$fact_value ;;
        damage) its_damage=$fact_value ;;
        needed) its_needs=$its_needs$fact_value$newline ;;
        filter) its_filters=$its_filters$fact_value$newline ;;
        auxiliary) its_auxiliaries=$its_auxiliaries$fact_value$newline ;;
        soname) its_soname=$fact_value ;;
        runpath) its_runpath=$fact_value ;;
        rpath) its_rpath=$fact_value ;;
        interpreter) its_interpreter=$fact_value ;;
        trailer) its_trailer=$fact_value ;;
        opens) it_opens=yes ;;
        launches) it_launches=yes ;;
        self-versioned) it_is_self_versioned=yes ;;
        esac
    done <"$1"
    # The dynamic linker ignores the older kind when there are both.
    [ -z "$its_runpath" ] || its_rpath=''
}

# inspect FILE: read_facts, and its_id, which is the same under each of the file's names.
# Each file is read once, so it must not change afterwards.
inspect() {
    if [ -f "$1" ] && [ -r "$1" ]; then
        [ "$1" = "${last_inspected-}" ] || last_inspected=$1 last_id=$(stat -L -c %d.%i -- "$1")
        its_id=$last_id
        [ -f "$scratch/binaries/$its_id" ] || describe "$1" "$scratch/binaries/$its_id"
        read_facts "$scratch/binaries/$its_id"
    else
        its_id=''
        read_facts /dev/null
    fi
}

# Whether the inspected file is code for a loader, and not an object file, debugging data or a GPU's code.
is_loadable() {
    [ "$its_type" != debugging ] || return
    case $its_target in
    ????be00 | ????e000) return 1 ;; # NVIDIA's and AMD's GPUs
    esac
    [ -n "$its_format" ] && { [ "$its_type" != object ] || [ -n "$its_damage" ]; }
}

# Copies those of the paths on its input whose files start as programs and libraries do.
likely_binaries() {
    # Files of debugging data have the headers of a program, and none of its contents.
    # Each run of head starts on the line where the last one ended, so its first file is a dummy.
    grep -v '\.debug$' | xargs -r -d '\n' head -v -c 4 -- /dev/null 2>/dev/null | tr '\0' . |
        awk 'name != "" && /^(\177ELF|MZ)/ { print name }
            { name = /^==> .* <==$/ ? substr($0, 5, length($0) - 8) : "" }'
}

# run_path_entries RUN-PATH: a line each, with one spelling of $ORIGIN.
run_path_entries() (
    [ -n "$1" ] || exit 0
    entries=$1: IFS=:
    for entry in $entries; do
        # shellcheck disable=SC2016 # the dynamic linker's variable
        case $entry in '${ORIGIN}'*) entry=$origin${entry#'${ORIGIN}'} ;; esac
        printf '%s\n' "${entry:-.}"
    done
)

# run_path_folders RUN-PATH ORIGIN
run_path_folders() (
    for entry in $(run_path_entries "$1"); do
        case $entry in "$origin"*) entry=$2${entry#"$origin"} ;; esac
        printf '%s\n' "$entry"
    done
)
