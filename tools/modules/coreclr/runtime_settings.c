#include "runtime_settings.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "terms.h"

/* Each is a number, and none names a file or loads code. A runtime ignores those that it lacks. */
/* clang-format off */
static const char *const names[] = {
    /* What is optimised, and when. */
    "TieredCompilation", "ReadyToRun", "TieredPGO", "TieredPGO_InstrumentOnlyHotCode",
    "TieredPGO_InstrumentedTierAlwaysOptimized", "TC_QuickJit", "TC_QuickJitForLoops",
    "TC_OnStackReplacement", "TC_OnStackReplacement_InitialCounter", "OSR_HitLimit", "TC_CallCounting",
    "TC_CallCountThreshold", "TC_CallCountingDelayMs", "TC_AggressiveTiering", "JITMinOpts",
    /* The inliner, and the profiles that it uses. */
    "JitNoInline", "JitAggressiveInlining", "JitInlineBudget", "JitMaxLocalsToTrack",
    "JitInlineMethodsWithEH", "JitInlineSIMDMultiplier", "JitInlinePolicyModel", "JitInlinePolicyProfile",
    "JitInlinePolicyProfileThreshold", "JitExtDefaultPolicy", "JitExtDefaultPolicyMaxBB",
    "JitExtDefaultPolicyMaxIL", "JitExtDefaultPolicyMaxILProf", "JitExtDefaultPolicyMaxILRoot",
    "JitExtDefaultPolicyProfScale", "JitExtDefaultPolicyProfTrust", "JitEnableGuardedDevirtualization",
    "JitEnableExactDevirtualization", "JitGuardedDevirtualizationMaxTypeChecks", "JitDisablePgo",
    "JitDisablePGO", "JitClassProfiling", "JitDelegateProfiling", "JitVTableProfiling", "JitEdgeProfiling",
    "EnableHWIntrinsic",
    /* Release 1.1.0 noted only those above. Instruction sets and the width of vectors follow. */
    "EnableAES", "EnableAPX", "EnableAVX", "EnableAVX2", "EnableAVX10v1", "EnableAVX10v2", "EnableAVX512",
    "EnableAVX512v2", "EnableAVX512v3", "EnableAVX512BW", "EnableAVX512BW_VL", "EnableAVX512CD",
    "EnableAVX512CD_VL", "EnableAVX512DQ", "EnableAVX512DQ_VL", "EnableAVX512F", "EnableAVX512F_VL",
    "EnableAVX512VBMI", "EnableAVX512VBMI_VL", "EnableAVX512VP2INTERSECT", "EnableAVXIFMA", "EnableAVXVNNI",
    "EnableAVXVNNIINT", "EnableBMI1", "EnableBMI2", "EnableFMA", "EnableGFNI", "EnableLZCNT", "EnableMOVBE",
    "EnablePCLMULQDQ", "EnablePOPCNT", "EnableSHA", "EnableSSE", "EnableSSE2", "EnableSSE3", "EnableSSE3_4",
    "EnableSSE41", "EnableSSE42", "EnableSSSE3", "EnableVAES", "EnableWAITPKG", "EnableX86Serialize",
    "EnableApxConditionalChaining", "EnableApxNDD", "EnableApxPPX", "EnableApxZU", "EnableEmbeddedBroadcast",
    "EnableEmbeddedMasking", "MaxVectorTBitWidth", "PreferredVectorBitWidth", "EnableAVX512BMM",
    "EnableApxPP2", "EnableApxPPHint", "EnableArm64Aes", "EnableArm64Atomics", "EnableArm64Crc32",
    "EnableArm64Cssc", "EnableArm64Dczva", "EnableArm64Dp", "EnableArm64Fp16", "EnableArm64Rcpc",
    "EnableArm64Rcpc2", "EnableArm64Rdm", "EnableArm64Sha1", "EnableArm64Sha256", "EnableArm64Sha3",
    "EnableArm64Sm4", "EnableArm64Sve", "EnableArm64Sve2", "EnableArm64SveAes", "EnableArm64SveSha3",
    "EnableArm64SveSm4", "EnableArm64AdvSimd",
    /* More of tiering and profiles. */
    "ZapDisable", "OSR_CounterBump", "TC_BackgroundWorkerTimeoutMs", "TC_DelaySingleProcMultiplier",
    "TC_DeleteCallCountingStubsAfter", "TC_PartialCompilation", "TC_PatchpointStrategy",
    "TC_UseCallCountingStubs", "TieredPGO_ScalableCountThreshold", "JitCollect64BitCounts",
    "JitConsumeProfileForCasts", "JitCounterPadding", "JitGuardedDevirtualizationChainLikelihood",
    "JitGuardedDevirtualizationChainStatements", "JitInterlockedProfiling", "JitMinimalJitProfiling",
    "JitProfileCasts", "JitProfileValues", "JitScalableProfiling",
    /* What is compiled, and the code around the inlines. */
    "RuntimeAsync", "EnableEHWriteThru", "EnableMultiRegLocals", "JitAlignLoops", "JitCloneLoopsSizeLimit",
    "JitConstCSE", "JitDebuggable", "JitDisableSimdVN", "JitDoReversePostOrderLayout",
    "JitEnableCrossBlockLocalAssertionProp", "JitEnableHeadTailMerge", "JitEnableInductionVariableOpts",
    "JitEnableOptionalRelocs", "JitEnableOptRepeat", "JitEnablePhysicalPromotion",
    "JitEnablePostorderLocalAssertionProp", "JitEnableStrengthReduction", "JitEnableTailMerge",
    "JitEnregStructLocals", "JitFramed", "JitLoopInversionSizeLimit", "JitObjectStackAllocation",
    "JitObjectStackAllocationArray", "JitObjectStackAllocationBoxedValueClass",
    "JitObjectStackAllocationConditionalEscape", "JitObjectStackAllocationRefClass",
    "JitObjectStackAllocationSize", "JitObjectStackAllocationTrackFields", "JitOptimizeType",
    "JitRLCSEGreedy", "JitVNMapSelBudget", "TailCallLoopOpt", "FastTailCalls",
    "JitAsyncInlining", "JitCloneLoopsMinPerCallRatio", "JitEnableGenericVirtualDevirtualization",
    "JitEnableStoreLclFldCoalescing", "JitInstrumentInlinees",
};
/* clang-format on */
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

