# shellcheck shell=sh disable=SC2154,SC2034 # the parts share their variables
# Loads the bundle on paper, as the system's loader would, and prints the faults that it meets.
# $scratch/loads gets what symbols.awk reads. Each program is a process; the other libraries share
# one, which starts with what the programs that open plug-ins have loaded, or all if none does.
# $scratch/choices gets a line for each search: who asks, for which name, and the place that is found.

note_load() {
    (IFS=$tab && printf '%s\n' "$*") >>"$scratch/loads"
}

# load FILE, which has been inspected.
load() {
    ! has_line "$visited" "$1" || return 0
    visited=$visited$1$newline
    has_key "$open_names" "${its_soname:-/}" || [ -z "$its_soname" ] || open_names=$open_names$its_soname$tab$1$newline
    printf '%s\t%s\n' "$1" "$(printf %s "$inherited" | tr '\n' '\t')" >>"$scratch/queue"
}

# Sets folders, where the inspected $file looks for its needs.
read_folders() {
    if [ "$its_format" = pe ]; then
        folders=${root_file%/*}$newline$host_folders
    elif [ -n "$its_runpath" ]; then
        folders=$(run_path_folders "$its_runpath" "${file%/*}")
    else
        inherited=$(run_path_folders "$its_rpath" "${file%/*}")$newline$inherited
        folders=$inherited
    fi
}

# A library of the machine's can stand in for that of another machine, as far as symbols go.
load_from_machine() {
    look_up "$1"
    case $kind in driver | graphics | loader | python) ;; *) details='' ;; esac
    if [ "$target" = "${target#pe}" ] && [ -z "$details" ]; then
        has_key "$stand_ins" "$target$1" || { value=$(find_library "$1" '') || value=- &&
            stand_ins=$stand_ins$target$1$tab$value$newline; }
        inspect "$value"
        if [ -n "$its_id" ]; then note_load machine "$process" "$id" "$1" "$its_id" && return; fi
    fi
    # All of glibc's symbols have versions.
    case $kind:$1 in libc:*musl* | libc:libc.so) ;; libc:*) details=- ;; esac
    note_load unknown "$process" "$id" "$1" "${details:-*}"
}

comes_from_machine() {
    ! has_line "$left_out" "$1" || return 0
    is_machine_part "$1" || return
    case $kind in
    python) [ -z "$all_folders" ] ;;
    graphics) ! first_fit "$(in_folders "$1" "$folders")" | grep -q -F "$bundle/" ;;
    esac
}

# load_need NAME [opened]
load_need() {
    key=$1
    [ "$target" = "${target#pe}" ] || key=$(lower_case "$1")
    if comes_from_machine "$1"; then load_from_machine "$1" && return; fi
    case $1 in */*) fault "$file" "needs $1 by its path" && note_load missing "$process" "$id" && return ;; esac
    if has_key "$open_names" "$key" && [ "$process" != libraries ]; then
        found=$value
    elif found=$(first_fit "$(in_folders "$1" "$folders")") && is_within "$found" "$bundle"; then
        printf '%s\t%s\t%s\n' "${file#"$bundle"/}" "$1" "${found#"$bundle"/}" >>"$scratch/choices"
    elif has_key "$host_names$root_names" "$key"; then
        found=$value
    else
        if found=$(find_library "$1" "$folders"); then
            fault "$file" "needs $1, which is found only outside the bundle, as $found"
        else
            fault "$file" "needs $1, which is missing$(explain_misfits "$1" "$folders")"
        fi
        note_load missing "$process" "$id"
        return
    fi
    inspect "$found"
    if [ -n "$its_damage" ] || [ "$its_format$its_type" = elfprogram ] || ! is_loadable; then
        [ -n "$its_damage" ] || fault "$file" "needs $1, which is no shared library"
        note_load missing "$process" "$id"
        return
    fi
    open_names=$open_names$key$tab$found$newline root_names=$root_names$key$tab$found$newline
    note_load "${2:-bundled}" "$process" "$id" "$1" "$its_id"
    load "$found"
}

