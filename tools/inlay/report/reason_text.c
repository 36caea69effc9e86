#include "report/reason_text.h"

#include "base/text.h"
#include "report/json.h"

enum { MARGIN = 12 };

static const struct {
    const char *name, *remark, *sentence;
} forces[] = {
    [FORCE_NOT_NEEDED] = {NULL, "", NULL},
    [FORCE_HELPS] = {"yes", "  (a force overrules it)", "A force overrules it."},
    [FORCE_MAY_HELP] = {"sometimes", "  (a force may overrule it)", "A force may overrule it."},
    [FORCE_DOES_NOT_HELP] = {"no", "", "A force does not overrule it."},
};

const char *reason_force_name(enum reason_force force)
{
    return forces[force].name;
}

const char *reason_force_sentence(enum reason_force force)
{
    return forces[force].sentence;
}

void reasons_print_index(const struct reason_list *list, const char *host_option)
{
    for (size_t i = 0; i < list->count; i++) {
        const struct reason *reason = list->items[i];
        if (i == 0 || reason->kind != list->items[i - 1]->kind)
            printf("%s%s:\n", i ? "\n" : "", reason_kind_heading(reason->kind));
        printf("  %s%s\n", reason->text, forces[reason->force].remark);
    }
    printf("\nFor the meaning and the cure of one, run 'inlay explain%s REASON'.\n", host_option);
}

static void print_field(const char *label, const char *text)
{
    if (text)
        print_wrapped(stdout, printf("  %s:", label), MARGIN, text);
}

void reasons_print_text(const struct reason_list *list, const char *host_option)
{
    LOCAL_STRINGS(strings);
    for (size_t i = 0; i < list->count; i++) {
        const struct reason *reason = list->items[i];
        printf("%s%s\n", i ? "\n" : "", reason->text);
        print_field("Meaning", reason->meaning);
        print_field("Force", forces[reason->force].sentence);
        print_field("Cure", reason->cure);
        if (reason->force == FORCE_HELPS || reason->force == FORCE_MAY_HELP)
            print_field("Try",
                        strings_format(strings, "inlay replay%s --inline CALLEE -- COMMAND", host_option));
    }
}

void reasons_print_json(const struct reason_list *list)
{
    struct json json = {.out = stdout, .spread_depth = 3};
    json_begin_object(&json, NULL);
    json_begin_array(&json, "reasons");
    for (size_t i = 0; i < list->count; i++) {
        const struct reason *reason = list->items[i];
        json_begin_object(&json, NULL);
        json_text(&json, "reason", reason->text);
        json_text(&json, "kind", reason_kind_name(reason->kind));
        json_text(&json, "heading", reason_kind_heading(reason->kind));
        json_text(&json, "meaning", reason->meaning);
        json_text(&json, "force_helps", forces[reason->force].name);
        json_text(&json, "cure", reason->cure);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}
