/* One line of a text inline tree, taken apart. docs/text-trees.md has the grammar. */
#ifndef INLAY_FORMAT_TEXT_LINE_H
#define INLAY_FORMAT_TEXT_LINE_H

#include "base/buffer.h"

enum line_kind {
    LINE_NOTHING,  /* blank, a remark, or the old side of a diff */
    LINE_OTHER,    /* anything else that the JIT or the program printed */
    LINE_BOUNDARY, /* no tree goes on past it */
    LINE_ELLIPSIS,
    LINE_START, /* a JitDump's first line for a method, with its name and hash */
    LINE_ROOT,
    LINE_CALL,
    LINE_SCRIPT, /* inlay's own: fallbacks and the id scheme */
    LINE_RULE    /* inlay's own */
};

/* Room for a line whose every field is at the limit and all escapes. No more of a line is looked at. */
enum { MAX_TREE_LINE = 16 * INLAY_MAX_TEXT };

/* Its text is still escaped, and empty where the line has none. */
struct tree_line {
    enum line_kind kind;
    const char *problem; /* why the line is damaged, or NULL */
    struct span body;    /* without what a paste put in front */
    size_t indent;       /* in columns */
    bool has_marker;     /* a diff's +, which may or may not have shifted the line */

    inlay_entry entry; /* numbers and flags */
    uint32_t ordinal;
    bool has_offset, has_tree_id;
    bool states_hash;  /* as `inlay show --detailed` does: the identity is then just what the line says */
    bool hashes_names; /* it is in a dialect whose JIT hashed names as it printed them */
    struct span name, reason, policy, id_scheme;
    struct span callee, root; /* of a rule */
};

struct tree_line inl_parse_tree_line(struct span text);

/*
 * A line as the JIT printed it, without a terminal's colours or a web page's no-break spaces. If it had
 * any, the result is in `room`, which the caller checks for failure.
 */
struct span inl_clean_line(struct span text, struct buffer *room);

#endif
