/*
 * inlay: record and replay a JIT compiler's inlining decisions.
 *
 * A *script* lists, for each root method, the tree of its call sites and what was decided at each one. A
 * script in memory is a *table*, which is flat and immutable. An *engine* holds the current table behind a
 * reader lock. The *host* (the compiler) asks the engine about each call site through *contexts*, which
 * remember their position in the tree:
 *
 *     inlay_context root = inlay_begin(engine, method, 0);
 *     inlay_context site = inlay_find(root, callee, il_offset);
 *     if (site.verdict == INLAY_INLINE)
 *         ... inline the callee, and ask about its own calls with inlay_find(site, ...) ...
 *     inlay_end(root);
 *
 * These rules apply to every function unless its comment says otherwise:
 *
 * - The library has no global state. It never prints, exits or installs a signal handler, and it reports a
 *   failed allocation like any other error.
 * - A function that can fail returns an inlay_status and describes the failure in `error`, which may be NULL.
 *   A call that fails changes nothing, and sets the handle that it would have created to NULL.
 * - `options` may be NULL to get the defaults. No other pointer may be NULL, except that freeing, closing or
 *   abandoning NULL does nothing.
 * - Arguments are only borrowed until the call returns. Strings end in NUL and may contain any other byte.
 * - Initialise every structure that you fill to zero (`= {0}`). Its `reserved` members leave room for later
 *   releases.
 * - Any number of threads may use one table or engine at once. Only one thread at a time may use a builder.
 *
 * Caveats:
 *
 * - Reading a mapped file that has been truncated raises SIGBUS. A text script is mapped only while it is
 *   parsed, but an image stays mapped. Replace scripts by rename, as inlay_table_save does, or pass
 *   INLAY_COPY.
 * - Reading a script of 8 MiB or more may start up to three threads, with every signal blocked. They end
 *   before the call returns and do not change its result. INLAY_ONE_THREAD turns them off.
 * - After fork, the child may do lookups and close an engine. It may reload only if no other thread was
 *   reloading at the time of the fork.
 */
#ifndef INLAY_H
#define INLAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* ---- Errors and options -------------------------------------------------------------------------- */

typedef enum inlay_status {
    INLAY_OK = 0,
    INLAY_ERROR_MEMORY = 1, /* an allocation failed */
    INLAY_ERROR_IO = 2,     /* a file could not be read or written */
    INLAY_ERROR_FORMAT = 3, /* the script is malformed */
    INLAY_ERROR_LIMIT = 4,  /* the script exceeds one of the limits below */
    INLAY_ERROR_MISUSE = 5  /* the caller broke a rule stated in this file */
} inlay_status;

typedef struct inlay_error {
    inlay_status status;
    uint32_t line, column; /* counted from 1; 0 if the failure has no position */
    char message[1012];    /* one printable line: "file:line:column: cause" */
} inlay_error;

/* Limits on a script. In addition, a table holds at most 4 GiB. */
enum {
    INLAY_MAX_DEPTH = 1000, /* calls nested below a root */
    INLAY_MAX_TEXT = 65536  /* bytes in one name or value */
};

/* Flags of inlay_options. */
enum {
    INLAY_COPY = 1 << 0,      /* read the file instead of mapping it */
    INLAY_LENIENT = 1 << 1,   /* drop a damaged record with a warning instead of rejecting the script */
    INLAY_ONE_THREAD = 1 << 2 /* read even a large script on the calling thread alone */
};

/*
 * How to read or write a script. The callbacks may be NULL, and run on the calling thread. They must return
 * normally, and must not reload the engine that called them.
 */
typedef struct inlay_options {
    uint64_t flags;
    /*
     * Names the way the host computes ids. If a script names a different scheme, its ids are ignored with a
     * warning. Since 1.2.0, a host that can also compute earlier schemes lists them on further lines.
     */
    const char *id_scheme;
    /* Receives each warning, in the same structure as an error. */
    void (*warn)(void *user, const inlay_error *warning);
    /* Called periodically during long work. `done` and `total` have the same, unspecified unit. */
    void (*progress)(void *user, uint64_t done, uint64_t total);
    void *user;
    uint64_t reserved[7];
} inlay_options;

/* The library's release, such as "1.0.0". The string is static. */
const char *inlay_version(void);

/* ---- Methods, names and variants ----------------------------------------------------------------- */

/*
 * A method's identity. A field that is 0 is not known. Two identities match if at least one field is known in
 * both, and every field that is known in both is equal.
 */
typedef struct inlay_method {
    uint32_t token; /* the metadata token */
    uint32_t hash;  /* inlay_name_hash of the full name */
    uint64_t id;    /* defined by the host */
} inlay_method;

/* The offset of a call whose IL offset the compiler does not know. It matches like any other offset. */
#define INLAY_UNKNOWN_OFFSET UINT32_C(0xffffffff)

/*
 * A variant distinguishes compilations of the same root, such as its tiers. Variant 0 matches any variant;
 * otherwise two variants match only if they are equal. With INLAY_VARIANT_OSR, the bits from
 * INLAY_VARIANT_OSR_SHIFT up hold the IL offset of the entry point.
 */
enum {
    INLAY_VARIANT_TIER0 = 1 << 0,        /* "tier0" */
    INLAY_VARIANT_TIER1 = 1 << 1,        /* "tier1" */
    INLAY_VARIANT_UNTIERED = 1 << 2,     /* "untiered": compiled only once */
    INLAY_VARIANT_PREJIT = 1 << 3,       /* "prejit": compiled ahead of time */
    INLAY_VARIANT_INSTRUMENTED = 1 << 4, /* "instrumented" */
    INLAY_VARIANT_OSR = 1 << 5,          /* "osr@OFFSET": on-stack replacement */
    INLAY_VARIANT_OPTIMISED = 1 << 6,    /* "optimised": in full, although its tier is 0; since 1.1.0 */
    INLAY_VARIANT_OSR_SHIFT = 8,
    INLAY_VARIANT_TEXT_SIZE = 64 /* enough for the text of any variant */
};

