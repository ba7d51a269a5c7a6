# Resolves the symbols and versions of the files that loading.sh has loaded. Its lines are:
#   file ID PLACE USES-DLOPEN             root PROCESS ID TYPE            missing PROCESS ID
#   bundled|opened|machine PROCESS ID NAME ID-OF-THAT-LIBRARY
#   unknown PROCESS ID NAME PATTERNS      a library of the machine's, and the symbols that it may have

function read_symbols(id,    path, line, field) {
    if (id in is_read)
        return
    is_read[id]
    path = ENVIRON["folder"] "/" id ".symbols"
    while ((getline line <path) > 0) {
        split(line, field, "\t")
        if (field[1] == "defines" && field[4] != "copy") {
            defines[id, field[2], field[3]]
            if (field[4] == "default") {
                defines_default[id, field[2]]
                if (id in place) defined_in_bundle[field[2]]
            }
        } else if (field[1] == "defines") {
            defined_in_bundle[field[2]]
        } else if (field[1] == "defines-version") {
            defines_version[id, field[2]]
            has_definitions[id]
        } else if (field[1] == "has-versions") {
            has_versions[id]
        } else if (id in place && field[1] == "uses-version") {
            version_used[id, ++versions_used[id]] = line
        } else if (id in place && field[1] == "uses" && field[5] != "weak") {
            symbol_used[id, ++symbols_used[id]] = line
        }
    }
    close(path)
}

function matches(name, patterns,    count, list, i) {
    count = split(patterns, list, /[ \n]+/)
    for (i = 1; i <= count; i++) {
        if (list[i] == "") continue
        gsub(/[.$+(){}|^\\]/, "[&]", list[i])
        gsub(/\?/, ".", list[i])
        gsub(/\*/, ".*", list[i])
        if (name ~ "^" list[i] "$")
            return 1
    }
    return 0
}

# Adds the file and all that it needs to the scope.
function enter(process, id,    i) {
    if (id in in_scope)
        return
    in_scope[id]
    scope[++scope_size] = id
    read_symbols(id)
    if (id in process_of && !((process, id) in is_loaded))
        process = process_of[id]
    if ((process, id) in is_incomplete)
        scope_is_incomplete = 1
    scope_patterns = scope_patterns " " unknown_patterns[process, id]
    for (i = 1; i <= need_count[process, id]; i++)
        enter(process, need[process, id, i])
}

function is_in_scope(name, version,    i, id) {
    for (i = 1; i <= scope_size; i++) {
        id = scope[i]
        if (version == "-" ? ((id, name) in defines_default) : ((id, name, version) in defines || (id, name, "-") in defines))
            return 1
    }
    return 0
}

function report(id, text) {
    if (!((id, text) in is_reported))
        print place[id] ": " text
    is_reported[id, text]
}

function check_versions(process, id,    i, field, library) {
    for (i = 1; i <= versions_used[id]; i++) {
        split(version_used[id, i], field, "\t")
        library = provider[process, id, tolower(field[3])]
        # A library that has a table of versions and defines none draws only a warning.
        if (library in place && !((library, field[2]) in defines_version) &&
            (library in has_definitions || !(library in has_versions))) {
            report(id, "needs the version " field[2] ", which " place[library] " lacks")
            lacks_version[id, field[2]]
        }
    }
}

function check_symbol(process, id, name, version, source, role,    library) {
    library = provider[process, id, tolower(source)]
    if (role == "imported")
        return !(library in place) || (library, name) in defines_default
    if (is_in_scope(name, version) || scope_is_incomplete || (id, version) in lacks_version)
        return 1
    # The machine that runs the bundle may have a newer library than this one has.
    if (version != "-" && source != "-" && !(library in place))
        return !((library, version) in defines_version)
    if (version == "-" && matches(name, role == "linked" ? unknown_patterns[process, id] : scope_patterns))
        return 1
    if (role == "linked" || version != "-")
        return 0
    if (has_unknown_libc)
        return 1
    if (process != "libraries")
        return 0
    if (name in defined_in_bundle)
        return 1
    # With no program here that opens libraries, the plug-in is for some other one. A thread-local
    # variable does not show whether a library once defined it, and seldom is a host's.
    if (name ~ /^_?Py/ || (role == "unlinked" && !has_host && ENVIRON["has_record"] == "no")) {
        print (name ~ /^Py/ ? "Py*" : name ~ /^_Py/ ? "_Py*" : name) >ENVIRON["host_symbols"]
        return 1
    }
    return 0
}

