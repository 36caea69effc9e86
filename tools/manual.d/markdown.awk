# The manual as Markdown. help.awk calls these functions.

function plain(text) {
    gsub(/[][\\`*_<>|]/, "\\\\&", text)
    return text
}

function page(command, usage) {
    if (command == "")
        print "# The command\n\n<!-- `tools/dev docs` writes this page from --help. Edit tools/inlay/ instead. -->"
    else
        print "\n## inlay " command
    print "\n    " usage
}

function subheading(text) {
    if (text == "Examples")
        print "\nExamples:"
}

function block_begin(kind, heading) {
    print ""
    linked = heading == "Commands"
    if (kind == "list")
        print "| " (linked ? "command" : "option") " | what it does |\n|---|---|"
    if (kind == "literal")
        print "```"
}

function block_end(kind) {
    if (kind == "literal")
        print "```"
}

function line(kind, text) {
    print (kind == "literal" ? text : plain(text))
}

function item(name, text) {
    gsub(/\|/, "\\|", name)
    print "| " (linked ? "[`" name "`](#inlay-" name ")" : "`" name "`") " | " plain(text) " |"
}
