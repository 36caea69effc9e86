/*
 * The switches in a program's runtimeconfig.json. Some decide its tiering, and the JIT takes others as
 * constants, so they change what is inlined.
 *
 * Only the framework's own are taken, and only if they are true, false or a number, so that no path or secret
 * gets into a recording. Those of the garbage collector are left out.
 */
#ifndef INLAY_CORECLR_RUNTIME_CONFIG_H
#define INLAY_CORECLR_RUNTIME_CONFIG_H

enum { CONFIG_TEXT_SIZE = 4096 };

/* Writes "NAME=VALUE NAME=VALUE", with as many switches as fit. */
void config_scan(const char *json, char switches[CONFIG_TEXT_SIZE]);

/* The same for a file. One that cannot be read has no switches. */
void config_read(const char *path, char switches[CONFIG_TEXT_SIZE]);

#endif
