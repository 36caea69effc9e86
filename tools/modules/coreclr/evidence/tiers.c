#include "tiers.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "attributes.h"
#include "coreclr/names/naming.h"
#include "il_traits.h"

static void add_word_if(char text[TIERS_TEXT_SIZE], bool holds, const char *word)
{
    size_t size = strlen(text);
    if (holds)
        snprintf(text + size, TIERS_TEXT_SIZE - size, "%s%s", size ? " " : "", word);
}

static bool has_loop_in_handler(struct compilation *compilation)
{
    const struct method *root = compilation->root.callee;
    for (uint32_t i = 0; i < root->handler_count; i++) {
        struct handler handler = ee_handler(&compilation->proxy.ee, root->entry.handle, i);
        uint32_t start = handler.flags & HANDLER_HAS_FILTER ? handler.filter_offset : handler.offset;
        if (il_has_loop_in(root->il, root->il_size, start, handler.offset + handler.size))
            return true;
    }
    return false;
}

/* The environment comes before runtimeconfig.json. */
static bool is_turned_off(const struct session *session, const char *setting, const char *config_switch)
{
    if (setting_text(setting))
        return !settings_is_on(&session->runtime_settings, setting);
    return config_switch && strcasestr(session->config, config_switch);
}

/*
 * A loop could run for ever at tier 0, so the JIT optimises a method with one at once, unless on-stack
 * replacement can take it out of tier 0 later.
 */
static void explain_switch(struct compilation *compilation, char text[TIERS_TEXT_SIZE])
{
    const struct method *root = compilation->root.callee;
    struct il_traits il = il_traits_of(root->il, root->il_size);
    add_word_if(text, il.has_tail_prefix, UNTIERED_WORD_TAIL_CALL);
    if (!il.has_loop)
        return;
    add_word_if(text, il.has_stackalloc, UNTIERED_WORD_STACKALLOC);
    add_word_if(text, has_loop_in_handler(compilation), UNTIERED_WORD_LOOP_IN_HANDLER);
    add_word_if(text,
                is_turned_off(compilation->session, "TC_QuickJitForLoops",
                              "System.Runtime.TieredCompilation.QuickJitForLoops=false") ||
                    is_turned_off(compilation->session, "TC_OnStackReplacement", NULL),
                UNTIERED_WORD_LOOP);
}

/* The JIT is not told of AggressiveOptimization, so the command adds that cause from the metadata. */
static void explain_lack_of_tier(struct compilation *compilation, char text[TIERS_TEXT_SIZE])
{
    if (naming_is_generated(compilation->identity))
        add_word_if(text, true, UNTIERED_WORD_DYNAMIC);
    else if (!naming_is_permanent(&compilation->methods, compilation->root.callee))
        add_word_if(text, true, UNTIERED_WORD_COLLECTIBLE);
    add_word_if(text, compilation->jit_flags & JIT_HAS_NATIVE_CALLERS, UNTIERED_WORD_NATIVE_CALLERS);
    add_word_if(
        text,
        is_turned_off(compilation->session, "TC_QuickJit", "System.Runtime.TieredCompilation.QuickJit=false"),
        UNTIERED_WORD_QUICK_JIT_OFF);
}

void tiers_explain_bypass(struct compilation *compilation, char text[TIERS_TEXT_SIZE])
{
    const struct session *session = compilation->session;
    text[0] = '\0';
    if (is_turned_off(session, "TieredCompilation", "System.Runtime.TieredCompilation=false")) {
        /* It is true of every root, so a plain recording leaves it to its settings. */
        add_word_if(text, session->settings.samples, UNTIERED_WORD_TIERING_OFF);
        return;
    }
    if (compilation->was_switched_to_optimised)
        explain_switch(compilation, text);
    else if (compilation->variant & INLAY_VARIANT_UNTIERED)
        explain_lack_of_tier(compilation, text);
    else
        return;
    add_word_if(text, !text[0], UNTIERED_WORD_UNKNOWN);
}

/* The limits are those of Compiler::compSetOptimizationLevel, in its order. */
void tiers_explain_size(struct compilation *compilation, char text[TIERS_TEXT_SIZE])
{
    const struct method *root = compilation->root.callee;
    struct il_traits il = il_traits_of(root->il, root->il_size);
    bool *starts = arena_zeroed(&compilation->arena, (size_t)root->il_size + 1);
    const struct {
        const char *what;
        uint32_t count, limit;
    } limits[] = {
        {"bytes of IL", root->il_size, 60000},
        {"IL instructions", il.instructions, 20000},
        {"basic blocks", starts ? il_count_blocks(root->il, root->il_size, starts) : 0, 2000},
        {"arguments and locals", root->argument_count + root->local_count, 2000},
        {"uses of arguments and locals", il.variable_uses, 8000},
    };
    text[0] = '\0';
    for (size_t i = 0; i < sizeof limits / sizeof *limits && !text[0]; i++)
        if (limits[i].count > limits[i].limit)
            snprintf(text, TIERS_TEXT_SIZE, "%" PRIu32 " %s, and the limit is %" PRIu32, limits[i].count,
                     limits[i].what, limits[i].limit);
    /* The JIT adds some blocks and variables of its own. */
    for (size_t i = 0; i < sizeof limits / sizeof *limits && !text[0]; i++)
        if (limits[i].count > limits[i].limit / 10 * 9)
            snprintf(text, TIERS_TEXT_SIZE, "at least %" PRIu32 " %s, and the limit is %" PRIu32,
                     limits[i].count, limits[i].what, limits[i].limit);
}