/* Writes a variant as scripts spell it, such as "tier1+osr@42" or, for 0, "any". Returns `text`. */
char *inlay_variant_text(uint32_t variant, char text[INLAY_VARIANT_TEXT_SIZE]);

/* CoreCLR's hash of a full name, such as "Demo.App:Add(int,int):int". */
uint32_t inlay_name_hash(const char *name);

/* Positions in a name, in bytes and in ascending order. A part that is missing is empty. */
typedef struct inlay_name_parts {
    size_t class_start, class_end; /* the class with its namespace; a C++ result type may come before it */
    size_t method;                 /* where the method's own name starts */
    size_t signature;              /* where that ends: at the "(" of the parameters, or at the end */
} inlay_name_parts;

/*
 * Finds the parts of a .NET name, such as "(dynamicClass):lambda_method1(int):int", or of a C or demangled
 * C++ name, such as "(anonymous namespace)::Cart::operator()(int) const". Since 1.1.0.
 */
inlay_name_parts inlay_name_split(const char *name);

/* What is known of a method that a pattern is tried on. */
typedef struct inlay_subject {
    inlay_method method;
    const char *name, *assembly; /* each may be NULL */
    uint64_t reserved[2];
} inlay_subject;

/*
 * Whether a method matches a pattern, such as "Total", "Cart:Total(int)", "Lib!List<int>:Add*",
 * "shop::Cart::*", "=Vec::operator*", a token, or several of these with spaces between them. The manual's
 * patterns.md describes them. Since 1.1.0.
 */
bool inlay_pattern_matches(const inlay_subject *method, const char *pattern);

/* The same, for a method of which only the full name is known. */
bool inlay_name_matches(const char *name, const char *pattern);

/*
 * Finds the first item of a pattern's list. Returns its start and sets `*size`, which is 0 if there is none.
 * The rest of the list begins where the item ends. Since 1.2.0.
 */
const char *inlay_pattern_item(const char *pattern, size_t *size);

/*
 * Whether a pattern gives this method's token: "06000001" or "0x6000001", or in decimal "100663297". A colon
 * and a hash may follow, in the same radix; it must agree if the method's hash is known. A rule's patterns
 * match by name or by token. Since 1.1.0.
 */
bool inlay_token_matches(inlay_method method, const char *pattern);

/*
 * Makes text safe for a terminal, XML, YAML or JSON. These are written as \xNN: control characters, bytes
 * that are not UTF-8, a space at either end, and a backslash that would otherwise look like such an escape.
 * The library's readers undo the escape. Like snprintf, this writes at most `size` bytes, including the NUL,
 * and returns the length of the full result. `out` may be NULL if `size` is 0.
 */
size_t inlay_escape(const char *text, char *out, size_t size);

/* ---- Tables: loading and saving ------------------------------------------------------------------ */

typedef struct inlay_table inlay_table;

/* Loads a script in any format, which is detected from the content. The caller frees the table. */
inlay_status inlay_table_load(inlay_table **table, const char *path, const inlay_options *options,
                              inlay_error *error);

/* Loads a script from the rest of a stream, and leaves it open. Messages call the stream `name`. */
inlay_status inlay_table_read(inlay_table **table, FILE *stream, const char *name,
                              const inlay_options *options, inlay_error *error);

/* Frees a table and every string obtained from it. No other thread may be using it. */
void inlay_table_free(inlay_table *table);

/* The two JIT formats always mean noinline, so they refuse a script of no methods that means more. */
typedef enum inlay_format {
    INLAY_FORMAT_XML = 0,
    INLAY_FORMAT_YAML = 1,
    INLAY_FORMAT_IMAGE = 2,
    INLAY_FORMAT_JIT_HEX = 3,    /* for a Checked JIT of .NET 5 or later; warns of what it cannot hold */
    INLAY_FORMAT_JIT_DECIMAL = 4 /* the same for .NET Core 3.1 and older */
} inlay_format;

/* Writes a script to a file, in the way that inlay_publish describes. An image gets no write permission. */
inlay_status inlay_table_save(const inlay_table *table, const char *path, inlay_format format,
                              const inlay_options *options, inlay_error *error);

/*
 * Writes a script to a stream and flushes it. Messages call the stream `name`. A closed pipe or a limit on
 * file size is an INLAY_ERROR_IO, with errno set to EPIPE or EFBIG, and raises no signal.
 */
inlay_status inlay_table_write(const inlay_table *table, FILE *stream, const char *name, inlay_format format,
                               const inlay_options *options, inlay_error *error);

/*
 * Creates or replaces the file at `path` with whatever `write` puts in `stream`. Other processes see either
 * the old file or the complete new one, and any failure leaves the old file as it was. Since 1.1.0.
 *
 * `write` is called at most once. Its stream is a real file, so it may call fflush and fileno, but it must
 * not close it. It need not check its stdio calls, because the stream is checked afterwards. Its `error` is
 * never NULL. Any status but INLAY_OK cancels the file and is returned; if `write` leaves the message empty,
 * the library supplies one, from errno for INLAY_ERROR_IO.
 *
 * - Symbolic links are followed and kept, even if their target does not exist yet. A device or a pipe is
 *   written directly. Otherwise the file's folder must be writable.
 * - A new file gets the permissions that fopen would give it. A replacement is synced to disk first, and
 *   keeps the old file's mode, access control list, owner and group. Other extended attributes are not
 *   copied, and other hard links keep the old content.
 * - If the process may not set the old owner or group, the file gets the process's own, without the matching
 *   set-ID bit. A different group gets no permission that everyone else lacked.
 * - A closed pipe or a limit on file size is an INLAY_ERROR_IO, with errno set to EPIPE or EFBIG. SIGPIPE and
 *   SIGXFSZ are blocked in the calling thread during the call, and are discarded if they were raised.
 * - The file has no name while `write` runs, so a process that dies then leaves nothing behind. A replacement
 *   is then named ".inlay-*.tmp" between two system calls; without O_TMPFILE and /proc, any file has such a
 *   name while it is copied into place. The calling thread blocks all signals for that time, so only SIGKILL
 *   or a fatal signal on another thread can leave the temporary file.
 */
