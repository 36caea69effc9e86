# The manual as Markdown. help.awk calls these functions.
#
# Each command's help is complete by itself, but one page need not repeat what they share. An option, or the
# paragraph on patterns, is printed for the first command that has it, and later commands link to that one.

function plain(text) {
    gsub(/[][\\`*_<>|]/, "\\\\&", text)
    return text
}

function link(command) {
    return "[`" command "`](#inlay-" command ")"
}

function page(command, usage) {
    current = command
    if (command == "")
        print "# Commands\n\n<!-- `tools/dev docs` writes this page from --help. Edit tools/inlay/ instead. -->"
    else
        print "\n## inlay " command
    print "\n    " usage
}

function subheading(text) {
    if (text == "Examples")
        print "\nExamples:"
}

function block_begin(kind, heading) {
    lists_commands = heading == "Commands"
    content = ""
}

function line(kind, text) {
    content = content "\n" (kind == "literal" ? text : plain(text))
}

function share_option(name, owner) {
    if (!(owner in shared))
        owners[++owner_count] = owner
    sub(/^-., /, "", name)
    sub(/ .*/, "", name)
    shared[owner] = shared[owner] ", `" name "`"
}

function item(name, text) {
    # "print JSON" is shorter than a link, which would also suggest that the two commands print the same.
    if (name != "--json" && (name, text) in first_with_option) {
        share_option(name, first_with_option[name, text])
        return
    }
    # Every command has --help, which the top of the page describes.
    if (current != "" && name == "-h, --help")
        return
    first_with_option[name, text] = current
    gsub(/\|/, "\\|", name)
    content = content "\n| " (lists_commands ? link(name) : "`" name "`") " | " plain(text) " |"
}

function print_list(    i) {
    if (content == "" && !owner_count)
        return
    print "\n| " (lists_commands ? "command" : "option") " | what it does |\n|---|---|" content
    for (i = 1; i <= owner_count; i++) {
        print "| " substr(shared[owners[i]], 3) " | as in " link(owners[i]) " |"
        delete shared[owners[i]]
    }
    owner_count = 0
}

function print_prose() {
    if (content in first_with_paragraph) {
        print "\nPatterns work as in " link(first_with_paragraph[content]) "."
        return
    }
    if (content ~ /^\nA pattern is/)
        first_with_paragraph[content] = current
    print content
}

function block_end(kind) {
    if (kind == "list")
        print_list()
    else if (kind == "literal")
        print "\n```" content "\n```"
    else
        print_prose()
}
