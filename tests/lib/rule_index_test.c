/* The index of rules loses no match, and shows a call few rules however many there are. */
#include "policy_host.h"
#include "scripts.h"
#include "support/random.h"

enum { MANY = 2000, TEXT_SIZE = 200 };

struct visits {
    size_t count;
    bool seen[MANY];
};

static void note_visit(void *state, uint32_t rule)
{
    struct visits *visits = state;
    visits->count++;
    visits->seen[rule] = true;
}

static struct visits visits_for(const inlay_table *table, const inlay_subject *root,
                                const inlay_subject *callee, const uint32_t *offset)
{
    struct visits visits = {0};
    inlay_table_visit_rules(table, root, callee, offset, note_visit, &visits);
    return visits;
}

static void add_rule(inlay_builder *builder, inlay_rule rule)
{
    rule.verdict = INLAY_INLINE;
    cr_assert_eq(inlay_builder_rule(builder, &rule, NULL), INLAY_OK);
}

/* Writes the number, in four digits, over each "####". */
static const char *numbered(char out[TEXT_SIZE], const char *text, unsigned number)
{
    if (!text)
        return NULL;
    snprintf(out, TEXT_SIZE, "%s", text);
    for (char *at = out; (at = strstr(at, "####"));)
        for (unsigned unit = 1000; unit; unit /= 10)
            *at++ = (char)('0' + number / unit % 10);
    return out;
}

static inlay_table *through_an_image(inlay_table *table)
{
    struct buffer image = image_of(table);
    struct loaded loaded = load_bytes((struct span){image.data, image.size}, 0);
    inlay_table_free(table);
    inl_buffer_free(&image);
    inl_buffer_free(&loaded.warnings);
    return loaded.table;
}

Test(rule_index, a_call_meets_few_of_many_rules)
{
    static const struct {
        const char *callee_pattern, *root_pattern;
        bool has_offset;
        const char *callee;
    } shapes[] = {
        {"M####", NULL, false, "N.A:M####(int)"},
        {"N.A:M####(int)", NULL, false, "N.A:M####(int)"},
        {"C####:get_Count", NULL, false, "N.C####`1[int]:get_Count()"},
        {"C####:*", NULL, false, "N.C####:F()"},
        {"L`1[T####]:Add", NULL, false, "N.L`1[T####]:Add(int)"},
        {"A:F(T####)", NULL, false, "A:F(T####)"},
        {"A:Get####*", NULL, false, "A:Get####Async()"},
        {"*####*", NULL, false, "A:Get####Async()"},
        {"Lib!A:M#### B:N####", NULL, false, "B:N####()"},
        {"ns::C####::size", NULL, false, "ns::C####<int>::size() const"},
        {"0600####", NULL, false, NULL},
        {"A:F", "R####", false, "A:F()"},
        {"*", "0600####", false, "A:F()"},
        {"A:F", NULL, true, "A:F()"},
    };
    for (size_t shape = 0; shape < sizeof shapes / sizeof *shapes; shape++) {
        char callee[TEXT_SIZE], root[TEXT_SIZE];
        inlay_builder *builder = new_builder();
        for (unsigned i = 0; i < MANY; i++)
            add_rule(builder, (inlay_rule){.callee = numbered(callee, shapes[shape].callee_pattern, i),
                                           .root = numbered(root, shapes[shape].root_pattern, i),
                                           .has_offset = shapes[shape].has_offset,
                                           .offset = i});
        inlay_table *table = through_an_image(finish_table(builder));
        const uint32_t number = 1234;
        struct visits visits =
            visits_for(table, &(inlay_subject){.method.token = 0x06001234, .name = "A:R1234()"},
                       &(inlay_subject){.method.token = 0x06001234,
                                        .name = numbered(callee, shapes[shape].callee, number)},
                       &number);
        cr_expect(visits.seen[number] && visits.count <= 3, "%s: %zu", shapes[shape].callee_pattern,
                  visits.count);
        inlay_table_free(table);
    }
}

