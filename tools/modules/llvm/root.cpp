#include "root.h"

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

    void number(const char *key, uint32_t value) const
    {
        text(key, std::to_string(value).c_str());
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

void record_call(const Decision &call, Place caller, inlay_compilation *compilation,
                 std::vector<inlay_attempt> &attempts)
{
    inlay_attempt *attempt = &attempts[call.index];
    inlay_call site = call_of(*call.callee, call.offset);
    /* Otherwise the recorder hashes the long name of a template again at each inline. */
    if (call.is_inlined)
        site.method.hash = name_hash(*call.callee);
    inlay_attempt_begin(attempt, compilation, call.parent ? &attempts[call.parent->index] : nullptr, &site);
    inlay_attempt_note(attempt, call.is_inlined ? INLAY_SUCCESS : INLAY_FAILURE, call.reason, nullptr);
    inlay_attempt_report(attempt, nullptr);

    Notes notes{compilation, attempt};
    if (call.is_inlined && call.visits > 1)
        notes.number(KEY_VISIT, call.visits);
    notes.place(KEY_CALL_FILE, KEY_CALL_FILE_CHECKSUM, KEY_CALL_LINE, call.place, caller);
    notes.place(KEY_FILE, KEY_FILE_CHECKSUM, KEY_FIRST_LINE, call.callee->definition, caller);
}

} // namespace

Root::Root(const Unit &unit, Method &method, uint64_t id) : unit(unit), method(method), id(id)
{
    inlay_call call = as_call();
    inlay_compilation_begin(&compilation, &unit.replaying, &call, const_cast<char *>(unit.source.c_str()));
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
    has_changed = true;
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
    has_changed |= is_inlined != decision.is_inlined;
    decision.is_inlined = is_inlined;
    decision.reason = reason;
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
    notes.text(KEY_REPLACES, was_recorded ? "yes" : nullptr);
    notes.place(KEY_FILE, KEY_FILE_CHECKSUM, KEY_FIRST_LINE, method.definition, {});

    std::vector<inlay_attempt> attempts(decisions.size());
    for (const Decision &call : decisions)
        record_call(call, (call.parent ? *call.parent->callee : method).definition, &record, attempts);
    inlay_error error;
    if (inlay_compilation_end(&record, &error) != INLAY_OK)
        session_report_loss(&error);
    was_recorded = true;
}