inlay_status inlay_publish(const char *path,
                           inlay_status (*write)(void *user, FILE *stream, inlay_error *error), void *user,
                           inlay_error *error);

/* ---- Tables: walking ----------------------------------------------------------------------------- */

/*
 * A node of one table or builder. It is the script itself, a root method (a child of the script) or a call. A
 * table numbers its nodes from 0 without gaps, each parent before its children, so a node can index an array.
 * The script is never a child or a sibling, so its number also serves as INLAY_NONE. A number that is not a
 * node of the table has no parent, children or siblings, and its entry is empty.
 */
typedef uint32_t inlay_node;
enum { INLAY_SCRIPT = 0, INLAY_NONE = 0 };

/* Verdicts: what a script says about a call site. */
enum { INLAY_UNLISTED = 0, INLAY_INLINE = 1, INLAY_NOINLINE = 2 };

/*
 * What the policy does with a method or call that the script does not list. A table's script node always has
 * both fallbacks, and every format but the two JIT formats stores them. One that was not stated is
 * INLAY_FALLBACK_HOST in a script that has rules and no methods, in a sidecar with no version, and in a JIT's
 * text trees or events. Otherwise it is INLAY_FALLBACK_NOINLINE, as in CoreCLR's XML.
 */
typedef enum inlay_fallback {
    INLAY_FALLBACK_UNSTATED = 0,
    INLAY_FALLBACK_NOINLINE = 1,
    INLAY_FALLBACK_HOST = 2, /* the compiler's own heuristics; "jit" in files */
    INLAY_FALLBACK_INLINE = 3,
    INLAY_FALLBACK_LEGACY = 4 /* the built-in profitability model */
} inlay_fallback;

/* How files spell a fallback, or NULL if it has no spelling. The string is static. */
const char *inlay_fallback_text(inlay_fallback fallback);

/* Flags of inlay_entry. */
enum {
    INLAY_FAILED = 1 << 0,     /* the call was not inlined */
    INLAY_ANY_OFFSET = 1 << 1, /* matches every call of this callee in the parent */
    INLAY_DEVIRTUALIZED = 1 << 2,
    INLAY_GUARDED = 1 << 3,
    INLAY_UNBOXED = 1 << 4,
    INLAY_COLLECT_DATA = 1 << 5, /* CoreCLR's CollectData mark */
    INLAY_FORCE_INLINE = 1 << 6, /* the callee carried the force-inline attribute */
    INLAY_UNIDENTIFIED = 1 << 7  /* has no identity: it is shown and counted, and matches nothing */
};

/* The content of a node. A string is NULL if it is absent, and is never empty. */
typedef struct inlay_entry {
    inlay_method method;
    const char *name;
    const char *reason;
    uint32_t offset;  /* a call's IL offset in its parent */
    uint32_t variant; /* of a root */
    uint32_t il_size; /* 0: not known */
    uint32_t flags;
    inlay_fallback unlisted_calls;   /* for this node's unlisted calls, and the calls inside those */
    inlay_fallback unlisted_methods; /* of the script node */
    uint64_t reserved[3];
} inlay_entry;

/* A key and value that a host attaches to a node. Every format except the two JIT formats stores them. */
typedef struct inlay_attribute {
    const char *key, *value;
} inlay_attribute;

/*
 * The attribute keys that the library knows, and the nodes that have them. The XML attributes of a policy
 * element are stored under their own names, which start with "m_".
 */
#define INLAY_KEY_ID_SCHEME "id-scheme"                   /* script */
#define INLAY_KEY_DATA_SCHEMA "data-schema"               /* script */
#define INLAY_KEY_POLICY "policy"                         /* script, root or call */
#define INLAY_KEY_HOT_SIZE "hot-size"                     /* root: bytes of code, in decimal */
#define INLAY_KEY_COLD_SIZE "cold-size"                   /* root */
#define INLAY_KEY_JIT_TIME "jit-time"                     /* root: microseconds */
#define INLAY_KEY_SIZE_ESTIMATE "size-estimate"           /* root */
#define INLAY_KEY_TIME_ESTIMATE "time-estimate"           /* root */
#define INLAY_KEY_CALL_COUNT "call-count"                 /* root */
#define INLAY_KEY_PREJIT_DECISION "prejit-decision"       /* root */
#define INLAY_KEY_PREJIT_OBSERVATION "prejit-observation" /* root */
#define INLAY_KEY_DATA "data"                             /* call: a row of the data schema */

/*
 * Of a root: the profile that its compilation was given, as text that only the host reads. A long one
 * continues in "profile-2", "profile-3" and so on. Since 1.1.0.
 */
#define INLAY_KEY_PROFILE "profile"
/* The assembly or library that a method is in. A call without one has its parent's. Since 1.1.0. */
#define INLAY_KEY_ASSEMBLY "assembly"
/* Of the script: the argument of `inlay record --host`, for a compiler other than .NET. Since 1.1.0. */
#define INLAY_KEY_HOST "host"
/* Of the script: how many inlines the ordinals of pasted text trees skip, in decimal. Since 1.1.0. */
#define INLAY_KEY_MISSING_INLINES "missing-inlines"
/* Of the script: "yes" if it came from text trees or events, which state no fallback. Since 1.2.0. */
#define INLAY_KEY_PRINTOUT "printout"
/* Of a root: the limit above that its record exceeded, so that a part of it is left out. Since 1.2.0. */
#define INLAY_KEY_OVER_LIMIT "over-limit"

