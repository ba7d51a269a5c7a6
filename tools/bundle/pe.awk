# Reads a Windows program or DLL, for the facts and symbols that binary.sh describes. Many builds of
# objdump do not know the format, and those that do leave out the DLLs that are loaded on first use.

function fail(reason) {
    print "damage", reason
    exit
}

function byte(offset,    page, command, line, at, count, i, values) {
    if (offset >= file_size)
        fail("a table lies past its end")
    page = int(offset / page_size)
    if (!(page in is_read)) {
        is_read[page]
        at = page * page_size
        command = sprintf("od -An -v -tu1 -w256 -j %.0f -N %d <\"$file\"", at, page_size)
        at = 0
        while ((command | getline line) > 0) {
            count = split(line, values, " ")
            for (i = 1; i <= count; i++)
                bytes[page, at++] = values[i]
        }
        close(command)
    }
    return bytes[page, offset % page_size] + 0
}

function u16(offset) { return byte(offset) + 256 * byte(offset + 1) }
function u32(offset) { return u16(offset) + 65536 * u16(offset + 2) }

function string(offset,    text, code) {
    while ((code = byte(offset++)) >= 32)
        text = text sprintf("%c", code)
    return text
}

function offset_of(address,    i) {
    for (i = 0; i < sections; i++)
        if (address >= section_address[i] && address < section_address[i] + section_size[i])
            return address - section_address[i] + section_offset[i]
    fail("a table lies in no section")
}

function directory(slot,    address) {
    address = slot < u32(directories - 4) ? u32(directories + 8 * slot) : 0
    return address ? offset_of(address) : 0
}

function read_sections(header,    i) {
    for (i = 0; i < sections; i++) {
        section_address[i] = u32(header + 12)
        section_size[i] = u32(header + 16)
        section_offset[i] = u32(header + 20)
        if (section_offset[i] + section_size[i] > file_size)
            fail("a section lies past its end")
        if (string(header) ~ /^\.nvFatBi/)
            print "launches", "yes"
        header += 40
    }
}

function need(dll) {
    if (!(tolower(dll) in is_needed))
        print "needed", dll
    is_needed[tolower(dll)]
}

# A DLL's descriptor holds the addresses of its name, and of its list of functions.
function read_imports(descriptor, size, name_field, list_field,    dll, at, name) {
    for (; descriptor && u32(descriptor + name_field); descriptor += size) {
        dll = string(offset_of(u32(descriptor + name_field)))
        need(dll)
        # Some linkers write only the list that the loader fills in.
        at = offset_of(u32(descriptor + list_field) ? u32(descriptor + list_field) : u32(descriptor + 16))
        for (; u32(at) || byte(at + word_size - 1); at += word_size) {
            name = byte(at + word_size - 1) >= 128 ? "#" u16(at) : string(offset_of(u32(at)) + 2)
            print "uses", name, "-", dll, "imported" >symbols
            if (name ~ /^(Load(Packaged)?Library|lt_dlopen|g_module_open|dlopen$)/)
                print "opens", "yes"
        }
    }
}

# A forwarded export is the text DLL.NAME or DLL.#NUMBER.
function read_forward(text,    dll) {
    if (!match(text, /\.[^.]+$/))
        return
    dll = substr(text, 1, RSTART - 1)
    if (dll !~ /\./)
        dll = dll ".dll"
    need(dll)
    print "uses", substr(text, RSTART + 1), "-", dll, "imported" >symbols
}

function read_exports(table,    i, count, list, address, start, end) {
    if (!table)
        return
    start = u32(directories + 8 * export_slot)
    end = start + u32(directories + 8 * export_slot + 4)
    if ((count = u32(table + 20)))
        list = offset_of(u32(table + 28))
    for (i = 0; i < count; i++) {
        if ((address = u32(list + 4 * i)))
            print "defines", "#" (u32(table + 16) + i), "-", "default" >symbols
        if (address >= start && address < end)
            read_forward(string(offset_of(address)))
    }
    if ((count = u32(table + 24)))
        list = offset_of(u32(table + 32))
    for (i = 0; i < count; i++)
        print "defines", string(offset_of(u32(list + 4 * i))), "-", "default" >symbols
}

BEGIN {
    OFS = "\t"
    symbols = ENVIRON["symbols"]
    printf "" >symbols
    file_size = ENVIRON["size"] + 0
    page_size = 16384
    signature = 17744; dll_flag = 8192; pe32_plus = 523
    export_slot = 0; import_slot = 1; delay_import_slot = 13

    if (file_size < 64 || (header = u32(60)) + 24 > file_size || u32(header) != signature)
        exit
    print "format", "pe"
    print "target", sprintf("pe-%04x", u16(header + 4))
    if (string(64) ~ /^Wine (builtin|placeholder) DLL/)
        print "type", "stub"
    else
        print "type", (int(u16(header + 22) / dll_flag) % 2 ? "library" : "program")
    word_size = u16(header + 24) == pe32_plus ? 8 : 4
    directories = header + 24 + (word_size == 8 ? 112 : 96)
    sections = u16(header + 6)
    read_sections(header + 24 + u16(header + 20))
    read_imports(directory(import_slot), 20, 12, 0)
    read_imports(directory(delay_import_slot), 32, 4, 16)
    read_exports(directory(export_slot))
    exit
}
