# Turns readelf's listing of a file into the facts and symbols that binary.sh describes.

function number(hex,    value, i) {
    sub(/^0x/, "", hex)
    for (i = 1; i <= length(hex); i++)
        value = value * 16 + index("0123456789abcdef", substr(hex, i, 1)) - 1
    return value + 0
}

function in_brackets(    text) {
    text = substr($0, index($0, "[") + 1)
    return substr(text, 1, length(text) - 1)
}

# The segment that maps these bytes from the file, or 0.
function load_holding(address, size,    i) {
    for (i = 1; i <= loads; i++)
        if (address >= load_address[i] && address + size <= load_address[i] + load_size[i])
            return i
    return 0
}

function is_mapped(address, offset, size,    i) {
    i = load_holding(address, size)
    return i && address - load_address[i] == offset - load_offset[i]
}

# What the kernel and the dynamic linker rely on, and a faulty patchelf has been known to break.
function damage(    i, name) {
    if (is_unreadable)
        return "its headers cannot be read"
    for (i = 1; i <= loads; i++) {
        if (load_offset[i] + load_size[i] > ENVIRON["size"] + 0 && load_size[i] > 0)
            return "a segment lies past its end"
        if ((load_address[i] - load_offset[i]) % 4096 != 0)
            return "a segment is misaligned"
        if (i > 1 && load_address[i] < load_end[i - 1])
            return "its segments overlap"
    }
    for (name in part_address)
        if (!is_mapped(part_address[name], part_offset[name], part_size[name]))
            return "its " name " segment is not loaded"
    if (is_dynamic_written && load_flags[load_holding(part_address["DYNAMIC"], 1)] !~ /W/)
        return "its dynamic section is not writable"
    for (name in table)
        if (!load_holding(table[name], 0) || (sections && !(table[name] in section_at)))
            return "its " name " table is misplaced"
    if (type == "program" && loads && interpreter != "" && !load_holding(entry, 1))
        return "its entry point is not loaded"
    return ""
}

function print_symbols(    i, name, version, at, is_hidden) {
    for (i = 1; i <= symbol_count; i++) {
        name = symbol_name[i]
        version = "-"
        is_hidden = 0
        if ((at = index(name, "@"))) {
            version = substr(name, at + 1)
            name = substr(name, 1, at - 1)
            is_hidden = !sub(/^@/, "", version) && version != first_version
        }
        # A program defines the variables that it copies, but a library must too.
        if (symbol_is_undefined[i] || name in copied)
            print "uses", name, version, (symbol_index[i] in version_source ? version_source[symbol_index[i]] : "-"),
                  symbol_role[i] >symbols
        if (!symbol_is_undefined[i])
            print "defines", name, version, (name in copied ? "copy" : is_hidden ? "hidden" : "default") >symbols
    }
}

BEGIN { OFS = "\t"; symbols = ENVIRON["symbols"]; printf "" >symbols }

/^readelf: Error/ { is_unreadable = 1 }
/^readelf: / { next }
/^[A-Z']/ { part = $1 " " $2 }

part == "ELF Header:" {
    if ($1 == "Type:") elf_type = $2
    if ($1 == "Entry") entry = number($4)
    if (/Start of section headers/) section_table = $5
    if (/Size of section headers/) section_header_size = $5
    if (/Number of section headers/) end = section_table + $5 * section_header_size
}

part == "Section Headers:" && sub(/^ *\[ *[1-9][0-9]*\] /, "") {
    sections++
    section_at[number($3)]
    if ($2 != "NOBITS" && number($4) + number($5) > end) end = number($4) + number($5)
    if ($2 == "NOBITS" && ($1 == ".text" || $1 == ".dynamic")) is_debugging_data = 1
    if ($1 == ".nvFatBinSegment") print "launches", "yes"
    if ($2 == "PROGBITS" && $7 ~ /A/ && $1 != ".interp")
        print "section", $1, $3, "0x" $4, "0x" $5 >symbols
}

part == "Program Headers:" {
    flags = $7 $8 $9
    sub(/0.*/, "", flags)
    if ($1 == "LOAD") {
        load_offset[++loads] = number($2)
        load_address[loads] = number($3)
        load_size[loads] = number($5)
        load_end[loads] = number($3) + number($6)
        load_flags[loads] = flags
    } else if ($1 == "PHDR" || $1 == "DYNAMIC" || $1 == "INTERP") {
        part_offset[$1] = number($2)
        part_address[$1] = number($3)
        part_size[$1] = number($5)
        if ($1 == "DYNAMIC" && flags ~ /W/) is_dynamic_written = 1
    } else if (/Requesting program interpreter/) {
        interpreter = in_brackets()
        sub(/^[^:]*: /, "", interpreter)
        print "interpreter", interpreter
    }
}

part == "Dynamic section" {
    if ($2 == "(NEEDED)") print "needed", in_brackets()
    if ($2 == "(FILTER)") print "filter", in_brackets()
    if ($2 == "(AUXILIARY)") print "auxiliary", in_brackets()
    if ($2 == "(SONAME)") print "soname", soname = in_brackets()
    if ($2 == "(RUNPATH)") print "runpath", in_brackets()
    if ($2 == "(RPATH)") print "rpath", in_brackets()
    if ($2 == "(FLAGS_1)" && / PIE/) is_pie = 1
    if ($2 ~ /^\((STRTAB|SYMTAB|HASH|GNU_HASH|VERSYM|VERNEED|VERDEF)\)$/)
        table[substr($2, 2, length($2) - 2)] = number($3)
}

part ~ /elocation section/ && $3 ~ /_COPY$/ {
    sub(/@.*/, "", $5)
    copied[$5]
}

part == "Symbol table" && $1 ~ /^[0-9]+:$/ {
    # These would shift the columns.
    gsub(/<OS specific>: 10/, "OS")
    gsub(/ \[[^]]*\]/, "")
    if ($8 == "" || $5 == "LOCAL") next
    if ($7 == "UND" && $8 ~ /^(dlm?open|lt_dlopen(ext)?|g_module_open)(@|$)/) print "opens", "yes"
    symbol_name[++symbol_count] = $8
    symbol_index[symbol_count] = $9
    symbol_is_undefined[symbol_count] = $7 == "UND"
    # The linker gives a symbol its type only if some library defined it then.
    symbol_role[symbol_count] = $5 == "WEAK" && $7 == "UND" ? "weak" : $4 == "NOTYPE" ? "unlinked" : "linked"
    if ($4 == "TLS" && $5 != "WEAK") symbol_role[symbol_count] = "thread-local"
}

part == "Version symbols" && /^Version/ { print "has-versions" >symbols }

part == "Version definition" && / Name: / && !/Flags: BASE/ {
    if (first_version == "") first_version = $NF
    if ($NF == soname) print "self-versioned", "yes"
    print "defines-version", $NF >symbols
}

part == "Version needs" {
    if (/ File: /) {
        source = $0
        sub(/.* File: /, "", source)
        sub(/  Cnt: [0-9]*$/, "", source)
    } else if (/ Name: /) {
        version_source["(" $NF ")"] = source
        if (!/Flags: WEAK/) print "uses-version", $3, source >symbols
    }
}

END {
    if (is_debugging_data) {
        print "type", "debugging"
        exit
    }
    if (elf_type == "EXEC" || is_pie || (interpreter != "" && soname == ""))
        type = "program"
    else
        type = elf_type == "DYN" ? "library" : "object"
    print "type", type
    print "trailer", sprintf("%.0f", sections ? ENVIRON["size"] - end : 0)
    if (damage() != "") print "damage", damage()
    print_symbols()
}
