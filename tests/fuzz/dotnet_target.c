/* The .NET host's own texts: a script's profiles and settings, and a program's runtimeconfig.json. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/text.h"
#include "coreclr/profiles/profile.h"
#include "coreclr/runtime_settings.h"
#include "coreclr/session/runtime_config.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"

/* What the module relies on when it lays a profile out for the JIT. */
static void check_rows(const struct profile *profile)
{
    for (const struct method_profile *method = profile->methods; method; method = method->next) {
        for (uint32_t i = 0; i < method->row_count; i++) {
            const struct profile_row *row = &method->rows[i];
            int32_t element = row->kind & ELEMENT_MASK;
            require(row->count <= MAX_ROW_VALUES && element <= ELEMENT_METHOD, "a row is out of range");
            require(element == ELEMENT_NONE || !row->count || row->values, "a row lacks its values");
        }
    }
}

static void check_round_trip(const struct profile *profile, struct arena *arena)
{
    char *printed = profile_print(profile);
    struct profile again = {0};
    require(printed && profile_parse(&again, printed, arena), "a printed profile does not parse");
    free(printed);
}

/* The input gets its checksum first, so that damage reaches the parser. */
void fuzz_profile(const uint8_t *bytes, size_t size)
{
    char *body = text_format("%.*s", (int)size, (const char *)bytes);
    char *text = text_format("v1:%016" PRIx64 "%s", (uint64_t)XXH64(body, strlen(body), 0), body);
    struct arena arena = {0};
    struct profile profile = {0};
    if (profile_parse(&profile, text, &arena)) {
        check_rows(&profile);
        check_round_trip(&profile, &arena);
    }
    text[strlen(text) - 1] ^= 1;
    require(!profile_parse(&(struct profile){0}, text, &arena), "a damaged profile parses");
    arena_free(&arena);
    free(text);
    free(body);
}

void fuzz_settings(const uint8_t *bytes, size_t size)
{
    char *text = text_format("%.*s", (int)size, (const char *)bytes);
    struct runtime_settings settings = {0}, again = {0};
    const char *bad = settings_parse(&settings, text);
    require(!bad || (bad >= text && bad < text + strlen(text)), "the bad word is not in the text");
    char printed[SETTINGS_TEXT_SIZE], printed_again[SETTINGS_TEXT_SIZE];
    require(!settings_parse(&again, settings_print(&settings, printed)), "printed settings do not parse");
    require(strcmp(printed, settings_print(&again, printed_again)) == 0, "settings change in a round trip");
    free(text);
}

void fuzz_config(const uint8_t *bytes, size_t size)
{
    char *json = text_format("%.*s", (int)size, (const char *)bytes);
    char switches[CONFIG_TEXT_SIZE];
    config_scan(json, switches);
    for (const char *at = switches; *at; at++)
        require(*at >= ' ' && *at <= 'z', "a switch has a character that no name or value has");
    require(!switches[0] || strncmp(switches, "System.", strlen("System.")) == 0,
            "a switch is not the framework's");
    free(json);
}