/* A guard's target and its fallback can be the same callee at the same offset. Since 1.2.0. */
enum {
    INLAY_GUARDED_OR_NOT = 0,
    INLAY_ONLY_GUARDED = 1, /* a call that has the flag INLAY_GUARDED */
    INLAY_ONLY_UNGUARDED = 2
};

/*
 * A rule decides calls by name, at any depth, and takes precedence over the tree. If several rules match, the
 * last one wins.
 *
 * `via`, `depth` and `guard` are the rule's conditions on the *path* to a call. They are there since 1.2.0,
 * and earlier releases reject a file that has any of them.
 */
typedef struct inlay_rule {
    const char *callee; /* a pattern */
    const char *root;   /* a pattern, or NULL for every root */
    uint32_t verdict;   /* INLAY_INLINE or INLAY_NOINLINE */
    uint32_t offset;    /* ignored unless has_offset is set */
    bool has_offset;
    /*
     * Inlined methods that lie between the root and the call, or NULL. Each *step* is a line, the outermost
     * first, and other methods may lie before, between and after them. A step is a pattern, which may end in
     * "@" and a list of conditions on the call that was inlined, as in "Cart:Total@26,guarded":
     *
     *     26, 0x1a, IL_001a or ?   its offset; "*" is any, and keeps an "@" in the pattern from being misread
     *     guarded or unguarded     as `guard`
     *     caller                   it is the immediate caller, which may be the root; only in the last step
     */
    const char *via;
    uint32_t depth; /* 1 for a call in the root's own code, 2 for one in an inline there; 0 for any */
    uint32_t guard; /* INLAY_GUARDED_OR_NOT, INLAY_ONLY_GUARDED or INLAY_ONLY_UNGUARDED */
} inlay_rule;

/* A step of a rule's `via`, taken apart. Since 1.2.0. */
typedef struct inlay_step {
    const char *pattern; /* points into the step, and does not end in NUL */
    size_t pattern_size;
    uint32_t offset; /* ignored unless has_offset is set */
    uint32_t guard;
    bool has_offset, is_caller;
    uint64_t reserved[2];
} inlay_step;

/*
 * Takes the first step of `via` apart. Returns the steps after it, or NULL if it is the last. What follows an
 * "@" is part of the pattern unless all of it is valid conditions. Since 1.2.0.
 */
const char *inlay_via_step(const char *via, inlay_step *step);

/* A call, with the inlined calls and the root that it is in. Since 1.2.0. */
typedef struct inlay_site {
    const struct inlay_site *parent; /* NULL for the root, which has only a `method` */
    inlay_subject method;
    uint32_t offset;
    uint32_t flags; /* as in inlay_entry; with INLAY_ANY_OFFSET, it is at no offset that a step gives */
    uint64_t reserved[2];
} inlay_site;

/* Whether a call meets a rule's `via`, `depth` and `guard`. Its other members are ignored. Since 1.2.0. */
bool inlay_rule_path_matches(const inlay_rule *rule, const inlay_site *call);

typedef struct inlay_sizes {
    uint32_t nodes; /* the script node included */
    uint32_t rules;
    uint64_t table_bytes; /* everything */
    uint64_t key_bytes;   /* the lookup index, without ids */
    uint64_t id_bytes;    /* what ids add to the lookup index */
    uint64_t reserved[4];
} inlay_sizes;

/* No function in this section allocates. The strings that they return live as long as the table. */
inlay_sizes inlay_table_sizes(const inlay_table *table);

/* Children come in the script's order. The parent of a root is INLAY_SCRIPT. */
inlay_node inlay_node_child(const inlay_table *table, inlay_node node);
inlay_node inlay_node_next(const inlay_table *table, inlay_node node);
inlay_node inlay_node_parent(const inlay_table *table, inlay_node node);
inlay_entry inlay_node_entry(const inlay_table *table, inlay_node node);

/* The value of a node's attribute, or NULL. */
const char *inlay_node_value(const inlay_table *table, inlay_node node, const char *key);

/* A node's attributes, numbered from 0 in the byte order of their keys. After the last, `key` is NULL. */
inlay_attribute inlay_node_attribute(const inlay_table *table, inlay_node node, uint32_t index);

/* The script's rules, numbered from 0 in their order. After the last, `callee` is NULL. */
inlay_rule inlay_table_rule(const inlay_table *table, uint32_t index);

/*
 * Calls `visit` with the number of each rule that can match a call, without going through the others. It may
 * also give a few that do not match, so test each with inlay_pattern_matches and inlay_rule_path_matches.
 * They come in no order, and may repeat. A NULL `root` or `offset` stands for any, and a callee's name with
 * no signature for any overload. Since 1.1.0.
 */
void inlay_table_visit_rules(const inlay_table *table, const inlay_subject *root, const inlay_subject *callee,
                             const uint32_t *offset, void (*visit)(void *user, uint32_t rule), void *user);

/* ---- Tables: building ---------------------------------------------------------------------------- */

/* A new builder has only the script node. A builder copies every string that it is given. */
typedef struct inlay_builder inlay_builder;

inlay_status inlay_builder_new(inlay_builder **builder, inlay_error *error);
void inlay_builder_free(inlay_builder *builder);

/*
 * Adds a node after the other children of `parent`, which may be any node of the builder. A child of
 * INLAY_SCRIPT is a root. `node` receives the new node's number, and may be NULL.
 *
 * Unless it is INLAY_UNIDENTIFIED, an entry with no token, hash or id gets the hash of its name. A name of
 * the form "Class:Method" must then include the signature; a C function's need not. Members that do not
 * apply, such as a root's offset, are ignored.
 */
