#include "hosts/dotnet/symbols/source_lines.h"

#include <libgen.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "coreclr/terms.h"
#include "model/facts.h"

/* A file from which a process took IL. An assembly that is loaded twice is two modules. */
struct load {
    const char *assembly;
    uint32_t module;
    struct assembly_file file;
};

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct load *)a)->assembly, ((const struct load *)b)->assembly);
}

/* Among the files of one module, its assembly comes first. */
static int compare_loads(const void *first, const void *second)
{
    const struct load *a = first, *b = second;
    int by_name = compare_names(a, b), by_module = (a->module > b->module) - (a->module < b->module);
    return by_name ? by_name : by_module ? by_module : b->file.is_assembly - a->file.is_assembly;
}

static struct process_pdbs read_loads(const struct journal_file *process, struct assembly_files *files)
{
    struct process_pdbs loads = {0};
    struct journal_entry it;
    for (size_t position = 0; journal_next(process, &position, &it);) {
        if (it.event.kind != PROCESS_CODE_FILE)
            continue;
        loads.items = memory_grow(loads.items, loads.count, &loads.capacity, sizeof *loads.items);
        loads.items[loads.count++] = (struct load){it.texts[0], it.event.flags,
                                                   assembly_files_get(files, it.texts[1], it.event.stamp)};
    }
    if (loads.count)
        qsort(loads.items, loads.count, sizeof *loads.items, compare_loads);
    return loads;
}

/* A recording knows an assembly by its name alone, so all the loads of a name must be of one build. */
static const struct load *load_with_pdb(const struct load *namesakes, size_t count)
{
    LOCAL_STRINGS(strings);
    const struct load *found = NULL;
    for (size_t i = 0; i < count && !found; i++)
        if (namesakes[i].file.pdb)
            found = &namesakes[i];
    for (size_t i = 0; i < count && found; i++) {
        const struct assembly_file *file = &namesakes[i].file;
        bool is_made_by_runtime = !file->is_assembly && i && namesakes[i].module == namesakes[i - 1].module;
        if (is_made_by_runtime ||
            (file->pdb && memcmp(pdb_id(file->pdb), pdb_id(found->file.pdb), PDB_ID_SIZE) == 0))
            continue;
        say("warning: no source lines for %s: the program also loaded another assembly named %s",
            escaped(strings, found->file.path), escaped(strings, found->assembly));
        found = NULL;
    }
    return found;
}

/* Leaves one load for each name that has a PDB. */
static void keep_loads_with_pdbs(struct process_pdbs *loads)
{
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < loads->count; first = end) {
        while (end < loads->count && compare_names(&loads->items[first], &loads->items[end]) == 0)
            end++;
        const struct load *load = load_with_pdb(&loads->items[first], end - first);
        if (load)
            loads->items[kept++] = *load;
    }
    loads->count = kept;
}

/* The method that a call is made in. */
struct caller {
    struct pdb *pdb; /* or NULL */
    uint32_t token;
    struct source_place definition;
    bool has_lines; /* the offsets of its IL are those of its PDB */
};

struct pdb *process_pdbs_find(const struct process_pdbs *pdbs, const char *assembly)
{
    if (!assembly || pdbs->count == 0)
        return NULL;
    const struct load key = {.assembly = assembly};
    const struct load *load = bsearch(&key, pdbs->items, pdbs->count, sizeof key, compare_names);
    return load ? load->file.pdb : NULL;
}

static void add_lines_below(struct recording_part *part, const struct process_pdbs *loads, inlay_node parent,
                            struct caller caller)
{
    const inlay_table *table = part->table;
    for (inlay_node node = inlay_node_child(table, parent); node; node = inlay_node_next(table, node)) {
        inlay_entry entry = inlay_node_entry(table, node);
        if (caller.has_lines && entry.offset != INLAY_UNKNOWN_OFFSET)
            source_note_call(&part->annotations, node, pdb_place_at(caller.pdb, caller.token, entry.offset),
                             caller.definition);

        const char *assembly = inlay_node_value(table, node, INLAY_KEY_ASSEMBLY);
        struct pdb *pdb = assembly ? process_pdbs_find(loads, assembly) : caller.pdb;
        struct source_place definition =
            pdb ? pdb_definition(pdb, entry.method.token) : (struct source_place){0};
        source_note_definition(&part->annotations, node, definition, caller.definition);
        bool has_lines = pdb && !inlay_node_value(table, node, KEY_GENERATED_IL);
        uint32_t use;
        if (has_lines && fact_number(table, node, FACT_UNINITIALISED_OFFSET, &use)) {
            struct source_place place = pdb_place_at(pdb, entry.method.token, use);
            if (place.file)
                fact_set_number(&part->annotations, node, FACT_UNINITIALISED_LINE, place.line);
        }
        add_lines_below(part, loads, node, (struct caller){pdb, entry.method.token, definition, has_lines});
    }
}

/* An assembly "app" is run as app.dll, app.exe or app. */
static bool is_program(const char *assembly, const char *program)
{
    size_t length = strlen(assembly);
    return strncmp(program, assembly, length) == 0 &&
           (!program[length] || strcmp(program + length, ".dll") == 0 ||
            strcmp(program + length, ".exe") == 0);
}

/* Many libraries come without a PDB, so only the program's own assembly is spoken of. NULL if it has one. */
static char *explain_missing_lines(const struct process_pdbs *loads, const char *program)
{
    LOCAL_STRINGS(strings);
    for (size_t i = 0; i < loads->count; i++) {
        const struct load *load = &loads->items[i];
        if (!is_program(load->assembly, program))
            continue;
        const char *cause = load->file.is_assembly
                                ? load->file.quiet_cause
                                : "its assembly is bundled into a single file, or loaded from memory";
        return cause ? text_format("no source lines for %s: %s", escaped(strings, program), cause) : NULL;
    }
    return NULL;
}

struct recording_pdbs recording_pdbs_open(struct recording *recording)
{
    struct recording_pdbs pdbs = {
        .processes = memory_zeroed(recording->count, sizeof *pdbs.processes),
        .count = recording->count,
        .stem = text_format("%s", recording->count ? recording->parts->process->stem : ""),
    };
    pdbs.files.run = dirname(pdbs.stem);
    for (size_t i = 0; i < recording->count; i++) {
        const struct journal_file *process = recording->parts[i].process;
        pdbs.processes[i] = read_loads(process, &pdbs.files);
        if (!recording->note)
            recording->note = explain_missing_lines(&pdbs.processes[i], process->program);
        keep_loads_with_pdbs(&pdbs.processes[i]);
    }
    return pdbs;
}

void recording_pdbs_close(struct recording_pdbs *pdbs)
{
    for (size_t i = 0; i < pdbs->count; i++)
        free(pdbs->processes[i].items);
    free(pdbs->processes);
    assembly_files_close(&pdbs->files);
    free(pdbs->stem);
}

void dotnet_add_source_lines(struct recording *recording, const struct recording_pdbs *pdbs)
{
    for (size_t i = 0; i < recording->count; i++)
        if (pdbs->processes[i].count && recording_table(recording, &recording->parts[i]))
            add_lines_below(&recording->parts[i], &pdbs->processes[i], INLAY_SCRIPT, (struct caller){0});
}
