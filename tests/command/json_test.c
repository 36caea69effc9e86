/* The JSON writer. */
#include "report/json.h"

#include <criterion/criterion.h>
#include <math.h>

#include "base/text.h"

static struct text_stream written;

static struct json begin(unsigned spread_depth)
{
    return (struct json){.out = text_stream_open(&written), .spread_depth = spread_depth};
}

static void expect_written(const char *expected)
{
    LOCAL_STRINGS(strings);
    const char *text = strings_keep(strings, text_stream_close(&written));
    cr_expect(strcmp(text, expected) == 0, "wrote\n%sand not\n%s", text, expected);
}

static void write_nested(struct json json)
{
    json_begin_object(&json, NULL);
    json_begin_array(&json, "rows");
    json_begin_object(&json, NULL);
    json_integer(&json, "a", 1);
    json_integer(&json, "b", 2);
    json_end_object(&json);
    json_begin_object(&json, NULL);
    json_end_object(&json);
    json_end_array(&json);
    json_begin_array(&json, "none");
    json_end_array(&json);
    json_null(&json, "last");
    json_end_object(&json);
}

Test(json, spreads_values_over_lines_down_to_a_depth)
{
    write_nested(begin(0));
    expect_written("{\"rows\": [{\"a\": 1, \"b\": 2}, {}], \"none\": [], \"last\": null}\n");
    write_nested(begin(1));
    expect_written("{\n  \"rows\": [{\"a\": 1, \"b\": 2}, {}],\n  \"none\": [],\n  \"last\": null\n}\n");
    write_nested(begin(2));
    expect_written("{\n  \"rows\": [\n    {\"a\": 1, \"b\": 2},\n    {}\n  ],\n"
                   "  \"none\": [],\n  \"last\": null\n}\n");
}

Test(json, writes_integers_and_booleans)
{
    struct json json = begin(0);
    json_begin_array(&json, NULL);
    json_integer(&json, NULL, INT64_MIN);
    json_integer_or_null(&json, NULL, true, 0);
    json_integer_or_null(&json, NULL, false, 7);
    json_bool(&json, NULL, true);
    json_bool(&json, NULL, false);
    json_hex(&json, NULL, 0x6000001, 8);
    json_hex(&json, NULL, UINT64_MAX, 16);
    json_end_array(&json);
    expect_written("[-9223372036854775808, 0, null, true, false, \"06000001\", \"ffffffffffffffff\"]\n");
}

Test(json, writes_six_digits_of_a_real_or_null)
{
    const double values[] = {0, -1.5, 2.0 / 3, 1234567, 1e-9, NAN, INFINITY, -INFINITY};
    struct json json = begin(0);
    json_begin_array(&json, NULL);
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        json_real(&json, NULL, values[i]);
    json_end_array(&json);
    expect_written("[0, -1.5, 0.666667, 1.23457e+06, 1e-09, null, null, null]\n");
}

Test(json, keeps_users_text_as_text_in_keys_and_values)
{
    struct json json = begin(0);
    json_begin_object(&json, NULL);
    json_text(&json, "a\"b", "\"\\é");
    json_text(&json, "\n", "\t\x1b\x7f");
    json_text(&json, "cut", "\xe2\x82");
    json_text(&json, "", "");
    json_text(&json, "unknown", NULL);
    json_end_object(&json);
    expect_written("{\"a\\\"b\": \"\\\"\\\\é\", \"\\\\x0a\": \"\\\\x09\\\\x1b\\\\x7f\", "
                   "\"cut\": \"\\\\xe2\\\\x82\", \"\": \"\", \"unknown\": null}\n");
}
