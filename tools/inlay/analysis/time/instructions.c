#include "analysis/time/instructions.h"

#include <capstone/capstone.h>
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"

struct decoder {
    const struct time_tree *tree;
    const struct time_code *code;
    csh handle;
    uint32_t range, hit, target; /* the first of each that no instruction has reached */
    uint32_t node;
};

static bool open_for(const char *processor, csh *handle)
{
    static const struct {
        const char *name;
        cs_arch architecture;
        cs_mode mode;
    } processors[] = {{"x64", CS_ARCH_X86, CS_MODE_64}, {"arm64", CS_ARCH_ARM64, CS_MODE_ARM}};
    for (size_t i = 0; i < COUNT_OF(processors); i++)
        if (strcmp(processor, processors[i].name) == 0)
            return cs_open(processors[i].architecture, processors[i].mode, handle) == CS_ERR_OK;
    return false;
}

/* Where a direct call or jump goes. Its address is the last operand on every processor. */
static const char *find_destination(const struct decoder *decoder, const cs_insn *decoded, uint64_t *address)
{
    if (!decoded->id || !cs_insn_group(decoder->handle, decoded, CS_GRP_BRANCH_RELATIVE))
        return NULL;
    const char *space = strrchr(decoded->op_str, ' '), *operand = space ? space + 1 : decoded->op_str;
    *address = strtoull(operand + (*operand == '#'), NULL, 0);
    return operand;
}

static const char *code_starting_at(const struct time_tree *tree, uint64_t address)
{
    for (size_t i = 0; i < tree->code_count; i++)
        if (tree->codes[i].address == address)
            return tree->frames[tree->codes[i].frame].name;
    return NULL;
}

static void spell(const struct decoder *decoder, const cs_insn *decoded, struct instruction *instruction,
                  struct strings *texts)
{
    uint64_t address = 0;
    const char *operands = decoded->op_str, *destination = find_destination(decoder, decoded, &address);
    if (destination && address - decoder->code->address < decoder->code->size)
        operands = strings_format(texts, "%.*s%04" PRIx64, (int)(destination - operands), operands,
                                  address - decoder->code->address);
    else if (destination)
        instruction->target = code_starting_at(decoder->tree, address);
    instruction->text = strings_format(texts, "%s%s%s", decoded->mnemonic, *operands ? " " : "", operands);
}

static void annotate(struct decoder *decoder, struct instruction *instruction, uint32_t end)
{
    const struct time_code *code = decoder->code;
    for (; decoder->range < code->range_count && code->ranges[decoder->range].offset <= instruction->offset;
         decoder->range++)
        decoder->node = code->ranges[decoder->range].node;
    instruction->node = decoder->node;
    for (; decoder->hit < code->hit_count && code->hits[decoder->hit].offset < end; decoder->hit++) {
        instruction->own.nanoseconds += code->hits[decoder->hit].own.nanoseconds;
        instruction->own.samples += code->hits[decoder->hit].own.samples;
    }
    for (; decoder->target < code->target_count && code->targets[decoder->target].offset < end;
         decoder->target++)
        instruction->target = decoder->tree->frames[code->targets[decoder->target].frame].name;
}

/*
 * An instruction is known to start at each range and at each sample. Decoding never crosses one, so that an
 * instruction which is newer than the decoder does not put those after it out of step.
 */
static uint32_t next_known_start(const struct decoder *decoder, uint32_t offset)
{
    const struct time_code *code = decoder->code;
    uint32_t range = decoder->range, hit = decoder->hit, start = code->size;
    while (range < code->range_count && code->ranges[range].offset <= offset)
        range++;
    while (hit < code->hit_count && code->hits[hit].offset <= offset)
        hit++;
    if (range < code->range_count && code->ranges[range].offset < start)
        start = code->ranges[range].offset;
    return hit < code->hit_count && code->hits[hit].offset < start ? code->hits[hit].offset : start;
}

static const char *spell_bytes(struct strings *texts, const uint8_t *bytes, size_t count)
{
    char *text = memory_zeroed(sizeof ".byte" + count * strlen(" 00"), 1), *end = stpcpy(text, ".byte");
    for (size_t i = 0; i < count; i++)
        end += snprintf(end, sizeof " 00", " %02x", bytes[i]);
    return strings_keep(texts, text);
}

struct instructions instructions_decode(const struct time_tree *tree, const struct time_code *code)
{
    struct instructions list = {0};
    struct decoder decoder = {.tree = tree, .code = code};
    if (!open_for(code->processor, &decoder.handle))
        return list;
    cs_option(decoder.handle, CS_OPT_DETAIL, CS_OPT_ON);
    cs_insn *decoded = memory_required(cs_malloc(decoder.handle));
    size_t capacity = 0;
    for (uint32_t offset = 0, end = 0; offset < code->size; offset = end) {
        struct instruction instruction = {.offset = offset};
        const uint8_t *bytes = code->bytes + offset;
        uint64_t address = code->address + offset;
        end = next_known_start(&decoder, offset);
        size_t room = end - offset;
        if (cs_disasm_iter(decoder.handle, &bytes, &room, &address, decoded)) {
            end = offset + decoded->size;
            spell(&decoder, decoded, &instruction, &list.texts);
        } else {
            instruction.text = spell_bytes(&list.texts, code->bytes + offset, end - offset);
        }
        annotate(&decoder, &instruction, end);
        list.items = memory_grow(list.items, list.count, &capacity, sizeof instruction);
        list.items[list.count++] = instruction;
    }
    cs_free(decoded, 1);
    cs_close(&decoder.handle);
    return list;
}

void instructions_free(struct instructions *instructions)
{
    free(instructions->items);
    strings_free(&instructions->texts);
}

struct time_amount code_time(const struct time_code *code)
{
    struct time_amount time = {0};
    for (uint32_t i = 0; i < code->hit_count; i++) {
        time.nanoseconds += code->hits[i].own.nanoseconds;
        time.samples += code->hits[i].own.samples;
    }
    return time;
}
