/*
 * The one JSON writer. It streams, so it holds nothing but its place. Each value takes a `key`, which is NULL
 * at the top and inside an array.
 */
#ifndef INLAY_REPORT_JSON_H
#define INLAY_REPORT_JSON_H

#include "inlay.h"

/* Starts with `depth` and `follows_value` as 0. */
struct json {
    FILE *out;
    unsigned
        spread_depth; /* values nested up to this deep get a line each; deeper ones share their parent's */
    unsigned depth;
    bool follows_value;
    const char *(*show_path)(void *user, const char *path); /* if set, it stands in for each path */
    void *user;
};

void json_begin_object(struct json *json, const char *key);
void json_end_object(struct json *json);
void json_begin_array(struct json *json, const char *key);
void json_end_array(struct json *json);

/* Users' text, escaped as in every other output. NULL is null. */
void json_text(struct json *json, const char *key, const char *text);

/* The same for the path of a file, as json_shown_path gives it. */
void json_path(struct json *json, const char *key, const char *path);
const char *json_shown_path(const struct json *json, const char *path);

void json_null(struct json *json, const char *key);
void json_bool(struct json *json, const char *key, bool value);
void json_integer(struct json *json, const char *key, int64_t value);
void json_integer_or_null(struct json *json, const char *key, bool known, int64_t value);

/* Six significant digits. What is not finite is null. */
void json_real(struct json *json, const char *key, double value);

/* A string of that many hex digits, since many readers cannot hold a 64-bit number. */
void json_hex(struct json *json, const char *key, uint64_t value, int digits);

#endif
