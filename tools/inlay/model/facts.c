#include "model/facts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_all_digits(const char *text)
{
    return text[strspn(text, "0123456789")] == '\0';
}

bool fact_holds(const inlay_table *table, inlay_node node, struct flag_fact fact)
{
    const char *value = inlay_node_value(table, node, fact.key);
    return value && strcmp(value, fact.value) == 0;
}

void fact_set_flag(struct annotations *annotations, inlay_node node, struct flag_fact fact)
{
    annotations_add(annotations, node, fact.key, fact.value);
}

bool fact_number(const inlay_table *table, inlay_node node, struct number_fact fact, uint32_t *number)
{
    const char *digits = inlay_node_value(table, node, fact.key);
    if (!digits || !digits[0] || !is_all_digits(digits))
        return false;
    unsigned long long value = strtoull(digits, NULL, 10);
    if (value > fact.maximum)
        return false;
    *number = (uint32_t)value;
    return true;
}

void fact_set_number(struct annotations *annotations, inlay_node node, struct number_fact fact,
                     uint64_t number)
{
    char digits[sizeof "18446744073709551615"];
    snprintf(digits, sizeof digits, "%" PRIu64, number);
    annotations_add(annotations, node, fact.key, digits);
}

void fact_set_samples(struct annotations *annotations, inlay_node node, struct number_fact fact,
                      double samples)
{
    if (samples >= 0.5)
        fact_set_number(annotations, node, fact,
                        samples < fact.maximum ? (uint64_t)(samples + 0.5) : fact.maximum);
}

const char *fact_text(const inlay_table *table, inlay_node node, struct text_fact fact)
{
    const char *text = inlay_node_value(table, node, fact.key);
    return text && text[0] ? text : NULL;
}

bool fact_is_stated(const inlay_table *table, inlay_node node, struct text_fact fact)
{
    return inlay_node_value(table, node, fact.key) != NULL;
}

void fact_set_text(struct annotations *annotations, inlay_node node, struct text_fact fact, const char *text)
{
    annotations_add(annotations, node, fact.key, text);
}

void fact_build_text(struct builder *builder, inlay_node node, struct text_fact fact, const char *text)
{
    builder_set_attribute(builder, node, fact.key, text);
}

const char *node_assembly(const inlay_table *table, inlay_node node)
{
    const char *assembly = NULL;
    for (; node != INLAY_SCRIPT && !assembly; node = inlay_node_parent(table, node))
        assembly = inlay_node_value(table, node, INLAY_KEY_ASSEMBLY);
    return assembly;
}

/* Each list has the word for bit 0 first, and ends in NULL. */
static const char *const modifier_words[] = {"static",          "instance",
                                             "virtual",         "abstract",
                                             "final",           "generic",
                                             "no-inlining",     "aggressive-inlining",
                                             "no-optimization", "aggressive-optimization",
                                             "synchronized",    "in-sealed-class",
                                             "in-interface",    "in-struct",
                                             "in-delegate",     "async",
                                             "iterator",        NULL};

static const char *const untiered_words[] = {UNTIERED_WORD_STACKALLOC,  UNTIERED_WORD_LOOP_IN_HANDLER,
                                             UNTIERED_WORD_TAIL_CALL,   UNTIERED_WORD_NATIVE_CALLERS,
                                             UNTIERED_WORD_LOOP,        UNTIERED_WORD_ATTRIBUTE,
                                             UNTIERED_WORD_DYNAMIC,     UNTIERED_WORD_COLLECTIBLE,
                                             UNTIERED_WORD_TIERING_OFF, UNTIERED_WORD_QUICK_JIT_OFF,
                                             UNTIERED_WORD_UNKNOWN,     NULL};

/* A later release may add words, so unknown ones are ignored. */
static uint32_t read_set(const char *text, const char *const *words)
{
    uint32_t set = 0;
    while (text && *(text += strspn(text, " "))) {
        size_t size = strcspn(text, " ");
        for (unsigned bit = 0; words[bit]; bit++)
            if (strncmp(text, words[bit], size) == 0 && !words[bit][size])
                set |= UINT32_C(1) << bit;
        text += size;
    }
    return set;
}

static void write_set(struct annotations *annotations, inlay_node node, const char *key, uint32_t set,
                      const char *const *words)
{
    char text[32 * sizeof "aggressive-optimization"];
    size_t size = 0;
    for (unsigned bit = 0; words[bit]; bit++)
        if (set >> bit & 1)
            size += (size_t)snprintf(text + size, sizeof text - size, "%s%s", size ? " " : "", words[bit]);
    if (size)
        annotations_add(annotations, node, key, text);
}

uint32_t fact_modifiers(const inlay_table *table, inlay_node node)
{
    return read_set(inlay_node_value(table, node, KEY_MODIFIERS), modifier_words);
}

void fact_set_modifiers(struct annotations *annotations, inlay_node node, uint32_t modifiers)
{
    write_set(annotations, node, KEY_MODIFIERS, modifiers, modifier_words);
}

uint32_t fact_untiered_causes(const inlay_table *table, inlay_node root)
{
    return read_set(inlay_node_value(table, root, KEY_UNTIERED), untiered_words);
}

void fact_set_untiered_causes(struct annotations *annotations, inlay_node root, uint32_t causes)
{
    write_set(annotations, root, KEY_UNTIERED, causes, untiered_words);
}

/* The runtime compiles such code for a stand-in class, which is then in the method's name. */
bool node_is_shared_code(const inlay_table *table, inlay_node node)
{
    const char *name = inlay_node_entry(table, node).name;
    return name && strstr(name, "System.__Canon");
}

bool is_source_attribute(const char *key)
{
    return strcmp(key, KEY_FILE) == 0 || strcmp(key, KEY_FIRST_LINE) == 0 ||
           strcmp(key, KEY_CALL_FILE) == 0 || strcmp(key, KEY_CALL_LINE) == 0 ||
           strcmp(key, KEY_FILE_CHECKSUM) == 0 || strcmp(key, KEY_CALL_FILE_CHECKSUM) == 0;
}

bool is_profile_attribute(const char *key)
{
    static const char continued[] = INLAY_KEY_PROFILE "-";
    if (strncmp(key, continued, strlen(continued)) == 0)
        return is_all_digits(key + strlen(continued));
    return strcmp(key, INLAY_KEY_PROFILE) == 0 || strcmp(key, KEY_IL_SHAPE) == 0;
}

bool is_replacement_attribute(const char *key)
{
    return strcmp(key, KEY_REPLACES) == 0;
}
