#include "hosts/dotnet/symbols/declarations.h"
#include "hosts/dotnet/benchmarks/benchmark.h"

#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "coreclr/terms.h"
#include "file_stamp.h"
#include "hosts/dotnet/symbols/assembly.h"
#include "hosts/dotnet/symbols/definitions.h"
#include "hosts/dotnet/symbols/modifiers.h"
#include "model/compilations.h"
#include "model/facts.h"

/* The assembly that a process knows by one name. */
struct known_assembly {
    const char *name, *name_in_table;
    uint32_t module;
    struct assembly *file;            /* or NULL */
    bool is_ambiguous;                /* the process loaded another of this name, which may differ */
    struct declaration *declarations; /* by row, each read when it is first needed */
};

struct annotator {
    struct recording_part *part;
    struct known_assembly *assemblies;
    size_t count, capacity;
    bool is_sampled;
};

static struct known_assembly *find_assembly(const struct annotator *self, const char *name)
{
    for (size_t i = 0; name && i < self->count; i++)
        if (strcmp(self->assemblies[i].name, name) == 0)
            return &self->assemblies[i];
    return NULL;
}

/* A table stores equal strings once, so its address stands for a name that has been found before. */
static struct known_assembly *find_assembly_of_table(const struct annotator *self, const char *name)
{
    for (size_t i = 0; i < self->count; i++)
        if (self->assemblies[i].name_in_table == name)
            return &self->assemblies[i];
    struct known_assembly *found = find_assembly(self, name);
    if (found)
        found->name_in_table = name;
    return found;
}

static struct assembly *open_unchanged(const struct journal_file *process, const char *path, uint32_t stamp)
{
    LOCAL_STRINGS(strings);
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && file_stamp(&status) == stamp)
        return assembly_open(path);
    const char *kept = dotnet_kept_path(strings, process, path);
    return kept && stat(kept, &status) == 0 && S_ISREG(status.st_mode) ? assembly_open(kept) : NULL;
}

static bool are_of_one_build(const struct assembly *first, const struct assembly *second)
{
    if (!first || !second)
        return false;
    uint32_t id = metadata_cell(&second->metadata, TABLE_MODULE, 1, MODULE_VERSION_ID);
    return definitions_have_version_id(&first->metadata, metadata_guid(&second->metadata, id));
}

/* One module may take IL from several places, of which only one is its assembly. */
static void add_file(struct annotator *self, const struct journal_entry *load)
{
    struct assembly *file = open_unchanged(self->part->process, load->texts[1], load->event.stamp);
    struct known_assembly *known = find_assembly(self, load->texts[0]);
    if (!known) {
        self->assemblies =
            memory_grow(self->assemblies, self->count, &self->capacity, sizeof *self->assemblies);
        known = &self->assemblies[self->count++];
        *known = (struct known_assembly){.name = load->texts[0], .module = load->event.flags};
    }
    if (known->module != load->event.flags || (known->file && file))
        known->is_ambiguous |= !are_of_one_build(known->file, file);
    if (known->file)
        assembly_free(file);
    else
        known->file = file;
}

static struct declaration declaration_of(struct known_assembly *assembly, uint32_t token)
{
    if (!assembly || !assembly->file || assembly->is_ambiguous)
        return (struct declaration){0};
    const struct metadata *metadata = &assembly->file->metadata;
    uint32_t rows = metadata->tables[TABLE_METHOD_DEFS].count;
    if (!token_is_in(token, TABLE_METHOD_DEFS) || token_row(token) > rows)
        return (struct declaration){0};
    if (!assembly->declarations)
        assembly->declarations = memory_zeroed(rows, sizeof *assembly->declarations);
    struct declaration *it = &assembly->declarations[token_row(token) - 1];
    if (!it->modifiers)
        *it = modifiers_read(metadata, token);
    return *it;
}

/* A plain recording has modifiers only where they can explain a refusal or a tier. */
static bool is_worth_keeping(const inlay_entry *entry, bool is_root, uint32_t modifiers)
{
    const uint32_t of_compilation =
        MODIFIER_NO_OPTIMIZATION | MODIFIER_AGGRESSIVE_OPTIMIZATION | MODIFIER_ASYNC | MODIFIER_ITERATOR;
    const uint32_t of_refusal =
        MODIFIER_NO_INLINING | MODIFIER_AGGRESSIVE_INLINING | MODIFIER_SYNCHRONIZED | MODIFIER_VIRTUAL;
    if (is_root)
        return modifiers & of_compilation;
    return entry->flags & INLAY_FAILED && (modifiers & (of_compilation | of_refusal) ||
                                           (entry->reason && strcmp(entry->reason, REASON_TEXT_CACHED) == 0));
}

static void note_user_method(struct annotator *self, inlay_node node, const struct metadata *metadata,
                             uint32_t method)
{
    LOCAL_STRINGS(strings);
    const char *type = definitions_type_name(strings, metadata, definitions_owner(metadata, method));
    const char *name = definitions_method_name(metadata, method);
    if (type && name && strlen(type) + strlen(name) < INLAY_MAX_TEXT)
        fact_set_text(&self->part->annotations, node, FACT_STANDS_FOR,
                      strings_format(strings, "%s:%s", type, name));
}

/* The module cannot see the attribute, and one version of .NET tells it that such a root is at tier 1. */
static void note_aggressive_optimization(struct annotator *self, inlay_node root)
{
    uint32_t causes = fact_untiered_causes(self->part->table, root);
    if (compilation_is_optimised(self->part->table, root))
        fact_set_untiered_causes(&self->part->annotations, root,
                                 (causes & ~(uint32_t)UNTIERED_UNKNOWN) | UNTIERED_ATTRIBUTE);
}

static void annotate_below(struct annotator *self, inlay_node parent, struct known_assembly *inherited)
{
    const inlay_table *table = self->part->table;
    for (inlay_node node = inlay_node_child(table, parent); node; node = inlay_node_next(table, node)) {
        const char *name = inlay_node_value(table, node, INLAY_KEY_ASSEMBLY);
        struct known_assembly *assembly = name ? find_assembly_of_table(self, name) : inherited;
        inlay_entry entry = inlay_node_entry(table, node);
        struct declaration it = declaration_of(assembly, entry.method.token);
        if (self->is_sampled || is_worth_keeping(&entry, parent == INLAY_SCRIPT, it.modifiers)) {
            fact_set_modifiers(&self->part->annotations, node, it.modifiers);
            if (assembly && it.stands_for)
                note_user_method(self, node, &assembly->file->metadata, it.stands_for);
        }
        if (it.modifiers & MODIFIER_AGGRESSIVE_OPTIMIZATION && parent == INLAY_SCRIPT)
            note_aggressive_optimization(self, node);
        annotate_below(self, node, assembly);
    }
}

static void annotate_part(struct recording *recording, struct recording_part *part)
{
    struct annotator self = {.part = part};
    struct journal_entry it;
    for (size_t position = 0; journal_next(part->process, &position, &it);) {
        self.is_sampled |= it.event.kind == CODE_DESCRIBED;
        if (it.event.kind == PROCESS_CODE_FILE)
            add_file(&self, &it);
    }
    if (self.count && recording_table(recording, part))
        annotate_below(&self, INLAY_SCRIPT, NULL);
    for (size_t i = 0; i < self.count; i++) {
        assembly_free(self.assemblies[i].file);
        free(self.assemblies[i].declarations);
    }
    free(self.assemblies);
}

void dotnet_add_declarations(struct recording *recording)
{
    for (size_t i = 0; i < recording->count; i++)
        annotate_part(recording, &recording->parts[i]);
}
