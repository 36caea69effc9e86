/* LMDB at its best: filled in key order, with the sites of a method adjacent, and read in one transaction. */
#include "lookups.h"

#include "cli/exit.h"
#include "scratch.h"

#include <endian.h>
#include <lmdb.h>
#include <stdlib.h>
#include <string.h>

struct database {
    MDB_env *environment;
    MDB_txn *transaction;
    MDB_dbi sites;
};

/* LMDB compares bytes, so a big-endian parent at the front keeps relatives on one page. */
struct stored_key {
    uint32_t parent, offset;
    uint64_t identity;
};

static struct stored_key stored(struct site_key key)
{
    return (struct stored_key){htobe32(key.parent), htobe32(key.offset), key.identity};
}

static void must(int status)
{
    if (status != MDB_SUCCESS)
        cli_die("LMDB: %s", mdb_strerror(status));
}

struct record {
    struct stored_key key;
    uint32_t value;
};

static void collect(void *next, struct site_key key, uint32_t value)
{
    *(*(struct record **)next)++ = (struct record){stored(key), value};
}

static int compare_records(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(struct stored_key));
}

static void fill(struct database *database, const struct workload *workload, size_t count)
{
    struct record *records = memory_zeroed(count, sizeof *records), *next = records;
    workload_each_site(workload, collect, &next);
    qsort(records, count, sizeof *records, compare_records);

    MDB_txn *writing = NULL;
    must(mdb_txn_begin(database->environment, NULL, 0, &writing));
    must(mdb_dbi_open(writing, NULL, 0, &database->sites));
    for (struct record *record = records; record < next; record++)
        must(mdb_put(writing, database->sites, &(MDB_val){sizeof record->key, &record->key},
                     &(MDB_val){sizeof record->value, &record->value}, MDB_APPEND));
    must(mdb_txn_commit(writing));
    free(records);
}

static void *open_database(const struct workload *workload)
{
    size_t count = (size_t)(workload->sites.end - workload->sites.begin);
    struct database *database = memory_zeroed(1, sizeof *database);
    char *path = scratch_new();
    must(mdb_env_create(&database->environment));
    must(mdb_env_set_mapsize(database->environment, 64 * count + (1 << 20)));
    must(mdb_env_open(database->environment, path, MDB_NOSUBDIR | MDB_NOLOCK | MDB_NOSYNC | MDB_WRITEMAP,
                      0600));
    scratch_delete(path);
    fill(database, workload, count);
    must(mdb_txn_begin(database->environment, NULL, MDB_RDONLY, &database->transaction));
    return database;
}

static void close_database(void *engine)
{
    struct database *database = engine;
    mdb_txn_abort(database->transaction);
    mdb_env_close(database->environment);
    free(database);
}

struct cursor {
    MDB_cursor *place; /* it skips the descent when the key is on its page */
    uint32_t parents[WORKLOAD_LEVELS + 1];
};

static inline uint32_t find(void *state, const struct query *query)
{
    struct cursor *cursor = state;
    struct stored_key key = stored(site_key_of(query, cursor->parents[query->depth]));
    MDB_val found;
    uint32_t value = 0;
    if (mdb_cursor_get(cursor->place, &(MDB_val){sizeof key, &key}, &found, MDB_SET) == MDB_SUCCESS)
        memcpy(&value, found.mv_data, sizeof value);
    cursor->parents[query->depth + 1] = value;
    return value & SITE_VERDICT_MASK;
}

static uint64_t ask(void *engine, struct queries queries)
{
    struct database *database = engine;
    struct cursor cursor = {0};
    must(mdb_cursor_open(database->transaction, database->sites, &cursor.place));
    uint64_t digest = drive(&cursor, queries, find, find, end_nothing);
    mdb_cursor_close(cursor.place);
    return digest;
}

const struct lookup lookup_lmdb = {"LMDB", open_database, ask, close_database, NULL};