inlay_status inlay_builder_add(inlay_builder *builder, inlay_node parent, const inlay_entry *entry,
                               inlay_node *node, inlay_error *error);

/*
 * Adds every method of a table, with its calls and their attributes, faster than one node at a time. Each of
 * these nodes has its number in the table plus `*shift` in the builder. `shift` may be NULL. After a failure,
 * the builder has only some of them. Since 1.2.0.
 */
inlay_status inlay_builder_add_methods(inlay_builder *builder, const inlay_table *table, uint32_t *shift,
                                       inlay_error *error);

/*
 * Replaces a node's entry, and keeps its children and attributes. For the script node, only the fallbacks are
 * used.
 */
inlay_status inlay_builder_set(inlay_builder *builder, inlay_node node, const inlay_entry *entry,
                               inlay_error *error);

/* Sets an attribute, replacing any with that key. The value may be empty; the key may not. */
inlay_status inlay_builder_attribute(inlay_builder *builder, inlay_node node, const char *key,
                                     const char *value, inlay_error *error);

/* Appends a rule. */
inlay_status inlay_builder_rule(inlay_builder *builder, const inlay_rule *rule, inlay_error *error);

/*
 * Creates the table, which the caller frees. The builder is freed even if this fails. The table's node
 * numbers are not the builder's.
 */
inlay_status inlay_builder_finish(inlay_builder *builder, inlay_table **table, inlay_error *error);

/* ---- The engine ---------------------------------------------------------------------------------- */

typedef struct inlay_engine inlay_engine;

/*
 * A position in a table, passed by value. It is valid, on any thread, until inlay_end is called on the root
 * that it came from. Below an unlisted or noinline context, every call is unlisted.
 */
typedef struct inlay_context {
    void *private_hold;
    uint32_t private_place;
    uint32_t verdict; /* INLAY_UNLISTED, INLAY_INLINE or INLAY_NOINLINE */
} inlay_context;

/*
 * Opens a script in any format. The engine copies the options and uses them again for each reload, so their
 * `user` must outlive the engine.
 */
inlay_status inlay_open(inlay_engine **engine, const char *path, const inlay_options *options,
                        inlay_error *error);

/* Opens a script from bytes, which are not needed afterwards. Such an engine cannot be reloaded. */
inlay_status inlay_open_memory(inlay_engine **engine, const void *bytes, size_t size,
                               const inlay_options *options, inlay_error *error);

/* Opens a table. The engine takes ownership of it even if this fails, and cannot be reloaded. */
inlay_status inlay_open_table(inlay_engine **engine, inlay_table *table, const inlay_options *options,
                              inlay_error *error);

/*
 * Reads the file again and makes its table the current one. Compilations in progress keep the table that they
 * began with, and the last of them to end frees it. Reloads wait for one another but never for readers, so a
 * thread that holds the reader lock may call this. A failure keeps the old table. A file that is empty or
 * ends inside a record counts as a failure.
 */
inlay_status inlay_reload(inlay_engine *engine, inlay_error *error);

/*
 * Frees the engine. No other call on it may be in progress or come later. Contexts stay valid until their
 * inlay_end.
 */
void inlay_close(inlay_engine *engine);

/*
 * Takes the reader lock and looks up a root. The verdict is INLAY_INLINE if the script lists the root, and
 * INLAY_UNLISTED if not. In both cases the caller must call inlay_end once. This never waits, and
 * compilations may nest.
 *
 * If several entries match, here or in inlay_find, the most exact one wins. An entry with the same variant or
 * offset beats one that matches any. Next, a match on id beats one on hash, which beats one on token. Among
 * equally exact entries, the first root that lists a call or the first call that is an inline wins. Failing
 * that, the first entry does.
 */
inlay_context inlay_begin(inlay_engine *engine, inlay_method root, uint32_t variant);

/* Finds the call of `callee` at an IL offset of `parent`. It does not lock, write or allocate. */
inlay_context inlay_find(inlay_context parent, inlay_method callee, uint32_t offset);

/* Releases the lock that inlay_begin took, from any thread. */
void inlay_end(inlay_context root);

/*
 * Starts fetching these roots into the processor's cache, to speed up the inlay_begin calls that follow. It
 * helps with scripts that are larger than the cache, and works best with about 16 roots at a time.
 */
void inlay_prefetch(inlay_engine *engine, const inlay_method *roots, size_t count, uint32_t variant);

/*
 * These are for hosts that look methods up by token and id, because printing a name to hash it is costly.
 * They say whether the script has an entry that only a hash can match or rule out. If it has, compute the
 * hash and repeat the lookup. `context` is any context of the compilation. Entries that have an id are never
 * counted, so a host that has no ids should always give the hash when the script has ids.
 */
bool inlay_root_needs_hash(inlay_context context, inlay_method root, uint32_t variant);
bool inlay_call_needs_hash(inlay_context parent, inlay_method callee, uint32_t offset);

/*
 * A context's table, which is valid as long as the context, and its node in that table. The node of an
 * unlisted context is INLAY_NONE.
 */
const inlay_table *inlay_context_table(inlay_context context);
inlay_node inlay_context_node(inlay_context context);

/* ---- The policy: compilations -------------------------------------------------------------------- */

/*
 * The engine only reports what the script's tree says. The policy turns that verdict into a decision, by
 * adding rules, fallbacks and a profitability model, and it reports and records decisions. A host wraps its
 * work on each root method in a *compilation*, and makes an *attempt* to inline each call:
 *
 *     inlay_attempt_begin(&attempt, &compilation, parent, &call);
 *     if (the inline would be illegal)
 *         inlay_attempt_note(&attempt, INLAY_FAILURE, "within catch region", NULL);
 *     if (inlay_attempt_decide(&attempt, NULL) == INLAY_CANDIDATE) {
 *         ... inline the callee, with &attempt as the parent of its own calls ...
 *         inlay_attempt_note(&attempt, INLAY_SUCCESS, NULL, NULL);
 *     }
 *     inlay_attempt_report(&attempt, "import");
 *
 * Only one thread at a time may use a compilation and its attempts. Any number of compilations may run at
 * once or nest. Reasons and names are not copied, so they must stay valid until the compilation ends.
 */

