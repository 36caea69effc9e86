#include "report/page/excerpts.h"

#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "report/page/source_files.h"

enum { CONTEXT_LINES = 4, TAB_WIDTH = 4 };

/* ---- Lines ---- */

/* json_text would escape tabs, and blanks at either end, so the indentation goes apart as a number. */
static void add_line(struct json *json, uint64_t number, const char *start, const char *end)
{
    LOCAL_STRINGS(strings);
    struct text_stream text;
    FILE *out = text_stream_open(&text);
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    for (int column = 0; start < end; start++)
        column += *start == '\t' ? fprintf(out, "%*s", TAB_WIDTH - column % TAB_WIDTH, "")
                                 : fprintf(out, "%c", *start);
    const char *line = strings_keep(strings, text_stream_close(&text));
    size_t indentation = strspn(line, " ");
    json_begin_array(json, NULL);
    json_integer(json, NULL, (int64_t)number);
    json_integer(json, NULL, (int64_t)indentation);
    json_text(json, NULL, line + indentation);
    json_end_array(json);
}

void excerpts_add_lines(struct json *json, const char *content, size_t size, const struct keyed *wanted,
                        size_t count)
{
    struct source_lines lines = source_lines_begin(content, size);
    json_begin_array(json, "lines");
    for (size_t next = 0; source_lines_next(&lines);) {
        while (next < count && wanted[next].key + CONTEXT_LINES < lines.number)
            next++;
        if (next < count && wanted[next].key <= lines.number + CONTEXT_LINES)
            add_line(json, lines.number, lines.start, lines.end);
    }
    json_end_array(json);
    source_lines_free(&lines);
}

/* ---- Files ---- */

struct wanted_lines {
    struct keyed *items;
    size_t count, capacity;
    const char *checksum; /* or NULL */
    bool has_several_versions;
};

struct wanted_files {
    struct dictionary paths;
    struct wanted_lines *lines; /* in the order of the paths */
    size_t capacity;
};

static void want(struct wanted_files *files, struct source_place place)
{
    if (!place.file)
        return;
    size_t known = files->paths.count, file = dictionary_number(&files->paths, place.file) - 1;
    if (file == known) {
        files->lines = memory_grow(files->lines, file, &files->capacity, sizeof *files->lines);
        files->lines[file] = (struct wanted_lines){0};
    }
    struct wanted_lines *lines = &files->lines[file];
    if (!lines->checksum)
        lines->checksum = place.checksum;
    else if (place.checksum && strcmp(place.checksum, lines->checksum) != 0)
        lines->has_several_versions = true;
    lines->items = memory_grow(lines->items, lines->count, &lines->capacity, sizeof *lines->items);
    lines->items[lines->count++] = (struct keyed){.key = place.line};
}

/* Returns NULL, or else why the file was not added. */
static const char *add_file(struct json *json, const struct source_folders *folders, const char *path,
                            struct wanted_lines *lines)
{
    if (lines->has_several_versions)
        return "the script has lines of several versions of it";
    struct source_text text = source_file_read(folders, path, lines->checksum);
    if (!text.content)
        return text.fault;
    keyed_sort(lines->items, lines->count);
    json_begin_object(json, NULL);
    json_path(json, "file", path);
    excerpts_add_lines(json, text.content, text.size, lines->items, lines->count);
    json_end_object(json);
    free(text.content);
    return NULL;
}

/* Each kind of fault is told once, so that a changed file is not lost among missing ones. */
static void note_file(struct source_notes *notes, const char *path, const char *fault, bool has_checksum)
{
    LOCAL_STRINGS(strings);
    size_t known = notes->paths.count, told = notes->faults.count;
    if (dictionary_number(&notes->paths, path) <= known)
        return;
    if (dictionary_number(&notes->faults, fault) > told)
        say("warning: cannot read the source file '%s': %s", escaped(strings, path), fault);
    notes->unread += fault != NULL;
    notes->unchecked += !fault && !has_checksum;
}

void source_notes_finish(struct source_notes *notes)
{
    LOCAL_STRINGS(strings);
    if (notes->unread > notes->faults.count)
        say("warning: cannot read %s either",
            counted(strings, notes->unread - notes->faults.count, "other source file"));
    if (notes->paths.count == 0)
        say("warning: the script names no source files, so the page has no source text");
    else if (notes->unread < notes->paths.count)
        say("the page has lines of source text from %s",
            counted(strings, notes->paths.count - notes->unread, "file"));
    if (notes->unchecked)
        say("the script has no checksum for %s, so an edit since the build would not be noticed",
            counted(strings, notes->unchecked, "file"));
    dictionary_free(&notes->paths);
    dictionary_free(&notes->faults);
}

void excerpts_add(struct page_writer *writer)
{
    struct json *json = writer->json;
    const struct page_forest *forest = writer->forest;
    const struct stacks *stacks = &writer->hot.stacks;
    struct wanted_files files = {0};
    for (size_t i = 0; i < forest->count; i++)
        if (!forest_is_old(forest, &forest->nodes[i]))
            want(&files, forest_source(&forest->nodes[i]));
    for (uint32_t i = 1; i < stacks->count; i++)
        if (writer->places.place_of_owner[stack_owner_number(stacks, i)] != NO_PLACE)
            want(&files, stack_place(stacks, i));
    json_begin_array(json, "sources");
    for (size_t i = 0; i < files.paths.count; i++) {
        const char *fault = add_file(json, writer->page->folders, files.paths.texts[i], &files.lines[i]);
        note_file(writer->page->sources, files.paths.texts[i], fault, files.lines[i].checksum);
        free(files.lines[i].items);
    }
    json_end_array(json);
    free(files.lines);
    dictionary_free(&files.paths);
}
