/* Opening, reloading and closing. */
#include "engine/engine.h"

#include <stdlib.h>
#include <unistd.h>

#include "format/load.h"
#include "table/index.h"

void inlay_close(inlay_engine *engine)
{
    if (!engine)
        return;
    if (engine->lock)
        inl_lock_abandon(engine->lock);
    pthread_mutex_destroy(&engine->reloading);
    inl_buffer_free(&engine->path);
    free((void *)engine->options.id_scheme);
    free(engine);
}

static inlay_engine *new_engine(const inlay_options *options)
{
    inlay_engine *engine = aligned_alloc(_Alignof(inlay_engine), sizeof *engine);
    if (!engine)
        return NULL;
    *engine = (inlay_engine){.lock = inl_lock_new(), .options = options ? *options : (inlay_options){0}};
    pthread_mutex_init(&engine->reloading, NULL);
    const char *scheme = engine->options.id_scheme;
    engine->options.id_scheme = scheme ? strdup(scheme) : NULL;
    if (engine->lock && (!scheme || engine->options.id_scheme))
        return engine;
    inlay_close(engine);
    return NULL;
}

bool inl_is_known_scheme(const char *known, const char *scheme)
{
    for (size_t size = strlen(scheme);; known++) {
        if (strncmp(known, scheme, size) == 0 && (!known[size] || known[size] == '\n'))
            return true;
        known = strchr(known, '\n');
        if (!known)
            return false;
    }
}

static inlay_status apply_id_scheme(inlay_table *table, const char *name, const inlay_options *options,
                                    inlay_error *error)
{
    const char *scheme = inlay_node_value(table, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME);
    if (!scheme || !options->id_scheme || inl_is_known_scheme(options->id_scheme, scheme) ||
        !table_index(table).ids)
        return INLAY_OK;
    inl_warn(options, (struct place){.file = name},
             "the script's ids are ignored: their scheme is \"%.200s\" and the host's is \"%.*s\"", scheme,
             (int)strcspn(options->id_scheme, "\n"), options->id_scheme);
    return inl_index_build(table, false, error);
}

/* Takes ownership of the table, even on failure. */
static inlay_status install(inlay_engine *engine, inlay_table *table, const char *name, inlay_error *error)
{
    inlay_status status = apply_id_scheme(table, name, &engine->options, error);
    if (status == INLAY_OK && !inl_lock_publish(engine->lock, table))
        status = inl_fail_memory(error);
    if (status != INLAY_OK)
        inlay_table_free(table);
    return status;
}

/*
 * The path is made absolute, because the host may change its working directory before a reload. Symbolic
 * links are not resolved, because they may be changed to point at a new script.
 */
static inlay_status remember_path(inlay_engine *engine, const char *path, inlay_error *error)
{
    if (path[0] != '/') {
        char *directory = getcwd(NULL, 0);
        if (!directory)
            return inl_fail_errno(error, path, "find the working directory");
        inl_buffer_printf(&engine->path, "%s/", directory);
        free(directory);
    }
    inl_buffer_text(&engine->path, path);
    return inl_buffer_string(&engine->path) ? INLAY_OK : inl_fail_memory(error);
}

/* Takes ownership of the table, even on failure. `path` may be NULL. */
static inlay_status start(inlay_engine **engine, inlay_table *table, const char *path,
                          const inlay_options *options, inlay_error *error)
{
    *engine = new_engine(options);
    if (!*engine) {
        inlay_table_free(table);
        return inl_fail_memory(error);
    }
    inlay_status status = install(*engine, table, path, error);
    if (status == INLAY_OK && path)
        status = remember_path(*engine, path, error);
    if (status != INLAY_OK) {
        inlay_close(*engine);
        *engine = NULL;
    }
    return status;
}

inlay_status inlay_open_table(inlay_engine **engine, inlay_table *table, const inlay_options *options,
                              inlay_error *error)
{
    return start(engine, table, NULL, options, error);
}

inlay_status inlay_open(inlay_engine **engine, const char *path, const inlay_options *options,
                        inlay_error *error)
{
    *engine = NULL;
    inlay_table *table = NULL;
    INL_TRY(inlay_table_load(&table, path, options, error));
    return start(engine, table, path, options, error);
}

inlay_status inlay_open_memory(inlay_engine **engine, const void *bytes, size_t size,
                               const inlay_options *options, inlay_error *error)
{
    *engine = NULL;
    inlay_table *table = NULL;
    INL_TRY(inl_load_memory(&table, (struct span){bytes, size}, options, error));
    return start(engine, table, NULL, options, error);
}

inlay_status inlay_reload(inlay_engine *engine, inlay_error *error)
{
    if (engine->path.size == 0)
        return inl_fail(error, INLAY_ERROR_MISUSE, "this engine has no file to reload");
    pthread_mutex_lock(&engine->reloading);
    inlay_table *table = NULL;
    inlay_status status = inl_load_for_reload(&table, engine->path.data, &engine->options, error);
    if (status == INLAY_OK)
        status = install(engine, table, engine->path.data, error);
    pthread_mutex_unlock(&engine->reloading);
    return status;
}