typedef struct inlay_recorder inlay_recorder;

typedef enum inlay_decision {
    INLAY_UNDECIDED = 0,
    INLAY_CANDIDATE = 1,
    INLAY_SUCCESS = 2,
    INLAY_FAILURE = 3, /* not inlined at this site */
    INLAY_NEVER = 4    /* this callee cannot be inlined at any site */
} inlay_decision;

/* Where a verdict comes from. */
typedef enum inlay_source {
    INLAY_BY_TREE = 0,
    INLAY_BY_RULE = 1,
    INLAY_BY_UNLISTED_CALL = 2,   /* the fallback for a call that a listed method does not list */
    INLAY_BY_UNLISTED_METHOD = 3, /* the fallback for every call in an unlisted method */
    INLAY_BY_ATTRIBUTE = 4        /* the callee's force-inline attribute */
} inlay_source;

/* The policy's verdict on a call site, and the current state of its attempt. */
typedef struct inlay_outcome {
    inlay_context context; /* the site's position in the tree, even if a rule overrides it */
    uint32_t verdict;      /* INLAY_INLINE, INLAY_NOINLINE, or INLAY_UNLISTED if the host or model decides */
    inlay_source source;
    inlay_fallback fallback; /* with INLAY_BY_UNLISTED_CALL and INLAY_BY_UNLISTED_METHOD */
    uint32_t rule;           /* with INLAY_BY_RULE, its index */
    uint32_t flags;          /* the call's flags, plus INLAY_COLLECT_DATA if the script marks the site */
    inlay_decision decision;
    const char *reason; /* NULL while undecided, or if nobody gave one */
    uint64_t reserved[2];
} inlay_outcome;

/* Flags of inlay_policy. */
enum {
    INLAY_STRICT = 1 << 0,         /* every fallback is noinline, whatever the script or this policy says */
    INLAY_ATTRIBUTE_WINS = 1 << 1, /* the force-inline attribute beats a verdict of noinline */
    INLAY_VERBOSE_LOG = 1 << 2     /* `log` receives the two extra kinds of line; since 1.1.0 */
};

/*
 * A host's settings, which any number of compilations may share. Every pointer may be NULL. Callbacks run on
 * the calling thread, and receive the compilation's `user` and the host's own method handles. They must
 * return normally, and must not use the compilation that called them.
 */
typedef struct inlay_policy {
    inlay_engine *engine;     /* the script to replay; with none, every method is unlisted */
    inlay_recorder *recorder; /* where to record */
    uint64_t flags;
    /*
     * These override the script-wide fallbacks, but not one that a root or a call states. With no engine, an
     * unstated one is INLAY_FALLBACK_HOST. The fallback is also INLAY_FALLBACK_HOST inside a call that the
     * tree does not inline, but that a rule or the force-inline attribute forced.
     */
    inlay_fallback unlisted_methods, unlisted_calls;
    /*
     * Returns a method's full name, or NULL if it has none. Unless `signature` is set, the name may stop
     * before its "(". Without this callback, rules match nothing.
     *
     * It is called only to match rules, to compute a missing hash that the script needs, for `log`, and at
     * the end of a recorded compilation. A recording asks for the signatures of the root and of inlined
     * callees, and fills in their hashes. It does so for a failed callee only if that has no token, hash or
     * id.
     */
    const char *(*name)(void *user, void *method, bool signature);
    /* Receives each decided attempt. `caller` is the immediate caller, or NULL for a prejit root. */
    void (*report)(void *user, void *caller, void *callee, const inlay_outcome *outcome);
    /*
     * Receives one line for each reported attempt, in the second of these formats. INLAY_VERBOSE_LOG adds the
     * first if the legacy model tested profitability, and the third if `never_inline` is called next.
     *
     *     INLINER: estimate for 'CALLEE' is SIZE, threshold SIZE = call size SIZE * multiplier NUMBER
     *     INLINER: during 'STAGE' result 'DECISION' reason 'REASON' for 'CALLER' calling 'CALLEE'
     *     INLINER: marking 'CALLEE' as never to be inlined, reason 'REASON'
     */
    void (*log)(void *user, const char *line);
    /*
     * Tells the host to remember that a callee can never be inlined. It is called when an attempt is reported
     * as INLAY_NEVER, unless the reason is INLAY_REASON_NOINLINE or INLAY_REASON_NO_RETURN. If there is an
     * engine, it is also not called for the legacy model's decisions or for INLAY_REASON_UNPROFITABLE,
     * because the script may inline that callee elsewhere.
     */
    void (*never_inline)(void *user, void *callee);
    /* Returns a method's assembly or NULL, for the rules whose patterns name one. Since 1.1.0. */
    const char *(*assembly)(void *user, void *method);
    uint64_t reserved[5];
} inlay_policy;

/* A reason may be any text. The policy gives these for a script's verdict, or treats them specially. */
#define INLAY_REASON_ACCEPTED "accepted by log replay"
#define INLAY_REASON_REJECTED "rejected by log replay"
#define INLAY_REASON_FORCED "aggressive inline attribute"
#define INLAY_REASON_NOINLINE "noinline per IL/cached result"
#define INLAY_REASON_NO_RETURN "does not return"
#define INLAY_REASON_UNPROFITABLE "unprofitable inline"
#define INLAY_REASON_TOO_MANY_LOCALS "too many locals"

