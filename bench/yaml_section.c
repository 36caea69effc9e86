/* Reading and writing the sidecar, against libyaml parsing and emitting the same events and no more. */
#include "loading.h"
#include "report.h"
#include "scratch.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

/* An event, small enough that a large script's fit in memory. */
struct event {
    size_t text; /* of a scalar, where it starts in `texts` */
    int length;
    uint8_t type, style;
};

struct sidecar {
    const char *path;
    const inlay_table *table;
    FILE *sink;
    struct event *events;
    size_t count, capacity;
    yaml_char_t *texts;
    size_t texts_size, texts_capacity;
};

static void keep_event(struct sidecar *sidecar, const yaml_event_t *parsed)
{
    struct event event = {.text = sidecar->texts_size, .type = (uint8_t)parsed->type};
    if (parsed->type == YAML_MAPPING_START_EVENT) {
        event.style = (uint8_t)parsed->data.mapping_start.style;
    } else if (parsed->type == YAML_SEQUENCE_START_EVENT) {
        event.style = (uint8_t)parsed->data.sequence_start.style;
    } else if (parsed->type == YAML_SCALAR_EVENT) {
        event.style = (uint8_t)parsed->data.scalar.style;
        event.length = (int)parsed->data.scalar.length;
        sidecar->texts_size += parsed->data.scalar.length;
        sidecar->texts = memory_grow(sidecar->texts, sidecar->texts_size, &sidecar->texts_capacity, 1);
        memcpy(sidecar->texts + event.text, parsed->data.scalar.value, parsed->data.scalar.length);
    }
    sidecar->events = memory_grow(sidecar->events, sidecar->count, &sidecar->capacity, sizeof event);
    sidecar->events[sidecar->count++] = event;
}

static void parse(struct sidecar *sidecar, bool keep)
{
    FILE *file = scratch_open(sidecar->path, "re");
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_file(&parser, file);
    for (bool ended = false; !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event))
            cli_die("libyaml cannot parse the sidecar: %s", parser.problem);
        if (keep)
            keep_event(sidecar, &event);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    fclose(file);
}

static int make_event(yaml_event_t *made, const struct sidecar *sidecar, struct event event)
{
    switch (event.type) {
    case YAML_STREAM_START_EVENT:
        return yaml_stream_start_event_initialize(made, YAML_UTF8_ENCODING);
    case YAML_DOCUMENT_START_EVENT:
        return yaml_document_start_event_initialize(made, NULL, NULL, NULL, true);
    case YAML_MAPPING_START_EVENT:
        return yaml_mapping_start_event_initialize(made, NULL, NULL, true, event.style);
    case YAML_SEQUENCE_START_EVENT:
        return yaml_sequence_start_event_initialize(made, NULL, NULL, true, event.style);
    case YAML_SCALAR_EVENT:
        return yaml_scalar_event_initialize(made, NULL, NULL, sidecar->texts + event.text, event.length, true,
                                            true, event.style);
    case YAML_SEQUENCE_END_EVENT:
        return yaml_sequence_end_event_initialize(made);
    case YAML_MAPPING_END_EVENT:
        return yaml_mapping_end_event_initialize(made);
    case YAML_DOCUMENT_END_EVENT:
        return yaml_document_end_event_initialize(made, true);
    default:
        return yaml_stream_end_event_initialize(made);
    }
}

static double sample_parse(void *sidecar)
{
    double start = seconds_now();
    parse(sidecar, false);
    return 1e3 * (seconds_now() - start);
}

static double sample_emit(void *state)
{
    const struct sidecar *sidecar = state;
    double start = seconds_now();
    yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output_file(&emitter, sidecar->sink);
    yaml_emitter_set_unicode(&emitter, true);
    yaml_emitter_set_width(&emitter, -1);
    for (size_t i = 0; i < sidecar->count; i++) {
        yaml_event_t event;
        if (!make_event(&event, sidecar, sidecar->events[i]) || !yaml_emitter_emit(&emitter, &event))
            cli_die("libyaml cannot emit the sidecar");
    }
    yaml_emitter_delete(&emitter);
    return 1e3 * (seconds_now() - start);
}

static double sample_write(void *state)
{
    const struct sidecar *sidecar = state;
    inlay_error error;
    double start = seconds_now();
    cli_must(inlay_table_write(sidecar->table, sidecar->sink, "/dev/null", INLAY_FORMAT_YAML, NULL, &error),
             &error);
    return 1e3 * (seconds_now() - start);
}

void section_yaml(const struct subject *subject)
{
    char *path = scratch_save(subject->table, INLAY_FORMAT_YAML);
    struct sidecar sidecar = {.path = path, .table = subject->table, .sink = scratch_open("/dev/null", "we")};
    parse(&sidecar, true);

    struct loading loading = {&loader_inlay, path, subject->table};
    struct contender contenders[] = {
        {"inlay, reading", loading_milliseconds, &loading, {0}},
        {"libyaml, parsing", sample_parse, &sidecar, {0}},
        {"inlay, writing", sample_write, &sidecar, {0}},
        {"libyaml, emitting", sample_emit, &sidecar, {0}},
    };
    measure_in_turn(contenders, COUNT_OF(contenders), subject->rounds);
    report_medians(contenders, COUNT_OF(contenders), "ms");
    report_row(series_ratio(&contenders[0].costs, &contenders[1].costs), "x", AT_MOST(1.5),
               "cost of reading against libyaml");
    report_row(series_ratio(&contenders[2].costs, &contenders[3].costs), "x", AT_MOST(1.5),
               "cost of writing against libyaml");

    fclose(sidecar.sink);
    free(sidecar.events);
    free(sidecar.texts);
    scratch_delete(path);
}
