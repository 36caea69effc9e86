#include "root.h"

#include <algorithm>
#include <cinttypes>
#include <cstring>
#include <vector>

#include "attributes.h"
#include "session.h"
#include "terms.h"

uint64_t mix(uint64_t hash, uint64_t value)
{
    uint64_t mixed = (hash ^ (hash >> 29)) * 0x9e3779b97f4a7c15 + value;
    mixed = (mixed ^ (mixed >> 32)) * 0xd6e8feb86659fd93;
    return (mixed ^ (mixed >> 32)) | 1;
}

/* Seven digits keep such offsets apart from the numbers of a function's own calls, and short enough to read.
 */
uint32_t offset_from_hash(uint64_t hash)
{
    return static_cast<uint32_t>(1000000 + (mix(hash, 0) >> 1) % 9000000);
}

namespace
{

inlay_call call_of(Method &callee, uint32_t offset)
{
    inlay_call call{};
    call.method.id = callee.id;
    call.handle = &callee;
    call.offset = offset;
    return call;
}

uint32_t name_hash(Method &method)
{
    const char *name = method_name(nullptr, &method, true);
    if (name && !method.hash)
        method.hash = inlay_name_hash(name);
    return method.hash;
}

/* Attaches attributes to one node of a recording; `attempt` is null for the root. */
struct Notes {
    inlay_compilation *compilation;
    const inlay_attempt *attempt;

    void text(const char *key, const char *value) const
    {
        if (value)
            inlay_record_attribute(compilation, attempt, key, value);
    }

    void number(const char *key, uint64_t value) const
    {
        text(key, std::to_string(value).c_str());
    }

    void unless_zero(const char *key, uint64_t value) const
    {
        if (value)
            number(key, value);
    }

    void flag(const char *key, bool holds) const
    {
        text(key, holds ? "yes" : nullptr);
    }

    /* A file is left out if the node's parent is defined in it. */
    void place(const char *file_key, const char *checksum_key, const char *line_key, Place place,
               Place parent) const
    {
        if (!place.file)
            return;
        if (place.file != parent.file)
            text(file_key, place.file->path.c_str());
        if (place.file != parent.file && !place.file->checksum.empty())
            text(checksum_key, place.file->checksum.c_str());
        number(line_key, place.line);
    }
};

void note_refusal(const Notes &notes, const Decision &call, const Method &caller)
{
    if (call.cost) {
        notes.text(KEY_COST, std::to_string(call.cost->last.cost).c_str());
        notes.text(KEY_THRESHOLD, std::to_string(call.cost->last.threshold).c_str());
        notes.flag(KEY_COST_IS_PARTIAL, !call.cost->last.is_whole);
    }
    notes.unless_zero(KEY_LOOP_DEPTH, call.loop_depth);
    if (call.runs)
        notes.number(KEY_RUNS, *call.runs);
    notes.flag(KEY_REMOVED, call.is_removed);
    notes.flag(KEY_ONLY_THROWS, call.only_throws);
    /* Calls of library functions are many and matter least, and the names of templates are costly to write.
     */
    if (call.origin && call.origin != &caller && strcmp(call.reason, LLVM_REASON_LIBRARY) != 0)
        notes.text(KEY_WRITTEN_IN, method_name(nullptr, call.origin, true));
}

void note_inline(const Notes &notes, const Decision &call)
{
    if (call.visits > 1)
        notes.number(KEY_VISIT, call.visits);
    notes.unless_zero(KEY_INSTRUCTIONS, call.added.instructions);
    notes.unless_zero(KEY_STACK_BYTES, call.added.stack_bytes);
}

void end_record(inlay_compilation *record)
{
    inlay_error error;
    if (inlay_compilation_end(record, &error) != INLAY_OK && error.status != INLAY_ERROR_LIMIT)
        session_report_loss(&error);
}

void record_call(const Decision &call, const Method &caller, inlay_compilation *compilation,
                 std::vector<inlay_attempt> &attempts)
{
    inlay_attempt *attempt = &attempts[call.index];
    inlay_call site = call_of(*call.callee, call.offset);
    site.flags = call.insistence == Insistence::none ? 0 : INLAY_FORCE_INLINE;
    /* Otherwise the recorder hashes the long name of a template again at each inline. */
    if (call.is_inlined)
        site.method.hash = name_hash(*call.callee);
    inlay_attempt_begin(attempt, compilation, call.parent ? &attempts[call.parent->index] : nullptr, &site);
    inlay_attempt_note(attempt, call.is_inlined ? INLAY_SUCCESS : INLAY_FAILURE, call.reason, nullptr);
    inlay_attempt_report(attempt, nullptr);

    Notes notes{compilation, attempt};
    if (call.is_inlined)
        note_inline(notes, call);
    else
        note_refusal(notes, call, caller);
    notes.place(KEY_CALL_FILE, KEY_CALL_FILE_CHECKSUM, KEY_CALL_LINE, call.place, caller.definition);
    notes.place(KEY_FILE, KEY_FILE_CHECKSUM, KEY_FIRST_LINE, call.callee->definition, caller.definition);
}

} // namespace

