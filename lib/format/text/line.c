/* The dialects differ by one feature at a time, so the parser accepts each feature independently. */
#include "format/text/line.h"

#include "base/number.h"
#include "format/digits.h"
#include "format/lines.h"
#include "format/text/timestamp.h"
#include "table/words.h"

enum { TAB_WIDTH = 8 };

/* Takes a terminal's code for a colour, or for clearing the line, which grep adds. */
static bool take_colour(struct span *text)
{
    struct span rest = *text;
    if (!inl_take(&rest, "\033["))
        return false;
    while (rest.size && (inl_digit(rest.data[0]) < 10 || rest.data[0] == ';'))
        rest = inl_tail(rest, 1);
    bool found = inl_take(&rest, "m") || inl_take(&rest, "K");
    if (found)
        *text = rest;
    return found;
}

struct span inl_clean_line(struct span text, struct buffer *room)
{
    if (!inl_contains(text, "\033") && !inl_contains(text, NO_BREAK_SPACE))
        return text;
    room->size = 0;
    char *clean = inl_buffer_extend(room, text.size);
    size_t size = 0;
    while (clean && text.size) {
        if (inl_take(&text, NO_BREAK_SPACE)) {
            clean[size++] = ' ';
        } else if (!take_colour(&text)) {
            clean[size++] = text.data[0];
            text = inl_tail(text, 1);
        }
    }
    return (struct span){clean, size};
}

/* Measures the indentation, in which a diff's + and a reply's > count as one column each, and a timestamp as
 * none. */
static struct span take_margin(struct span text, struct tree_line *line)
{
    for (;;) {
        if (inl_take(&text, "\t")) {
            line->indent += TAB_WIDTH - line->indent % TAB_WIDTH;
        } else if (inl_take_blank(&text) || inl_take(&text, ">")) {
            line->indent++;
        } else if (!line->has_marker && inl_take(&text, "+")) {
            line->indent++;
            line->has_marker = true;
        } else if (!take_colour(&text) && !inl_take_timestamp(&text)) {
            return inl_without_blanks(text);
        }
    }
}

struct span inl_without_margin(struct span text)
{
    struct tree_line unused = {0};
    return take_margin(text, &unused);
}

static bool starts_with_any(struct span text, const char *const *starts)
{
    while (*starts && !inl_starts_with(text, *starts))
        starts++;
    return *starts != NULL;
}

static bool starts_remark(struct span text)
{
    return starts_with_any(text, (const char *const[]){";", "//", "# ", "<-", "<=", "\u2190", NULL});
}

static bool starts_ellipsis(struct span text)
{
    return starts_with_any(text, (const char *const[]){"...", "\u2026", ". . .", "[...", "(...", NULL});
}

/* Cuts the text at the first remark that follows a blank. */
static struct span without_remark(struct span text)
{
    for (struct span rest = text; rest.size;) {
        struct span word = inl_take_word(&rest);
        size_t at = (size_t)(word.data - text.data);
        if (at > 0 && starts_remark(inl_tail(text, at)))
            return inl_without_blanks(inl_head(text, at));
    }
    return text;
}

/* A name may hold blanks, but after its parameters only inside brackets. One outside starts a remark. */
static struct span without_unmarked_remark(struct span name)
{
    size_t depth = 0;
    size_t end = name.size;
    bool has_parameters = false;
    bool follows_blank = false;
    for (size_t i = 0; i < name.size; i++) {
        char c = name.data[i];
        struct span rest = inl_tail(name, i);
        bool is_blank = inl_take_blank(&rest);
        if (c == '(' && depth == 0 && !follows_blank) {
            has_parameters = true;
            end = name.size;
        }
        if (is_blank && depth == 0 && has_parameters && end == name.size)
            end = i;
        depth += c == '(' || c == '[';
        depth -= depth > 0 && (c == ')' || c == ']');
        follows_blank = is_blank;
    }
    return inl_head(name, end);
}

