/*
 * The runtime's settings that change inlining. A recording notes those of a fixed list, and a replay applies
 * them. The module and the command share this file.
 */
#ifndef INLAY_CORECLR_RUNTIME_SETTINGS_H
#define INLAY_CORECLR_RUNTIME_SETTINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SETTING_COUNT = 171, SETTINGS_TEXT_SIZE = 64 * SETTING_COUNT };

/* The first two are the ones that --repeatable turns off. */
enum { SETTING_TIERED_COMPILATION, SETTING_READY_TO_RUN };

/* Release 1.1.0 noted only this many, which come first. */
enum { SETTINGS_OF_RELEASE_1_1 = 41 };

/* Starts as {0}. */
struct runtime_settings {
    bool is_set[SETTING_COUNT];
    uint32_t values[SETTING_COUNT];
};

/* The setting's name, without the prefix DOTNET_. */
const char *setting_name(size_t setting);

/* The value of DOTNET_NAME in this process, or else of COMPlus_NAME; or NULL. */
const char *setting_text(const char *name);

/* The settings in this process's environment. The list comes from the runtime's description. */
struct runtime_settings settings_inherited(const char *const *decimal_settings);

/* Whether the setting of that name has a value other than 0. */
bool settings_is_on(const struct runtime_settings *settings, const char *name);

/* Writes "NAME=VALUE NAME=VALUE", with the values in hex as the runtime reads them, and returns `text`. */
char *settings_print(const struct runtime_settings *settings, char text[SETTINGS_TEXT_SIZE]);

/* Adds the settings of such a text. Returns NULL, or the first word that is not a known setting. */
const char *settings_parse(struct runtime_settings *settings, const char *text);

/* The value of KEY_MODE for these settings. */
const char *settings_mode(const struct runtime_settings *settings);

/* Adds the settings that a mode implies. Returns false if the mode is unknown. */
bool settings_add_mode(struct runtime_settings *settings, const char *mode);

/* Removes the settings that their mode implies. */
void settings_drop_implied(struct runtime_settings *settings);

#endif
