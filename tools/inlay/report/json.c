#include "report/json.h"

#include <inttypes.h>
#include <math.h>

#include "base/text.h"

static void print_string(FILE *out, const char *text)
{
    LOCAL_STRINGS(strings);
    putc('"', out);
    for (const char *at = escaped(strings, text); *at; at++) {
        if (*at == '"' || *at == '\\')
            putc('\\', out);
        putc(*at, out);
    }
    putc('"', out);
}

static void begin_value(struct json *json, const char *key)
{
    if (json->follows_value)
        putc(',', json->out);
    if (json->depth > 0 && json->depth <= json->spread_depth)
        fprintf(json->out, "\n%*s", 2 * (int)json->depth, "");
    else if (json->follows_value)
        putc(' ', json->out);
    if (key) {
        print_string(json->out, key);
        fputs(": ", json->out);
    }
    json->follows_value = true;
}

static void open_container(struct json *json, const char *key, char bracket)
{
    begin_value(json, key);
    putc(bracket, json->out);
    json->depth++;
    json->follows_value = false;
}

static void close_container(struct json *json, char bracket)
{
    if (--json->depth < json->spread_depth && json->follows_value)
        fprintf(json->out, "\n%*s", 2 * (int)json->depth, "");
    putc(bracket, json->out);
    if (json->depth == 0)
        putc('\n', json->out);
    json->follows_value = true;
}

void json_begin_object(struct json *json, const char *key)
{
    open_container(json, key, '{');
}

void json_end_object(struct json *json)
{
    close_container(json, '}');
}

void json_begin_array(struct json *json, const char *key)
{
    open_container(json, key, '[');
}

void json_end_array(struct json *json)
{
    close_container(json, ']');
}

void json_null(struct json *json, const char *key)
{
    begin_value(json, key);
    fputs("null", json->out);
}

void json_text(struct json *json, const char *key, const char *text)
{
    begin_value(json, key);
    if (text)
        print_string(json->out, text);
    else
        fputs("null", json->out);
}

const char *json_shown_path(const struct json *json, const char *path)
{
    return json->show_path ? json->show_path(json->user, path) : path;
}

void json_path(struct json *json, const char *key, const char *path)
{
    json_text(json, key, json_shown_path(json, path));
}

void json_bool(struct json *json, const char *key, bool value)
{
    begin_value(json, key);
    fputs(value ? "true" : "false", json->out);
}

void json_integer(struct json *json, const char *key, int64_t value)
{
    begin_value(json, key);
    fprintf(json->out, "%" PRId64, value);
}

void json_integer_or_null(struct json *json, const char *key, bool known, int64_t value)
{
    if (known)
        json_integer(json, key, value);
    else
        json_null(json, key);
}

void json_real(struct json *json, const char *key, double value)
{
    begin_value(json, key);
    if (isfinite(value))
        fprintf(json->out, "%.6g", value);
    else
        fputs("null", json->out);
}

void json_hex(struct json *json, const char *key, uint64_t value, int digits)
{
    begin_value(json, key);
    fprintf(json->out, "\"%0*" PRIx64 "\"", digits, value);
}
