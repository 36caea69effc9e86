/*
 * XML, text trees and events may come after anything that a program printed, and any format may quote another
 * in a name or a comment. So a sidecar is recognised by the start of the file, and the other formats by the
 * start of a line.
 */
#include "format/detect.h"

#include "format/events/read.h"
#include "format/lines.h"
#include "format/text/read.h"
#include "format/xml/read.h"
#include "format/yaml/keys.h"
#include "format/yaml/read.h"

enum { SNIFFED_SIZE = 4096 }; /* how much of a line is examined for signs of YAML */

typedef enum key key_finder(struct span word);

/*
 * Removes a sidecar key, which may be quoted as in JSON, from the start of a line. Returns the key, or
 * KEY_COUNT if there is none.
 */
static enum key take_yaml_key(struct span *line, key_finder *find_key)
{
    while (inl_take_blank(line) || inl_take(line, "-") || inl_take(line, "{"))
        continue;
    size_t colon = inl_index_of(*line, ":");
    struct span word = inl_without_blanks(inl_head(*line, colon));
    if (inl_take(&word, "\"") || inl_take(&word, "'"))
        word.size -= word.size > 0;
    *line = inl_tail(*line, colon);
    return inl_take(line, ":") ? find_key(word) : KEY_COUNT;
}

/* A program may print a line like "methods: 12", so the value counts too. */
static bool opens_sidecar(struct span line, key_finder *find_key)
{
    if (inl_starts_with(line, "!!map")) /* YAML's canonical form */
        return true;
    enum key key = take_yaml_key(&line, find_key);
    line = inl_without_blanks(line);
    if (key == KEY_METHODS || key == KEY_RULES || key == KEY_ATTRIBUTES || key == KEY_PROFILES)
        return !line.size || inl_starts_with(line, "[") || inl_starts_with(line, "{") ||
               inl_starts_with(line, "#");
    return key == KEY_UNLISTED_METHODS || key == KEY_UNLISTED_CALLS;
}

/* Lines that may start a sidecar but do not prove that it is one. Programs print "version:" too. */
static bool is_inconclusive(struct span line, key_finder *find_key)
{
    inl_take(&line, "---");
    line = inl_without_blanks(line);
    return !line.size || inl_span_is(line, "{") || inl_starts_with(line, "#") || inl_starts_with(line, "%") ||
           take_yaml_key(&line, find_key) == KEY_VERSION;
}

static bool starts_xml(struct span text)
{
    while (inl_take_blank(&text))
        continue;
    struct span start = inl_at_most(text, strlen("<InlineForest>"));
    return inl_starts_with(text, "<?xml") || inl_xml_find_opening(start) == start.data;
}

static bool starts_sidecar(struct span text, key_finder *find_key)
{
    while (text.size) {
        struct span line = inl_at_most(inl_take_line(&text), SNIFFED_SIZE);
        if (!is_inconclusive(line, find_key))
            return opens_sidecar(line, find_key);
    }
    return false;
}

static form_reader *choose_by_lines(struct span text)
{
    bool has_xml_tag = inl_xml_find_opening(text) != NULL;
    bool has_tree = false;
    bool has_event = false;
    bool has_yaml_key = false;
    for (struct span rest = text; rest.size;) {
        if (has_xml_tag && starts_xml(rest))
            return inl_xml_read; /* if a dump has both, its XML has more detail than its trees */
        struct span line = inl_take_line(&rest);
        has_tree = has_tree || inl_text_is_tree_line(line);
        if (has_tree && !has_xml_tag)
            break;
        has_event = has_event || inl_events_is_log_line(line);
        line = inl_at_most(line, SNIFFED_SIZE);
        has_yaml_key = has_yaml_key || take_yaml_key(&line, inl_find_exact_key) != KEY_COUNT;
    }
    if (has_tree || has_event)
        return has_tree ? inl_text_read : inl_events_read;
    /* Programs print headings such as "Methods:", so keys with capitals count only where there is no dump. */
    if (starts_sidecar(text, inl_find_key))
        return inl_yaml_read;
    /* A sidecar only gets here if it has a mistake at the top, which the YAML reader will then report. */
    return has_yaml_key ? inl_yaml_read : has_xml_tag ? inl_xml_read : NULL;
}

form_reader *inl_choose_reader(struct span text)
{
    if (starts_xml(text) && inl_xml_find_opening(text))
        return inl_xml_read;
    return starts_sidecar(text, inl_find_exact_key) ? inl_yaml_read : choose_by_lines(text);
}