static struct span name_in(struct span text, const struct tree_line *line)
{
    text = without_remark(inl_without_blanks(text));
    return line->states_hash ? text : without_unmarked_remark(text);
}

/* Takes "[...]" and the blanks after it. */
static bool take_bracket(struct span *text, struct span *inside)
{
    size_t close = inl_index_of(*text, "]");
    if (!inl_starts_with(*text, "[") || close == text->size)
        return false;
    *inside = inl_without_blanks(inl_tail(inl_head(*text, close), 1));
    *text = inl_without_blanks(inl_tail(*text, close + 1));
    return true;
}

static bool parse_token(struct span word, uint32_t *token)
{
    return word.size == DIGITS_32 && !inl_has_hex_prefix(word) && inl_parse_u32(word, 16, token);
}

/* `inlay show` prints "at=" for a compiler that has no IL. */
static bool starts_offset(struct span word)
{
    return inl_starts_with(word, "IL=") || inl_starts_with(word, "at=");
}

static bool parse_offset(struct span value, struct tree_line *line)
{
    line->has_offset = true;
    if (inl_span_is(value, "*")) {
        line->entry.flags |= INLAY_ANY_OFFSET;
        return true;
    }
    line->entry.offset = INLAY_UNKNOWN_OFFSET;
    return inl_span_is(value, "?") || inl_span_is(value, "????") ||
           inl_parse_u32(value, 10, &line->entry.offset);
}

/* These parse one word. They return a description of what is wrong with it, or NULL. */

static const char *parse_script_field(struct span word, struct tree_line *line)
{
    if (inl_take_keyword(&word, "unlisted-calls="))
        return inl_parse_fallback(word, &line->entry.unlisted_calls) ? NULL : "expected " FALLBACK_WORDS;
    if (line->kind == LINE_SCRIPT && inl_take_keyword(&word, "unlisted-methods="))
        return inl_parse_fallback(word, &line->entry.unlisted_methods) ? NULL : "expected " FALLBACK_WORDS;
    if (line->kind == LINE_SCRIPT && inl_take_keyword(&word, "id-scheme="))
        line->id_scheme = word;
    else if (line->kind == LINE_SCRIPT && inl_take_keyword(&word, "host="))
        line->host = word;
    else
        return "this kind of line has no such field";
    return NULL;
}

static const char *parse_rule_field(struct span word, struct tree_line *line)
{
    if (inl_take_keyword(&word, "il=") || inl_take_keyword(&word, "at="))
        return parse_offset(word, line) ? NULL : "expected an IL offset in decimal, or ????";
    if (inl_take_keyword(&word, "callee="))
        line->callee = word;
    else if (inl_take_keyword(&word, "root="))
        line->root = word;
    else if (inl_take_keyword(&word, "depth="))
        return inl_parse_u32(word, 10, &line->depth) && line->depth ? NULL : "expected a depth of 1 or more";
    else if (inl_span_is_keyword(word, "guarded"))
        line->guard = INLAY_ONLY_GUARDED;
    else if (inl_span_is_keyword(word, "unguarded"))
        line->guard = INLAY_ONLY_UNGUARDED;
    else if (!inl_take_keyword(&word, "via="))
        return "expected callee=, root=, via=, depth=, IL=, guarded or unguarded";
    return NULL;
}

static const char *parse_method_field(struct span word, struct tree_line *line)
{
    inlay_entry *entry = &line->entry;
    if (inl_take_keyword(&word, "hash=")) {
        line->states_hash = true;
        return inl_parse_u32(word, 16, &entry->method.hash) ? NULL : "expected a hash in hex";
    }
    if (inl_take_keyword(&word, "id="))
        return inl_parse_u64(word, 16, &entry->method.id) ? NULL : "expected an id in hex";
    if (line->kind == LINE_ROOT && inl_take_keyword(&word, "variant="))
        return inl_parse_variant(word, &entry->variant) ? NULL : "expected " VARIANT_WORDS;
    return parse_script_field(word, line);
}