/* A call and its callee, or a root method. */
typedef struct inlay_call {
    inlay_method method;
    void *handle;     /* the host's handle, passed to callbacks; NULL if the callee is not known */
    uint32_t offset;  /* of a call */
    uint32_t variant; /* of a root */
    uint32_t il_size; /* 0: not known */
    uint32_t flags;   /* INLAY_FORCE_INLINE, INLAY_DEVIRTUALIZED, INLAY_GUARDED and INLAY_UNBOXED */
    uint64_t reserved[1];
} inlay_call;

/* The host provides this storage and need not clear it. It must not move until the compilation ends. */
typedef struct inlay_compilation {
    uint64_t private_storage[64];
} inlay_compilation;

/*
 * Begins compiling a root, and holds the reader lock until inlay_compilation_end or
 * inlay_compilation_abandon. `policy` must stay valid until then. Returns the root's context, which the host
 * must not pass to inlay_end. If there is no engine, every context is unlisted and its table is NULL.
 */
inlay_context inlay_compilation_begin(inlay_compilation *compilation, const inlay_policy *policy,
                                      const inlay_call *root, void *user);

/*
 * Appends the method to the recording, if there is one, and releases the compilation's resources even if that
 * fails. The record holds every attempt that was decided and reported and whose ancestors all succeeded, in
 * the order in which they began. An error here, which may come from an earlier failed allocation, only means
 * that this method was not recorded, or that a rule with `via` may have missed a call in it. The host can
 * carry on. Calls that are nested too deeply and texts that are too long are left out of the record, which
 * gets INLAY_KEY_OVER_LIMIT, and the error is INLAY_ERROR_LIMIT.
 */
inlay_status inlay_compilation_end(inlay_compilation *compilation, inlay_error *error);

/*
 * Releases the compilation's resources without recording it. It does nothing to a compilation that has
 * already ended or is all zero.
 */
void inlay_compilation_abandon(inlay_compilation *compilation);

/* ---- The policy: the legacy profitability model -------------------------------------------------- */

/* How often a call runs. */
typedef enum inlay_frequency {
    INLAY_FREQUENCY_UNKNOWN = 0,
    INLAY_FREQUENCY_RARE = 1, /* in a rarely run block, or of a class constructor */
    INLAY_FREQUENCY_BORING = 2,
    INLAY_FREQUENCY_WARM = 3, /* has a positive profile weight */
    INLAY_FREQUENCY_LOOP = 4,
    INLAY_FREQUENCY_HOT = 5
} inlay_frequency;

/* Flags of inlay_facts. inlay_facts_scan sets INLAY_FACT_WRAPPER and those after it. */
enum {
    INLAY_FACT_HAS_THIS = 1 << 0,
    INLAY_FACT_CONSTRUCTOR = 1 << 1,             /* of an instance */
    INLAY_FACT_PROMOTABLE = 1 << 2,              /* a method of a struct whose fields can live in registers */
    INLAY_FACT_SIMD = 1 << 3,                    /* has a SIMD argument, local or result */
    INLAY_FACT_NO_RETURN = 1 << 4,               /* is one block that does not return */
    INLAY_FACT_PREJIT_ROOT = 1 << 5,             /* is judged by itself, with no call site */
    INLAY_FACT_WRAPPER = 1 << 6,                 /* a call comes directly before a return */
    INLAY_FACT_MOSTLY_LOAD_STORE = 1 << 7,       /* does little but load and store */
    INLAY_FACT_TESTS_ARGUMENT = 1 << 8,          /* an argument feeds any test */
    INLAY_FACT_CONSTANT_TEST = 1 << 9,           /* an argument is tested against a constant */
    INLAY_FACT_RANGE_CHECK = 1 << 10,            /* an argument is tested against an array's length */
    INLAY_FACT_TESTS_CONSTANT_ARGUMENT = 1 << 11 /* an argument that is constant at this site feeds a test */
};

/* What the model knows about a callee at one site. Sizes are of native code, in tenths of a byte. */
typedef struct inlay_facts {
    uint32_t flags;
    inlay_frequency frequency;
    int32_t callee_size;
    uint32_t scalar_arguments; /* not counting `this` */
    uint32_t struct_arguments;
    uint32_t struct_slots; /* the sum of their sizes, each rounded up to whole pointers */
    uint32_t max_stack, basic_blocks;
    double extra_multiplier; /* added last, like JitInlineAdditionalMultiplier; inline stress is 10 */
    /* Inputs of inlay_facts_scan. Bit N stands for argument or local N, and `this` is argument 0. */
    uint32_t constant_arguments;
    uint32_t primitive_struct_arguments, primitive_struct_locals; /* structs compiled as one primitive */
    uint64_t reserved[4];
} inlay_facts;

/*
 * Scans a callee's CIL, and sets `callee_size` and the flags that can be seen there. Truncated IL and unknown
 * opcodes are errors.
 */
inlay_status inlay_facts_scan(inlay_facts *facts, const void *il, size_t size, inlay_error *error);

/* The largest `callee_size` that the model finds profitable: the size of the call times a multiplier. */
int32_t inlay_facts_threshold(const inlay_facts *facts);

/* ---- The policy: attempts ------------------------------------------------------------------------ */

/*
 * An attempt to inline one callee at one site. The host provides the storage and need not clear it. An
 * attempt owns nothing and nothing points to it, so it may be moved, begun again, or dropped unfinished. It
 * is valid until its compilation ends. Attempts allocate only when a report is logged or recorded, or when a
 * rule has `via`. Such a rule also passes the handles of an attempt's ancestors to the callbacks.
 */
typedef struct inlay_attempt {
    uint64_t private_storage[20];
} inlay_attempt;

/*
 * Begins an undecided attempt at a call, and looks up its verdict. The call is in `parent`'s callee, or in
 * the root if `parent` is NULL. The parent may be in any state, but must not share storage with `attempt`.
 *
 * A guard's target and its fallback can be the same callee at the same offset. If the script lists them next
 * to one another, a devirtualized call takes the entry whose INLAY_GUARDED flag is the same as its own.
 */
