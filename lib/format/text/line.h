/* One line of a text inline tree, taken apart. docs/reference/formats/text-trees.md has the grammar. */
#ifndef INLAY_FORMAT_TEXT_LINE_H
#define INLAY_FORMAT_TEXT_LINE_H

#include "base/buffer.h"

enum line_kind {
    LINE_NOTHING,  /* blank, a remark, or the old side of a diff */
    LINE_OTHER,    /* anything else that the JIT or the program printed */
    LINE_BOUNDARY, /* ends the current tree */
    LINE_ELLIPSIS,
    LINE_START, /* a JitDump's first line for a method, with its name and hash */
    LINE_ROOT,
    LINE_CALL,
    LINE_SCRIPT, /* inlay's own: fallbacks and the id scheme */
    LINE_RULE    /* inlay's own */
};

/*
 * Enough for a line in which every field is at the limit and fully escaped. The rest of a longer line is not
 * examined.
 */
enum { MAX_TREE_LINE = 16 * INLAY_MAX_TEXT };

/* The spans are still escaped. A span is empty if the line does not have that part. */
struct tree_line {
    enum line_kind kind;
    const char *problem; /* why the line is damaged, or NULL */
    struct span body;    /* the line without any margin or quote marks that pasting added */
    size_t indent;       /* in columns */
    bool has_marker;     /* a diff's +, which may or may not have shifted the line */

    inlay_entry entry; /* numbers and flags */
    uint32_t ordinal;
    bool has_offset, has_tree_id;
    bool states_hash;  /* as in `inlay show --detailed`; the identity is then exactly what is stated */
    bool hashes_names; /* in this dialect, the JIT's hash is the hash of the printed name */
    struct span name, reason, policy, id_scheme, host;
    struct span callee, root; /* of a rule */
    struct span fields;       /* the same: all of them, since via= may be repeated */
    uint32_t depth, guard;    /* the same */
};

struct tree_line inl_parse_tree_line(struct span text);

/* A line without the blanks, quote marks and timestamps in front of it, and the blanks after it. */
struct span inl_without_margin(struct span text);

/*
 * Removes terminal colour codes and a web page's no-break spaces from a line. If it had any, the result is
 * stored in `room`, which the caller checks for a failed allocation.
 */
struct span inl_clean_line(struct span text, struct buffer *room);

#endif