Test(rule_index, what_a_call_leaves_open_rules_nothing_out)
{
    inlay_builder *builder = new_builder();
    for (unsigned i = 0; i < 20; i++) {
        char callee[TEXT_SIZE], root[TEXT_SIZE];
        add_rule(builder, (inlay_rule){.callee = "A:Rooted", .root = numbered(root, "R####", i)});
        add_rule(builder, (inlay_rule){.callee = "A:Placed", .has_offset = true, .offset = i});
        add_rule(builder, (inlay_rule){.callee = numbered(callee, "A:Overloaded(T####)", i)});
    }
    inlay_table *table = finish_table(builder);
    static const char *const names[] = {"A:Rooted", "A:Placed", "A:Overloaded"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        cr_expect_eq(visits_for(table, NULL, &(inlay_subject){.name = names[i]}, NULL).count, 20, "%s",
                     names[i]);

    struct buffer wordy = {0};
    for (unsigned i = 0; i < 2000; i++)
        inl_buffer_text(&wordy, "N.");
    inl_buffer_text(&wordy, "A:Placed");
    cr_expect(
        visits_for(table, NULL, &(inlay_subject){.name = inl_buffer_string(&wordy)}, &(uint32_t){1}).seen[4]);
    inl_buffer_free(&wordy);
    inlay_table_free(table);
}

#define ONE_OF(random, ...)                                                                                  \
    (const char *[]){__VA_ARGS__}[random_below(random, sizeof(const char *[]){__VA_ARGS__} / sizeof(char *))]

static void append_random_item(struct buffer *text, uint64_t *random)
{
    inl_buffer_text(text, ONE_OF(random, "", "", "", "Lib!"));
    inl_buffer_text(text,
                    ONE_OF(random, "", "", "App:", "Demo.App::", "*App:", "Dem*:", "App<string>:", "Other:"));
    inl_buffer_text(text, ONE_OF(random, "M2", "M3", "M4", "M5", "M6", "M7", "M?", "M1", "00000003", "0x5"));
    inl_buffer_text(text, ONE_OF(random, "", "", "", "(int)", "(long)", "(*):int"));
}

static const char *random_pattern(struct buffer *text, uint64_t *random)
{
    text->size = 0;
    append_random_item(text, random);
    while (random_one_in(random, 4)) {
        inl_buffer_text(text, " ");
        append_random_item(text, random);
    }
    return inl_buffer_string(text);
}

static bool host_method_matches(uint32_t token, const char *pattern)
{
    char name[TEXT_SIZE];
    snprintf(name, sizeof name, "Demo.App:M%u(int):int", token);
    return inlay_pattern_matches(&(inlay_subject){.method.token = token, .name = name}, pattern);
}

static int last_rule_by_scanning(const inlay_table *table, inlay_call call)
{
    int last = -1;
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(table, i)).callee; i++)
        if ((!rule.has_offset || rule.offset == call.offset) &&
            host_method_matches(call.method.token, rule.callee) &&
            (!rule.root || host_method_matches(ROOT, rule.root)))
            last = (int)i;
    return last;
}

Test(rule_index, the_policy_decides_as_a_scan_of_all_rules_would)
{
    struct buffer callee = {0}, root = {0};
    size_t ruled = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        uint64_t random = seed;
        inlay_builder *builder = new_builder();
        for (uint64_t i = 0; i <= seed; i++)
            add_rule(builder,
                     (inlay_rule){.callee = random_pattern(&callee, &random),
                                  .root = random_one_in(&random, 2) ? random_pattern(&root, &random) : NULL,
                                  .has_offset = random_one_in(&random, 2),
                                  .offset = 10 * random_below(&random, HOST_METHOD_COUNT)});
        struct host host = {.policy = {.engine = finish_engine(builder), .name = host_name}};
        host_start(&host, NULL);
        for (uint32_t token = 2; token < HOST_METHOD_COUNT; token++) {
            inlay_call call = host_call(token);
            inlay_outcome outcome = inlay_attempt_preview(&host.compilation, NULL, &call);
            cr_assert_eq(outcome.source == INLAY_BY_RULE ? (int)outcome.rule : -1,
                         last_rule_by_scanning(inlay_context_table(host.root), call), "seed %d", (int)seed);
            ruled += outcome.source == INLAY_BY_RULE;
        }
        host_stop(&host);
    }
    cr_expect_gt(ruled, 800);
    inl_buffer_free(&callee);
    inl_buffer_free(&root);
}

static const char *host_assembly(void *user, void *method)
{
    (void)user;
    return method == host_call(2).handle ? "Lib" : "App";
}

Test(rule_index, a_rule_asks_the_host_for_the_assembly)
{
    struct host host = {.policy = {.name = host_name, .assembly = host_assembly}};
    host_start(&host, FOREST(ELEMENT(Rules, RULE("Lib!*", ELEMENT(Root, "App!M1"), "inline")), ""));
    for (uint32_t token = 2; token <= 3; token++) {
        inlay_call call = host_call(token);
        cr_expect_eq(inlay_attempt_preview(&host.compilation, NULL, &call).source == INLAY_BY_RULE,
                     token == 2);
    }
    host_stop(&host);
}