static bool is_among(const char *name, const char *const *list)
{
    while (*list && strcmp(*list, name) != 0)
        list++;
    return *list != NULL;
}

/* A decimal setting is kept as the hex number with the same digits, so that it is printed as it was typed. */
static uint64_t with_digits_as_hex(uint64_t number)
{
    char digits[sizeof "18446744073709551615"];
    snprintf(digits, sizeof digits, "%" PRIu64, number);
    return strtoull(digits, NULL, 16);
}

/* The runtime takes the digits that a value starts with, and ignores a value that has none or is too large.
 */
struct runtime_settings settings_inherited(const char *const *decimal_settings)
{
    struct runtime_settings settings = {0};
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        const char *text = setting_text(names[i]);
        if (!text)
            continue;
        char *end = NULL;
        uint64_t value = is_among(names[i], decimal_settings) ? with_digits_as_hex(strtoull(text, &end, 10))
                                                              : strtoull(text, &end, 16);
        if (end != text && (value <= UINT32_MAX || text[0] == '-'))
            set(&settings, i, (uint32_t)value);
    }
    return settings;
}

bool settings_is_on(const struct runtime_settings *settings, const char *name)
{
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (strcmp(names[i], name) == 0)
            return settings->is_set[i] && settings->values[i];
    return false;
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

static bool is_of_tiering(const char *name)
{
    static const char *const prefixes[] = {"Tiered", "TC_", "OSR_", "ReadyToRun", "ZapDisable", "JITMinOpts"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

const char *settings_mode(const struct runtime_settings *settings)
{
    if (is_off(settings, SETTING_TIERED_COMPILATION))
        return is_off(settings, SETTING_READY_TO_RUN) ? MODE_REPEATABLE : MODE_UNTIERED;
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (settings->is_set[i] && is_of_tiering(names[i]))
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
