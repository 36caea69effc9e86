#include "fuzz/targets.h"

#include <stdlib.h>
#include <string.h>

#include "coreclr/arch/arch.h"
#include "coreclr/evidence/il_traits.h"
#include "format/load.h"
#include "fuzz/require.h"
#include "support/exercise.h"
#include "llvm/response_files.h"
#include "llvm/rust_names.h"

static void check_message(void *user, const inlay_error *message)
{
    (void)user;
    require(message->status != INLAY_OK && strncmp(message->message, "(memory):", strlen("(memory):")) == 0,
            "a message does not name its place");
    require_printable(message->message);
}

/* Says whether the script loaded. */
static bool load(struct span bytes, uint64_t flags)
{
    inlay_table *table = NULL;
    inlay_error error;
    inlay_options options = {.flags = flags, .warn = check_message};
    if (inl_load_memory(&table, bytes, &options, &error) != INLAY_OK) {
        require(!table, "a failed load gave a table");
        check_message(NULL, &error);
        return false;
    }
    const char *fault = exercise_table(table);
    require(!fault, fault);
    return true;
}

static void fuzz_text(const uint8_t *bytes, size_t size)
{
    struct span text = {(const char *)bytes, size};
    if (!load(text, 0))
        load(text, INLAY_LENIENT);
}

static void fuzz_image(const uint8_t *bytes, size_t size)
{
    char *image = malloc(size + !size);
    require(image, "out of memory");
    reseal_image(memcpy(image, bytes, size), size);
    load((struct span){image, size}, 0);
    free(image);
}

/* The readers of evidence take the same bytes as IL and as machine code. */
static void check_evidence(const uint8_t *bytes, uint32_t size)
{
    struct il_traits traits = il_traits_of(bytes, size);
    require(traits.has_loop == il_has_loop_in(bytes, size, 0, size), "two readers differ on a loop");
    bool *starts = calloc((size_t)size + 1, sizeof *starts);
    require(starts && il_count_blocks(bytes, size, starts) <= size, "there are more blocks than bytes");
    free(starts);
    struct prolog prolog = arch_read_prolog(bytes, size);
    require(prolog.zeroed_size <= prolog.frame_size, "a prolog zeroes more than its frame");
}

static void fuzz_il(const uint8_t *bytes, size_t size)
{
    check_evidence(bytes, (uint32_t)size);
    struct il_cursor cursor = {.il = bytes, .size = (uint32_t)size};
    uint32_t end = 0;
    for (; il_next(&cursor); end = cursor.end) {
        uint32_t least = cursor.has_token ? 1 + sizeof(uint32_t) : 1;
        require(cursor.offset == end && cursor.end >= end + least && cursor.end <= size,
                "an instruction is out of place");
        uint32_t target = 0;
        require(!il_branches_back(&cursor, &target) || target <= cursor.offset,
                "a loop ends before it starts");
        require(!il_returns_after(bytes, (uint32_t)size, cursor.offset) || cursor.end < size,
                "a ret is past the end");
    }
    require(!il_only_throws(bytes, (uint32_t)size) || end == size, "a body that is cut off only throws");
    inlay_facts facts = {.constant_arguments = (uint32_t)size, .primitive_struct_locals = (uint32_t)size / 3};
    if (inlay_facts_scan(&facts, bytes, size, NULL) == INLAY_OK) {
        require(end == size, "the two scanners disagree on where the body ends");
        require(inlay_facts_threshold(&facts) >= 0, "a threshold is negative");
    }
}

static void fuzz_rust_name(const uint8_t *bytes, size_t size)
{
    char *symbol = strndup(size ? (const char *)bytes : "", size);
    require(symbol, "out of memory");
    char *name = rust_legacy_name(symbol);
    require(!name || (name[0] && strlen(name) < 2 * strlen(symbol)), "a name is empty or too long");
    free(name);
    free(symbol);
}

static void fuzz_response_file(const uint8_t *bytes, size_t size)
{
    for (enum response_syntax syntax = RESPONSE_WORDS; syntax <= RESPONSE_LINES; syntax++) {
        char *text = strndup(size ? (const char *)bytes : "", size), *rest = text;
        require(text, "out of memory");
        size_t total = 0;
        for (const char *argument; (argument = response_next(&rest, syntax));) {
            total += strlen(argument) + 1;
            require(total <= size + 1, "the arguments are longer than the file");
        }
        free(text);
    }
}

void fuzz_reader(const char *reader, const uint8_t *bytes, size_t size)
{
    static const struct {
        const char *name;
        void (*run)(const uint8_t *bytes, size_t size);
    } targets[] = {
        {"xml", fuzz_text},
        {"yaml", fuzz_text},
        {"text", fuzz_text},
        {"image", fuzz_image},
        {"il", fuzz_il},
        {"harness-log", fuzz_harness_log},
        {"journal", fuzz_journal},
        {"query", fuzz_query},
        {"pattern", fuzz_pattern},
        {"output", fuzz_output},
        {"pe", fuzz_pe},
        {"pdb", fuzz_pdb},
        {"source", fuzz_source},
        {"profile", fuzz_profile},
        {"settings", fuzz_settings},
        {"config", fuzz_config},
        {"samples", fuzz_samples},
        {"raw-samples", fuzz_raw_samples},
        {"events", fuzz_text},
        {"compressed", fuzz_compressed},
        {"precompiled", fuzz_precompiled},
        {"findings", fuzz_findings},
        {"elf", fuzz_elf},
        {"time-tree", fuzz_time_tree},
        {"response-file", fuzz_response_file},
        {"rust-names", fuzz_rust_name},
        {"escapes", fuzz_escapes},
        {"mappings", fuzz_mappings},
        {"stack", fuzz_stack},
        {"recording", fuzz_recording},
    };
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        if (strcmp(reader, targets[i].name) == 0) {
            targets[i].run(bytes, size);
            return;
        }
    }
    require(false, "a folder of seeds has no target");
}
