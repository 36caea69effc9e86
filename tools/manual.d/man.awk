# The manual as a man page. help.awk calls these functions.

function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/`/, "\\(ga", text)
    sub(/^\./, "\\\\\\&.", text)
    return text
}

function page(command, usage) {
    if (command == "") {
        print ".TH INLAY 1 \"\" \"" version "\" \"User Commands\""
        print ".nr HY 0\n.ad l\n.SH NAME\ninlay \\- record and replay a JIT compiler's inlining decisions"
        print ".SH SYNOPSIS\n\\fB" roff(usage) "\\fR\n.SH DESCRIPTION"
    } else {
        print ".SH \"INLAY " toupper(command) "\"\n\\fB" roff(usage) "\\fR"
    }
    fresh = command == ""
}

function subheading(text) {
    print ".SS " text
    fresh = 1
}

function block_begin(kind, heading) {
    if (kind != "list" && !fresh)
        print ".PP"
    if (kind == "literal")
        print ".EX"
    fresh = 0
}

function block_end(kind) {
    if (kind == "literal")
        print ".EE"
}

function line(kind, text) {
    print roff(text)
}

function item(name, text) {
    print ".TP\n\\fB" roff(name) "\\fR\n" roff(text)
}
