/* The keys of the sidecar, for its reader and its writer. docs/reference/formats/yaml.md specifies them. */
#ifndef INLAY_FORMAT_YAML_KEYS_H
#define INLAY_FORMAT_YAML_KEYS_H

#include "base/buffer.h"

/* A file states the lowest version that can hold it, so that older releases read whatever they can. */
enum {
    FIRST_SIDECAR_VERSION = 1,
    PROFILES_SIDECAR_VERSION = 2,
    PATHS_SIDECAR_VERSION = 3,
    LAST_SIDECAR_VERSION = 3
};

#define UNKNOWN_OFFSET_WORD "unknown"

/* The commonest come first, since the reader tries them in turn. */
enum key {
    KEY_NAME,
    KEY_OFFSET,
    KEY_INLINE,
    KEY_CALLS,
    KEY_REASON,
    KEY_TOKEN,
    KEY_HASH,
    KEY_ID,
    KEY_VARIANT,
    KEY_IL_SIZE,
    KEY_GUARDED,
    KEY_DEVIRT,
    KEY_UNBOXED,
    KEY_COLLECT_DATA,
    KEY_FORCE_INLINE,
    KEY_UNIDENTIFIED,
    KEY_VERSION,
    KEY_METHODS,
    KEY_RULES,
    KEY_UNLISTED_METHODS,
    KEY_UNLISTED_CALLS,
    KEY_ATTRIBUTES,
    KEY_CALLEE,
    KEY_ROOT,
    KEY_VIA,
    KEY_DEPTH,
    KEY_PROFILE,
    KEY_PROFILES,
    KEY_COUNT
};

/* The mappings that a key may be in. */
enum { IN_SCRIPT = 1 << 0, IN_METHOD = 1 << 1, IN_CALL = 1 << 2, IN_RULE = 1 << 3 };

static const struct key_spec {
    struct span word;
    unsigned places;
    uint32_t flag; /* that `true` sets, if any */
} key_specs[KEY_COUNT] = {
#define WORD(text)                                                                                           \
    {                                                                                                        \
        text, sizeof(text) - 1                                                                               \
    }
    [KEY_NAME] = {WORD("name"), IN_METHOD | IN_CALL, 0},
    [KEY_OFFSET] = {WORD("offset"), IN_CALL | IN_RULE, 0},
    [KEY_INLINE] = {WORD("inline"), IN_CALL | IN_RULE, 0},
    [KEY_CALLS] = {WORD("calls"), IN_METHOD | IN_CALL, 0},
    [KEY_REASON] = {WORD("reason"), IN_METHOD | IN_CALL, 0},
    [KEY_TOKEN] = {WORD("token"), IN_METHOD | IN_CALL, 0},
    [KEY_HASH] = {WORD("hash"), IN_METHOD | IN_CALL, 0},
    [KEY_ID] = {WORD("id"), IN_METHOD | IN_CALL, 0},
    [KEY_VARIANT] = {WORD("variant"), IN_METHOD, 0},
    [KEY_IL_SIZE] = {WORD("il-size"), IN_METHOD | IN_CALL, 0},
    [KEY_GUARDED] = {WORD("guarded"), IN_CALL | IN_RULE, INLAY_GUARDED},
    [KEY_DEVIRT] = {WORD("devirt"), IN_CALL, INLAY_DEVIRTUALIZED},
    [KEY_UNBOXED] = {WORD("unboxed"), IN_CALL, INLAY_UNBOXED},
    [KEY_COLLECT_DATA] = {WORD("collect-data"), IN_CALL, INLAY_COLLECT_DATA},
    [KEY_FORCE_INLINE] = {WORD("force-inline"), IN_CALL, INLAY_FORCE_INLINE},
    [KEY_UNIDENTIFIED] = {WORD("unidentified"), IN_METHOD | IN_CALL, INLAY_UNIDENTIFIED},
    [KEY_VERSION] = {WORD("version"), IN_SCRIPT, 0},
    [KEY_METHODS] = {WORD("methods"), IN_SCRIPT, 0},
    [KEY_RULES] = {WORD("rules"), IN_SCRIPT, 0},
    [KEY_UNLISTED_METHODS] = {WORD("unlisted-methods"), IN_SCRIPT, 0},
    [KEY_UNLISTED_CALLS] = {WORD("unlisted-calls"), IN_SCRIPT | IN_METHOD | IN_CALL, 0},
    [KEY_ATTRIBUTES] = {WORD("attributes"), IN_SCRIPT | IN_METHOD | IN_CALL, 0},
    [KEY_CALLEE] = {WORD("callee"), IN_RULE, 0},
    [KEY_ROOT] = {WORD("root"), IN_RULE, 0},
    [KEY_VIA] = {WORD("via"), IN_RULE, 0},
    [KEY_DEPTH] = {WORD("depth"), IN_RULE, 0},
    [KEY_PROFILE] = {WORD("profile"), IN_METHOD, 0},
    [KEY_PROFILES] = {WORD("profiles"), IN_SCRIPT, 0},
#undef WORD
};

/* The key with exactly this spelling, or KEY_COUNT. */
static inline enum key inl_find_exact_key(struct span word)
{
    enum key key = 0;
    while (key < KEY_COUNT && (key_specs[key].word.size != word.size ||
                               memcmp(key_specs[key].word.data, word.data, word.size) != 0))
        key++;
    return key;
}

/* The same, in any letter case. */
static inline enum key inl_find_key(struct span word)
{
    enum key key = inl_find_exact_key(word);
    for (enum key other = 0; key == KEY_COUNT && other < KEY_COUNT; other++)
        if (inl_span_is_keyword(word, key_specs[other].word.data))
            key = other;
    return key;
}

#endif
