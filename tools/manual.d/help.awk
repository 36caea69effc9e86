# Splits --help into pages and blocks, and hands them to the functions of one output form.
# A block is "prose", "literal" (indented lines), or "list" (the options, or the commands).

function enter(kind) {
    if (kind == block)
        return
    if (term != "")
        item(term, meaning)
    if (block != "")
        block_end(block)
    if (kind != "")
        block_begin(kind, heading)
    block = kind
    term = ""
}

/^Usage: / {
    enter("")
    heading = ""
    page($3 == "COMMAND" ? "" : $3, substr($0, length("Usage: ") + 1))
    next
}

/^(Commands|Options|Examples):$/ {
    enter("")
    heading = substr($0, 1, length($0) - 1)
    subheading(heading)
    next
}

# The name of a group of commands.
heading == "Commands" && /^ [A-Z]/ {
    enter("")
    sub(/^ /, "")
    enter("prose")
    line(block, $0)
    next
}

/^$/ {
    enter("")
    next
}

heading == "Commands" || heading == "Options" {
    enter("list")
    starts_item = $0 !~ /^       /
    sub(/^ +/, "")
    if (!starts_item) {
        meaning = meaning (meaning == "" ? "" : " ") $0
        next
    }
    if (term != "")
        item(term, meaning)
    term = $0
    meaning = ""
    if (match($0, /  +/)) {
        term = substr($0, 1, RSTART - 1)
        meaning = substr($0, RSTART + RLENGTH)
    }
    next
}

{
    enter(sub(/^  /, "") ? "literal" : "prose")
    line(block, $0)
}

END {
    enter("")
}