load_file() {
    inspect "$file"
    id=$its_id target=$its_target auxiliaries=$its_auxiliaries
    if opens_plug_ins "$file"; then is_host=yes; fi
    read_folders
    for need in $its_needs$its_filters; do load_need "$need"; done
    for need in $auxiliaries; do
        if find_library "$need" "$folders" >/dev/null; then load_need "$need"; fi
    done
    # These are opened by name, so lying beside the library is not enough.
    [ "$target" = "${target#pe}" ] && is_nvidias "$file" || return 0
    for need in $(companions_of "$file"); do
        [ ! -f "${file%/*}/$need" ] || load_need "$need" opened
    done
}

# load_root FILE
load_root() {
    ! has_line "$visited" "$1" || return 0
    inspect "$1"
    [ -z "$its_damage" ] || return 0
    root_file=$1 inherited=$host_rpath root_names=''
    note_load root "$process" "$its_id" "$its_type"
    : >"$scratch/queue"
    load "$1"
    while IFS=$tab read -r file inherited <&3; do
        inherited=$(printf %s "$inherited" | tr '\t' '\n')
        load_file
    done 3<"$scratch/queue"
}

# load_bundle BINARY...
load_bundle() {
    : >"$scratch/loads"
    : >"$scratch/choices"
    stand_ins='' host_names='' host_rpath='' host_folders='' all_names='' all_rpath='' all_folders='' all_visited=''
    libraries='' needed='' has_host=no
    for binary in "$@"; do
        inspect "$binary"
        note_load file "$its_id" "${binary#"$bundle"/}" "$(is_trivets "$binary" && echo no || echo "$it_opens")"
        needed=$needed$its_needs
        if [ "$its_type" != program ]; then
            libraries=$libraries$binary$newline
        elif [ ! -L "$binary" ]; then
            own_rpath=$(run_path_folders "$its_rpath" "${binary%/*}")$newline
            is_trivets "$binary" || all_folders=$all_folders${binary%/*}$newline
            process=$binary visited='' open_names='' is_host=no
            load_root "$binary"
            all_visited=$all_visited$visited
            if [ "$is_host$has_host" = yesno ]; then all_names='' all_rpath='' has_host=yes; fi
            if [ "$is_host" = "$has_host" ]; then all_names=$all_names$open_names all_rpath=$all_rpath$own_rpath; fi
        fi
    done
    process=libraries visited=$all_visited open_names=''
    host_names=$all_names host_rpath=$all_rpath host_folders=$all_folders
    # Those that nothing needs come first, since the others may inherit a run path from them.
    for binary in $libraries; do
        inspect "$binary"
        if has_line "$needed" "${binary##*/}" || has_line "$needed" "${its_soname:-/}" || is_nvidias "$binary"; then continue; fi
        load_root "$binary"
    done
    host_names=$all_names$open_names
    for binary in $libraries; do load_root "$binary"; done
}

# Prints the faults. Symbols that a host outside the bundle must define go to $scratch/host-symbols,
# and functions that do no harm until they are called go to $scratch/unbound.
resolve_symbols() {
    : >"$scratch/host-symbols"
    : >"$scratch/unbound"
    # The first release took any plug-in that was named. It knew no trees, and left nothing out.
    case $is_check:$has_record:${tree-}$exclusions in no:no: | yes:yes:*) are_plug_ins_lazy=yes ;; *) are_plug_ins_lazy=no ;; esac
    folder=$scratch/binaries undefined=$undefined has_record=$has_record host_symbols=$scratch/host-symbols \
        bundle=$bundle unbound=$unbound unbound_symbols=$scratch/unbound are_plug_ins_lazy=$are_plug_ins_lazy \
        awk -F '\t' -f "$data/bundle/symbols.awk" "$scratch/loads"
    unique <"$scratch/unbound" | while IFS=$tab read -r place name role; do
        [ "$role" = plug-in ] && effect=', or opens it with RTLD_NOW' || effect=''
        warn "$place has the undefined function $name, which stops a program that calls it$effect"
    done
}