void inlay_attempt_begin(inlay_attempt *attempt, inlay_compilation *compilation, const inlay_attempt *parent,
                         const inlay_call *call);

/*
 * Begins an attempt that decides whether a root compiled ahead of time (a *prejit root*) could be inlined
 * into future callers. The force-inline attribute always wins. Otherwise the verdict is the root's
 * INLAY_KEY_PREJIT_DECISION in the script. If it has none, the legacy model decides, as for a hot call and
 * with no size limits. A rejection is INLAY_NEVER. The result is recorded in the root's two prejit
 * attributes, even if it is only INLAY_CANDIDATE. This attempt cannot be the parent of another.
 */
void inlay_attempt_begin_prejit(inlay_attempt *attempt, inlay_compilation *compilation);

/* The outcome that an attempt at this call would start with. It changes nothing, but may call `name`. */
inlay_outcome inlay_attempt_preview(const inlay_compilation *compilation, const inlay_attempt *parent,
                                    const inlay_call *call);

inlay_outcome inlay_attempt_outcome(const inlay_attempt *attempt);

/*
 * Notes a decision that the host has made. A NULL `reason` keeps the previous reason. The effect depends on
 * the attempt's state:
 *
 *     noted \ state   undecided, candidate   success   failure    never
 *     candidate       candidate              error     ignored    ignored
 *     success         success                ignored   error      error
 *     failure         failure                error     error (1)  error
 *     never           never                  error     error      error (2)
 *
 * (1) is ignored if the reason is INLAY_REASON_TOO_MANY_LOCALS. Both (1) and (2) are ignored for a prejit
 * root. It is also an error to note INLAY_UNDECIDED, or to note anything after the report. Each of these
 * errors is INLAY_ERROR_MISUSE.
 */
inlay_status inlay_attempt_note(inlay_attempt *attempt, inlay_decision decision, const char *reason,
                                inlay_error *error);

/*
 * Applies the verdict, and returns the attempt's new state: INLAY_CANDIDATE, INLAY_FAILURE or INLAY_NEVER. An
 * attempt that is already decided or reported is left as it is, so a script cannot force an inline that the
 * host found illegal. If the choice is left to the host, or to the legacy model while `facts` is NULL, this
 * changes nothing and returns INLAY_UNDECIDED. A host may skip this call, act on the outcome's verdict
 * itself, and note the result.
 */
inlay_decision inlay_attempt_decide(inlay_attempt *attempt, const inlay_facts *facts);

/*
 * Finishes an attempt, by recording it and running the callbacks. Only the first report has any effect.
 * `stage` names the compiler's phase in the log. If it is NULL, the attempt is recorded but no callback runs.
 */
void inlay_attempt_report(inlay_attempt *attempt, const char *stage);

/* ---- The policy: recording ----------------------------------------------------------------------- */

/* Flags of inlay_recorder_open. */
enum {
    INLAY_APPEND = 1 << 0 /* keep what the file holds and write no footer, so that processes can share it */
};

/*
 * Starts a recording, in XML. The fallbacks, attributes and rules of `header`, which may be NULL, are written
 * at once; a fallback that it does not state is written as noinline. Any number of threads may record. After
 * a failed write, nothing more is written and each compilation ends with that error. After fork, the child
 * may use a recorder only if no other thread was recording.
 *
 * Each method is appended in one write, so once this call has returned, the file loads even if the process is
 * killed. A kill can cut a write short; loading then drops that one method with a warning, and needs no
 * INLAY_LENIENT. With INLAY_APPEND that holds for each of the processes, also while the others go on
 * appending, provided that the filesystem appends atomically (NFS does not). inlay_reload rejects a file
 * while it ends in such an unfinished method.
 */
inlay_status inlay_recorder_open(inlay_recorder **recorder, const char *path, const inlay_table *header,
                                 uint64_t flags, inlay_error *error);

/*
 * Frees the recorder, even if this fails. It returns an error if any write failed. No compilation may still
 * be using the recorder.
 */
inlay_status inlay_recorder_close(inlay_recorder *recorder, inlay_error *error);

/*
 * Copies an attribute into the record of an attempt, or of the root if `attempt` is NULL. It may be called
 * before or after the attempt's report, and does nothing without a recorder. inlay_compilation_end returns
 * any error.
 */
void inlay_record_attribute(inlay_compilation *compilation, const inlay_attempt *attempt, const char *key,
                            const char *value);

/* ---- The policy: starting and finishing ---------------------------------------------------------- */

/* What inlay_start opens. Every pointer may be NULL. Since 1.2.0. */
typedef struct inlay_setup {
    /* The files to replay and to record to. If either is given, the environment is not read. */
    const char *script, *recording;
    /* For the script. The recording states the script's id scheme if these list it, and else their first. */
    const inlay_options *options;
    /* For the recording's header, ending in one with no key. One with no value is left out. */
    const inlay_attribute *attributes;
    uint64_t reserved[4];
} inlay_setup;

/*
 * Gives a policy its engine and its recorder, as the command `inlay` asks in the environment. INLAY_SCRIPT
 * names a script to replay, INLAY_RECORD a recording to append to, and INLAY_STRICT sets that flag. With none
 * of them, or in a set-ID program, it does nothing. `setup` may be NULL. A recording that it names is
 * replaced. A recording leaves the methods that it does not list to the compiler. Since 1.2.0.
 */
inlay_status inlay_start(inlay_policy *policy, const inlay_setup *setup, inlay_error *error);

/*
 * Closes the policy's engine and recorder, even if this fails, and returns an error if any write failed. No
 * compilation may be in progress. A process that ends without this call loses nothing. Since 1.2.0.
 */
inlay_status inlay_finish(inlay_policy *policy, inlay_error *error);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