void record_sizes(const Unit &unit, const KeptFunction &function, uint64_t code_size)
{
    inlay_policy nameless{};
    nameless.recorder = unit.recording.recorder;
    inlay_call root{};
    root.method.id = function.id;
    inlay_compilation record;
    inlay_compilation_begin(&record, &nameless, &root, nullptr);
    Notes notes{&record, nullptr};
    notes.text(INLAY_KEY_ASSEMBLY, unit.source.c_str());
    notes.flag(KEY_AMENDS, true);
    notes.unless_zero(INLAY_KEY_HOT_SIZE, code_size);
    if (function.frame_size)
        notes.number(KEY_FRAME_SIZE, *function.frame_size);
    end_record(&record);
}

Root::Root(const Unit &unit, Method &method, uint64_t id) : method(method), id(id), unit(unit)
{
    inlay_call call = as_call();
    listed = inlay_compilation_begin(&compilation, &unit.replaying, &call,
                                     const_cast<char *>(unit.source.c_str()));
}

Root::~Root()
{
    inlay_compilation_abandon(&compilation);
}

inlay_call Root::as_call() const
{
    inlay_call call = call_of(method, 0);
    call.method.id = id;
    return call;
}

Decision &Root::add(const Decision *parent, Method &callee, uint32_t offset)
{
    Decision &decision = decisions.emplace_back();
    decision.parent = parent;
    decision.callee = &callee;
    decision.offset = offset;
    decision.index = static_cast<uint32_t>(decisions.size() - 1);
    inlay_call call = call_of(callee, offset);
    inlay_attempt_begin(&decision.attempt, &compilation, parent ? &parent->attempt : nullptr, &call);
    return decision;
}

Decision &Root::visit(const Decision *parent, Method &callee, uint32_t offset, uint32_t round)
{
    for (uint32_t copy = 0;; copy++) {
        uint32_t own_offset = copy ? offset_from_hash(mix(offset, copy)) : offset;
        Decision *&decision = by_site[{parent, &callee, own_offset}];
        if (!decision)
            decision = &add(parent, callee, own_offset);
        else if (decision->is_inlined || decision->last_round == round)
            continue;
        decision->visits++;
        decision->last_round = round;
        return *decision;
    }
}

void Root::settle(Decision &decision, bool is_inlined, const char *reason)
{
    has_changed |= !decision.reason || is_inlined != decision.is_inlined;
    decision.is_inlined = is_inlined;
    decision.reason = reason;
}

void Root::keep()
{
    is_kept = has_changed = true;
}

void Root::note_removed_calls()
{
    for (Decision &call : decisions)
        call.is_removed = call.callee->last_caller != this;
}

bool Root::has_refused(const Method &callee) const
{
    return std::any_of(decisions.begin(), decisions.end(), [&](const Decision &call) {
        return call.callee == &callee && call.reason && !call.is_inlined;
    });
}

bool Root::is_listed_with(const char *key) const
{
    return listed.verdict != INLAY_UNLISTED &&
           inlay_node_value(inlay_context_table(listed), inlay_context_node(listed), key);
}

void Root::record()
{
    if (!has_changed || !unit.recording.recorder)
        return;
    has_changed = false;
    inlay_compilation record;
    inlay_call root = as_call();
    root.method.hash = name_hash(method);
    inlay_compilation_begin(&record, &unit.recording, &root, nullptr);
    Notes notes{&record, nullptr};
    notes.text(INLAY_KEY_ASSEMBLY, unit.source.c_str());
    notes.text(KEY_LTO, unit.lto);
    notes.flag(KEY_REPLACES, was_recorded);
    notes.flag(KEY_KEPT, is_kept);
    notes.flag(KEY_ONLY_FORCED, has_only_forced_inlines);
    notes.text(KEY_OPTIMISED, is_unoptimised ? "no" : nullptr);
    notes.unless_zero(KEY_INSTRUCTIONS, is_kept ? method.own_instructions : 0);
    char id_as_callee[sizeof(uint64_t) * 2 + 1];
    snprintf(id_as_callee, sizeof id_as_callee, "%016" PRIx64, method.id);
    notes.text(KEY_CALLEE_ID, id_as_callee);
    notes.place(KEY_FILE, KEY_FILE_CHECKSUM, KEY_FIRST_LINE, method.definition, {});

    std::vector<inlay_attempt> attempts(decisions.size());
    for (const Decision &call : decisions)
        if (call.reason && (!call.parent || call.parent->is_inlined))
            record_call(call, call.parent ? *call.parent->callee : method, &record, attempts);
    end_record(&record);
    was_recorded = true;
}