static const char *parse_call_field(struct span word, struct tree_line *line)
{
    if (!line->has_offset && !starts_offset(word)) {
        line->hashes_names = inl_take(&word, "INL");
        return inl_parse_u32(word, 10, &line->ordinal) ? NULL : "expected an ordinal";
    }
    if (starts_offset(word))
        return parse_rule_field(word, line);
    if (inl_starts_with(word, "TR=") || starts_ellipsis(word)) {
        line->has_tree_id = true;
        return NULL;
    }
    if (parse_token(word, &line->entry.method.token))
        return NULL;
    return inl_contains(word, "=") ? parse_method_field(word, line) : "expected a token of eight hex digits";
}

static void parse_fields(struct span text, struct tree_line *line,
                         const char *(*parse)(struct span, struct tree_line *))
{
    for (struct span word; !line->problem && (word = inl_take_word(&text)).size;) {
        line->problem = parse(word, line);
        if (line->problem)
            line->body = word;
    }
}

/* Takes the last word if it is this one. */
static bool take_last_word(struct span *text, const char *word)
{
    struct span rest = *text;
    if (!inl_take_last(&rest, word) || (rest.size && !inl_take_last_blank(&rest)))
        return false;
    *text = inl_without_blanks(rest);
    return true;
}

static bool take_label(struct span *text, const char *label)
{
    bool found = inl_take_keyword(text, label);
    *text = inl_without_blanks(*text);
    return found;
}

static void parse_outcome(struct span text, struct tree_line *line)
{
    static const struct {
        const char *lower, *upper;
        uint32_t flag;
    } last_first[] = {
        {"unboxed", "UNBOXED", INLAY_UNBOXED},
        {"devirt", "DEVIRT", INLAY_DEVIRTUALIZED},
        {"guarded", "GUARDED", INLAY_GUARDED},
    };
    if (take_label(&text, "failed:"))
        line->entry.flags |= INLAY_FAILED;
    else if (take_label(&text, "inlined:"))
        line->hashes_names = true;
    if (take_label(&text, "callee:") || take_label(&text, "caller:") || take_label(&text, "call site:"))
        line->hashes_names = true;
    if (!take_last_word(&text, "ASYNC"))
        take_last_word(&text, "SYNC");
    for (size_t i = 0; i < sizeof last_first / sizeof *last_first; i++) {
        if (take_last_word(&text, last_first[i].lower) || take_last_word(&text, last_first[i].upper))
            line->entry.flags |= last_first[i].flag;
    }
    line->reason = text;
}

/* "[IL=", or an ordinal and then "IL=". */
static bool starts_site(struct span text)
{
    if (!inl_take(&text, "["))
        return false;
    struct span first = inl_take_word(&text);
    return inl_starts_with(first, "IL=") || starts_offset(inl_take_word(&text));
}

static bool starts_outcome(struct span text)
{
    return inl_starts_with(text, "[INLINED:") || inl_starts_with(text, "[FAILED:");
}

static void parse_call(struct span text, struct tree_line *line)
{
    struct span inside = {0};
    line->kind = LINE_CALL;
    if (!starts_outcome(text) && take_bracket(&text, &inside))
        parse_fields(inside, line, parse_call_field);
    if (line->problem)
        return;
    if (take_bracket(&text, &inside))
        parse_outcome(inside, line);
    else if (inl_starts_with(text, "["))
        line->problem = "a bracket is not closed; the line may have been cut or wrapped";
    line->name = name_in(text, line);
    if (!line->name.size && !line->problem)
        line->problem = "the call has no name; the line may have been cut or wrapped";
}