function quoted(text) {
    gsub(/'/, "'\"'\"'", text)
    return "'" text "'"
}

function listing_command(options, id) {
    return "readelf -W " options " " quoted(ENVIRON["bundle"] "/" place[id]) " 2>/dev/null"
}

# Whether the name is looked up only when it is first called. Few files get here, so it is read late.
function is_bound_lazily(id, name,    command, line, field) {
    if (!(id in binds_now)) {
        binds_now[id] = 0
        command = listing_command("-d -D -r", id)
        while ((command | getline line) > 0) {
            split(line, field, " ")
            if (field[2] == "(BIND_NOW)" || (field[2] ~ /^\(FLAGS/ && line ~ /[ _]NOW/))
                binds_now[id] = 1
            else if (field[3] ~ /^R_/ && field[3] !~ /_JU?MP_SLOT$/)
                is_bound_at_once[id, field[5]]
        }
        if (close(command) != 0)
            binds_now[id] = 1
    }
    return !binds_now[id] && !((id, name) in is_bound_at_once)
}

function is_unexported(name,    i, command, line, field) {
    for (i = 1; !are_programs_read && i <= root_count; i++) {
        if (root_process[i] == "libraries") continue
        command = listing_command("-s", root_id[i])
        while ((command | getline line) > 0)
            if (split(line, field, " ") == 8 && field[4] == "FUNC" && field[7] != "UND")
                is_in_a_program[field[8]]
        close(command)
    }
    are_programs_read = 1
    return name in is_in_a_program
}

# A function that no library defined even when the file was linked does no harm until it is called.
# Whether a plug-in is bound lazily is up to its host, and a host that has the function but does
# not export it is surely at fault.
function may_stay_unbound(process, id, name, version, role) {
    if (role != "unlinked" || version != "-" || !matches(name, ENVIRON["unbound"]) || !is_bound_lazily(id, name))
        return 0
    if (process == "libraries" && (ENVIRON["are_plug_ins_lazy"] == "no" || is_unexported(name)))
        return 0
    print place[id] "\t" name "\t" (process == "libraries" ? "plug-in" : "linked") >ENVIRON["unbound_symbols"]
    return 1
}

function check_file(process, id,    i, field, names, count, source) {
    if (id in process_of && !((process, id) in is_loaded))
        return
    check_versions(process, id)
    for (i = 1; i <= symbols_used[id]; i++) {
        split(symbol_used[id, i], field, "\t")
        if (check_symbol(process, id, field[2], field[3], field[4], field[5]) || matches(field[2], ENVIRON["undefined"]))
            continue
        if (may_stay_unbound(process, id, field[2], field[3], field[5]))
            continue
        if (++count <= 3)
            names = names (count > 1 ? ", " : "") field[2] (field[4] != "-" ? " of " field[4] : "")
    }
    if (count)
        report(id, "has the undefined symbol" (count > 1 ? "s " : " ") names (count > 3 ? " and " count - 3 " more" : ""))
}

function check_root(process, id,    i, own_size) {
    split("", in_scope)
    scope_size = scope_is_incomplete = 0
    scope_patterns = ""
    enter(process, id)
    own_size = scope_size
    for (i = 1; process == "libraries" && i <= root_count; i++)
        if (root_process[i] != process)
            enter(root_process[i], root_id[i])
    for (i = 1; i <= own_size; i++)
        # A library is checked once for each program, and once for all the plug-ins.
        if (scope[i] in place && !((process, scope[i]) in is_checked)) {
            is_checked[process, scope[i]]
            check_file(process, scope[i])
        }
}

$1 == "file" { if (!($2 in place)) place[$2] = $3; if ($4 == "yes") opens[$2]; next }
$1 == "root" { root_process[++root_count] = $2; root_id[root_count] = $3 }
{
    is_loaded[$2, $3]
    if (!($3 in process_of)) process_of[$3] = $2
    if ($2 != "libraries" && $3 in opens) has_host = 1
}
$1 == "missing" { is_incomplete[$2, $3] }
$1 == "unknown" { unknown_patterns[$2, $3] = unknown_patterns[$2, $3] " " $5 }
$1 == "unknown" && $5 == "-" { has_unknown_libc = 1 }
$1 == "bundled" || $1 == "opened" || $1 == "machine" {
    need[$2, $3, ++need_count[$2, $3]] = $5
    provider[$2, $3, tolower($4)] = $5
}

END {
    for (id in place)
        read_symbols(id)
    for (root = 1; root <= root_count; root++)
        check_root(root_process[root], root_id[root])
}
