#include "runtime_settings.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "terms.h"

/* Each is a number, and none names a file or loads code. Those that decide what is optimised, and when, come
 * first. */
static const char *const names[] = {"TieredCompilation",
                                    "ReadyToRun",
                                    "TieredPGO",
                                    "TieredPGO_InstrumentOnlyHotCode",
                                    "TieredPGO_InstrumentedTierAlwaysOptimized",
                                    "TC_QuickJit",
                                    "TC_QuickJitForLoops",
                                    "TC_OnStackReplacement",
                                    "TC_OnStackReplacement_InitialCounter",
                                    "OSR_HitLimit",
                                    "TC_CallCounting",
                                    "TC_CallCountThreshold",
                                    "TC_CallCountingDelayMs",
                                    "TC_AggressiveTiering",
                                    "JITMinOpts",
                                    "JitNoInline",
                                    "JitAggressiveInlining",
                                    "JitInlineBudget",
                                    "JitMaxLocalsToTrack",
                                    "JitInlineMethodsWithEH",
                                    "JitInlineSIMDMultiplier",
                                    "JitInlinePolicyModel",
                                    "JitInlinePolicyProfile",
                                    "JitInlinePolicyProfileThreshold",
                                    "JitExtDefaultPolicy",
                                    "JitExtDefaultPolicyMaxBB",
                                    "JitExtDefaultPolicyMaxIL",
                                    "JitExtDefaultPolicyMaxILProf",
                                    "JitExtDefaultPolicyMaxILRoot",
                                    "JitExtDefaultPolicyProfScale",
                                    "JitExtDefaultPolicyProfTrust",
                                    "JitEnableGuardedDevirtualization",
                                    "JitEnableExactDevirtualization",
                                    "JitGuardedDevirtualizationMaxTypeChecks",
                                    "JitDisablePgo",
                                    "JitDisablePGO",
                                    "JitClassProfiling",
                                    "JitDelegateProfiling",
                                    "JitVTableProfiling",
                                    "JitEdgeProfiling",
                                    "EnableHWIntrinsic"};
enum { TIERING_SETTINGS = 15 };
_Static_assert(sizeof names / sizeof *names == SETTING_COUNT, "the header has the count");

const char *setting_name(size_t setting)
{
    return names[setting];
}

const char *setting_text(const char *name)
{
    char variable[128];
    snprintf(variable, sizeof variable, "DOTNET_%s", name);
    const char *text = getenv(variable);
    snprintf(variable, sizeof variable, "COMPlus_%s", name);
    return text && text[0] ? text : getenv(variable);
}

static void set(struct runtime_settings *settings, size_t setting, uint32_t value)
{
    settings->is_set[setting] = true;
    settings->values[setting] = value;
}

/* The runtime takes the hex digits that a value starts with, and ignores a value that has none. */
struct runtime_settings settings_inherited(void)
{
    struct runtime_settings settings = {0};
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        const char *text = setting_text(names[i]);
        char *end = NULL;
        unsigned long value = text ? strtoul(text, &end, 16) : 0;
        if (text && end != text)
            set(&settings, i, (uint32_t)value);
    }
    return settings;
}

char *settings_print(const struct runtime_settings *settings, char text[SETTINGS_TEXT_SIZE])
{
    size_t size = 0;
    text[0] = '\0';
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (settings->is_set[i])
            size += (size_t)snprintf(text + size, SETTINGS_TEXT_SIZE - size, "%s%s=%x", size ? " " : "",
                                     names[i], settings->values[i]);
    return text;
}

static bool parse_word(struct runtime_settings *settings, const char *word, size_t length)
{
    size_t name_length = strcspn(word, "= "), i = 0;
    while (i < SETTING_COUNT && (strlen(names[i]) != name_length || memcmp(names[i], word, name_length) != 0))
        i++;
    if (i == SETTING_COUNT || word[name_length] != '=' || !isxdigit((unsigned char)word[name_length + 1]))
        return false;
    char *end = NULL;
    unsigned long long value = strtoull(word + name_length + 1, &end, 16);
    if (end != word + length || value > UINT32_MAX)
        return false;
    set(settings, i, (uint32_t)value);
    return true;
}

const char *settings_parse(struct runtime_settings *settings, const char *text)
{
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        size_t length = strcspn(text, " ");
        if (!parse_word(settings, text, length))
            return text;
        text += length;
    }
    return NULL;
}

static bool is_off(const struct runtime_settings *settings, size_t setting)
{
    return settings->is_set[setting] && settings->values[setting] == 0;
}

const char *settings_mode(const struct runtime_settings *settings)
{
    if (is_off(settings, SETTING_TIERED_COMPILATION))
        return is_off(settings, SETTING_READY_TO_RUN) ? MODE_REPEATABLE : MODE_UNTIERED;
    for (size_t i = 0; i < TIERING_SETTINGS; i++)
        if (settings->is_set[i])
            return MODE_CUSTOM;
    return MODE_DEFAULT;
}

bool settings_add_mode(struct runtime_settings *settings, const char *mode)
{
    bool is_repeatable = strcmp(mode, MODE_REPEATABLE) == 0, is_untiered = strcmp(mode, MODE_UNTIERED) == 0;
    if (is_repeatable || is_untiered)
        set(settings, SETTING_TIERED_COMPILATION, 0);
    if (is_repeatable)
        set(settings, SETTING_READY_TO_RUN, 0);
    return is_repeatable || is_untiered || strcmp(mode, MODE_DEFAULT) == 0 || strcmp(mode, MODE_CUSTOM) == 0;
}

void settings_drop_implied(struct runtime_settings *settings)
{
    struct runtime_settings implied = {0};
    settings_add_mode(&implied, settings_mode(settings));
    for (size_t i = 0; i < SETTING_COUNT; i++)
        settings->is_set[i] &= !implied.is_set[i];
}