static void parse_root(struct span text, struct tree_line *line)
{
    struct span rest = text;
    struct span inside = {0};
    bool has_token = parse_token(inl_take_word(&rest), &line->entry.method.token);
    text = inl_without_blanks(has_token ? rest : text);
    if (!has_token && !inl_contains(text, ":"))
        return; /* prose */

    line->kind = LINE_ROOT;
    if (inl_starts_with(text, "[hash=") && take_bracket(&text, &inside))
        parse_fields(inside, line, parse_method_field);
    if (inl_starts_with(text, "[via") && take_bracket(&text, &inside)) {
        take_label(&inside, "via");
        line->policy = inside;
        line->hashes_names = true;
    }
    line->name = name_in(text, line);
    if (inl_take_last(&line->name, ":"))
        line->hashes_names = true;
    if (!line->name.size && !line->problem)
        line->problem = "the method has no name; the line may have been cut or wrapped";
}

static void parse_start(struct span text, struct tree_line *line)
{
    static const char label[] = " (MethodHash=";
    size_t at = inl_index_of(text, label);
    struct span hash = inl_tail(text, at);
    line->kind = LINE_START;
    if (inl_take(&hash, label) && inl_take_last(&hash, ")") &&
        inl_parse_u32(hash, 16, &line->entry.method.hash))
        line->name = inl_head(text, at);
}

static void parse_rule(struct span text, struct tree_line *line)
{
    struct span verdict = inl_take_word(&text);
    line->kind = LINE_RULE;
    if (inl_span_is_keyword(verdict, "noinline"))
        line->entry.flags |= INLAY_FAILED;
    else if (!inl_span_is_keyword(verdict, "inline"))
        line->problem = "a rule starts with inline or noinline";
    line->fields = without_remark(text);
    parse_fields(line->fields, line, parse_rule_field);
}

/* Takes two words, however they are spaced. */
static bool take_heading(struct span *text, const char *first, const char *second)
{
    struct span rest = *text;
    if (!inl_take(&rest, first) || !inl_take_blank(&rest) || !inl_span_is(inl_take_word(&rest), second))
        return false;
    *text = inl_without_blanks(rest);
    return true;
}

/*
 * Parses one of inlay's own lines. A program may print "inline script: ..." too, so with its heading in
 * another letter case, a line counts only if all of it is valid.
 */
static bool parse_own_line(struct span text, struct tree_line *line)
{
    struct tree_line own = *line;
    struct span first = inl_take_word(&text);
    if (!inl_span_is_keyword(first, "inline"))
        return false;
    struct span second = inl_take_word(&text);
    text = inl_without_blanks(text);
    if (inl_span_is_keyword(second, "script:")) {
        own.kind = LINE_SCRIPT;
        parse_fields(without_remark(text), &own, parse_script_field);
    } else if (inl_span_is_keyword(second, "rule:")) {
        parse_rule(text, &own);
    } else {
        return false;
    }
    bool is_as_printed =
        inl_span_is(first, "Inline") && (inl_span_is(second, "script:") || inl_span_is(second, "rule:"));
    if (!is_as_printed && (own.problem || !text.size))
        return false;
    *line = own;
    return true;
}

struct tree_line inl_parse_tree_line(struct span text)
{
    static const char *const boundaries[] = {"Budget:", "****", "```", "~~~", "@@", "diff ", "---", NULL};
    struct tree_line line = {.kind = LINE_OTHER};
    text = line.body = take_margin(inl_at_most(text, MAX_TREE_LINE), &line);

    if (starts_site(text) || starts_outcome(text)) {
        parse_call(text, &line);
    } else if (take_heading(&text, "Inlines", "into")) {
        parse_root(text, &line);
    } else if (parse_own_line(text, &line)) {
        return line;
    } else if (inl_take(&text, "****** START compiling ")) {
        parse_start(text, &line);
    } else if (starts_ellipsis(text)) {
        line.kind = LINE_ELLIPSIS;
    } else if (starts_with_any(text, boundaries) && !inl_span_is(text, "---")) {
        line.kind = LINE_BOUNDARY;
    } else if (!text.size || starts_remark(text) ||
               starts_with_any(text, (const char *const[]){"-", "< ", NULL})) {
        line.kind = LINE_NOTHING;
    }
    return line;
}
