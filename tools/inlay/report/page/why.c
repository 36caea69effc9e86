/* The first screen of `why`, and its list of refused calls. */
#include "report/why/why.h"
#include "base/memory.h"
#include "report/call_path.h"
#include "report/heat/words.h"
#include "report/page/writer.h"

/* The page says how many more callees there are, and still lists their calls. */
enum { RANKED_METHODS = 50, RANKED_CALLEES = 200 };

/* ---- Time ---- */

static void add_kinds(struct json *json, const struct hot_methods *hot)
{
    LOCAL_STRINGS(strings);
    uint64_t times[TIME_KIND_COUNT];
    tally_by_kind(&hot->stacks, NULL, times);
    json_begin_array(json, "kinds");
    for (enum time_kind kind = 0; kind < TIME_KIND_COUNT; kind++) {
        if (stacks_share(&hot->stacks, times[kind]) < NOTICEABLE_SHARE)
            continue;
        json_begin_object(json, NULL);
        json_text(json, "kind", time_kind_key(kind));
        json_text(json, "label", kind_label(strings, hot, kind));
        json_real(json, "share", stacks_share(&hot->stacks, times[kind]));
        json_end_object(json);
    }
    json_end_array(json);
}

/* A row leads to where most of its own time is. */
static void add_hot_method(struct page_writer *writer, const struct tally *method)
{
    LOCAL_STRINGS(strings);
    struct json *json = writer->json;
    const struct stacks *stacks = &writer->hot.stacks;
    bool is_shared = stack_frame(stacks, method->hottest)->role == FRAME_SHARED;
    uint32_t hottest = method->nodes->index;
    for (size_t i = 1; i < method->count; i++)
        if (stacks->nodes[method->nodes[i].index].own > stacks->nodes[hottest].own)
            hottest = method->nodes[i].index;
    json_begin_object(json, NULL);
    json_text(json, "label", node_label(strings, stacks, hottest));
    json_place(json, "node", writer->places.place_of_stack[hottest]);
    json_real(json, "own", stacks_share(stacks, method->own));
    json_bool(json, "shared", is_shared);
    if (!is_shared && !stacks->is_flat) {
        json_real(json, "total", stacks_share(stacks, method->total));
        json_text(json, "how", how_inlined(method));
        json_text(json, "line", line_of_own_time(strings, stacks, method));
    }
    json_end_object(json);
}

static void add_hottest(struct page_writer *writer)
{
    size_t count = 0;
    struct keyed *ranked = rank_methods(&writer->hot, &count);
    json_begin_array(writer->json, "hottest");
    for (size_t i = 0; i < count && i < RANKED_METHODS; i++)
        add_hot_method(writer, &writer->hot.owners.items[ranked[i].index]);
    json_end_array(writer->json);
    free(ranked);
}

static void add_heat(struct page_writer *writer, const struct heat *heat)
{
    LOCAL_STRINGS(strings);
    const struct stacks *stacks = &writer->hot.stacks;
    bool has_stacks = !stacks->is_flat && stacks->count > 1;
    json_begin_object(writer->json, "heat");
    json_integer(writer->json, "all", (int64_t)heat->all);
    json_integer(writer->json, "samples", (int64_t)stacks->tree.all.samples);
    json_bool(writer->json, "enough", stacks->tree.all.samples >= ENOUGH_SAMPLES);
    json_text(writer->json, "duration",
              has_stacks ? duration_label(strings, stacks->tree.all.nanoseconds) : NULL);
    add_kinds(writer->json, &writer->hot);
    add_hottest(writer);
    json_end_object(writer->json);
}

/* ---- Findings ---- */

static uint32_t place_of(const struct page_forest *forest, inlay_node node)
{
    return forest->counted[node] ? forest->place_of_node[node] : NO_PLACE;
}

static void add_findings(struct page_writer *writer)
{
    LOCAL_STRINGS(strings);
    struct json *json = writer->json;
    const struct page *page = writer->page;
    struct why_summary summary = {{writer->forest->script, page->findings, page->program, NULL},
                                  &writer->hot,
                                  .has_filter = page->filters};
    json_text(json, "no_findings", page->findings->worthwhile ? NULL : why_nothing(strings, &summary));
    json_begin_array(json, "findings");
    for (size_t i = 0; i < page->findings->worthwhile; i++) {
        const struct finding *finding = &page->findings->items[i];
        json_begin_object(json, NULL);
        finding_add_members(json, &summary.report, finding);
        json_place(json, "node", place_of(writer->forest, finding->node));
        json_text(json, "where", finding_where(strings, &summary.report, finding));
        json_text(json, "time", finding_time(strings, finding));
        if (page->checks)
            checks_add_summary(json, page->checks, finding, page->program);
        json_end_object(json);
    }
    json_end_array(json);
}

/* ---- Refusals ---- */

static void add_unreported(struct page_writer *writer, const struct why_report *report)
{
    LOCAL_STRINGS(strings);
    const struct unreported_calls *calls = &report->refusals->unreported;
    if (!calls->root)
        return;
    json_begin_object(writer->json, "unreported");
    json_text(writer->json, "sentence", why_unreported(strings, report));
    json_place(writer->json, "node", place_of(writer->forest, calls->root));
    json_text(writer->json, "targets", calls->targets);
    json_end_object(writer->json);
}

static void add_refusal(struct page_writer *writer, const struct why_report *report,
                        const struct refusal *refusal)
{
    LOCAL_STRINGS(strings);
    const struct page_forest *forest = writer->forest;
    json_begin_object(writer->json, NULL);
    why_add_refusal(writer->json, report, refusal);
    json_text(writer->json, "cost_label", cost_label(strings, report->script->table, refusal->sites->call));
    json_begin_array(writer->json, "sites");
    for (size_t i = 0; i < refusal->site_count; i++) {
        const struct refused_site *site = &refusal->sites[i];
        json_place(writer->json, NULL,
                   (site->missed_target ? forest->place_of_miss : forest->place_of_node)[site->call]);
    }
    json_end_array(writer->json);
    json_end_object(writer->json);
}

void page_add_why(struct page_writer *writer)
{
    const struct page *page = writer->page;
    struct method_index *script = writer->forest->script;
    struct refusal_list refusals =
        refusals_find(script, page->host->dialect->reasons(), writer->forest->counted);
    struct why_report report = {script,
                                &refusals,
                                RANKED_CALLEES,
                                page->program,
                                &writer->rules[NEW].patterns,
                                .is_filtered = page->filters};
    add_heat(writer, &refusals.heat);
    add_findings(writer);
    add_unreported(writer, &report);
    json_text(writer->json, "ranking", why_ranking(&refusals));
    json_integer(writer->json, "refusal_count", (int64_t)refusals.count);
    json_begin_array(writer->json, "refusals");
    for (size_t i = 0; i < refusals.count && i < report.top; i++)
        add_refusal(writer, &report, &refusals.items[i]);
    json_end_array(writer->json);
    refusals_free(&refusals);
}
