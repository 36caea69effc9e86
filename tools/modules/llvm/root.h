/* The decisions that are made in one function, as a tree. Nothing here knows LLVM's types. */
#ifndef INLAY_LLVM_ROOT_H
#define INLAY_LLVM_ROOT_H

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "inlay.h"

/* Hashes a value into a hash. The result is never 0, which as an id would mean "not known". */
uint64_t mix(uint64_t hash, uint64_t value);

/* The offset of a call that has no number of its own in its parent. */
uint32_t offset_from_hash(uint64_t hash);

struct SourceFile {
    std::string path;
    std::string checksum; /* as KEY_FILE_CHECKSUM has it, or empty */

    bool operator<(const SourceFile &other) const
    {
        return path != other.path ? path < other.path : checksum < other.checksum;
    }
};

struct Place {
    const SourceFile *file = nullptr; /* equal files are the same object; null without debug information */
    uint32_t line = 0;
};

/* What a function brings to its caller. */
struct Weight {
    uint32_t instructions = 0;
    uint64_t stack_bytes = 0; /* of its local variables that are in memory */
};

struct Cost {
    int cost = 0, threshold = INT32_MAX;
    bool is_whole = false; /* otherwise LLVM may have stopped counting */

    bool operator==(const Cost &other) const
    {
        return cost == other.cost && threshold == other.threshold;
    }
};

/* The count that decided, and the fullest one. */
struct CountedCost {
    Cost first, last;
};

/* What it takes to keep an always_inline call from being inlined. */
enum class Insistence : uint8_t {
    none, /* it is no such call */
    yields_to_fallback,
    beats_fallback, /* the script does not list such calls, or the callee may not work out of line */
    beats_script    /* the callee has no code of its own to call */
};

class Root;

/* A function, which outlives LLVM's own object for it. It is the handle of an inlay_call. */
struct Method {
    std::string_view key; /* its symbol, which the table of methods owns */
    uint64_t symbol_id = 0;
    uint64_t id = 0;               /* the same, with the file's tag if it is static */
    uint64_t shape = 0;            /* a hash of the calls that it made before any inlining */
    uint32_t own_instructions = 0; /* at that time */
    Place definition;
    Root *root = nullptr;
    const Root *last_caller = nullptr; /* the last kept root that was seen to call it */
    CountedCost usual_cost;            /* at the last site whose arguments tell LLVM nothing */
    std::string name;                  /* demangled when it is first asked for */
    uint32_t hash = 0;                 /* of the name, once a recording has needed it */
};

/* The `name` callback of a policy. */
const char *method_name(void *user, void *method, bool signature);

/* One call, however many times LLVM asked about it. */
struct Decision {
    const Decision *parent = nullptr; /* the inline that brought the call into the root, if any */
    Method *callee = nullptr;
    uint32_t offset = 0;
    uint32_t index = 0; /* among the root's decisions */
    Place place;
    inlay_attempt attempt{};
    uint32_t visits = 0, last_round = 0;
    bool is_inlined = false;
    const char *reason = nullptr; /* without one, nothing became of the call and it is not recorded */
    Insistence insistence = Insistence::none;
    Method *origin = nullptr; /* the function whose source has the call, if that is known */
    Weight added;             /* by an inline */
    /* Of a call that was not inlined: */
    std::optional<CountedCost> cost;
    std::optional<uint64_t> runs; /* by the profile */
    uint32_t loop_depth = 0;
    bool only_throws = false;
    bool is_removed = false; /* the kept root has no call of the callee left */
};

/* What the roots of one module share. */
struct Unit {
    inlay_policy replaying{}, recording{};
    std::string source;        /* the file that it was compiled from */
    const char *lto = nullptr; /* the value of KEY_LTO */
    bool has_first_scheme = false;
};

/* A root that has code of its own. */
struct KeptFunction {
    std::string symbol;
    uint64_t id;
    std::optional<uint64_t> frame_size = {};
};

/* Adds the sizes to the function's last record. A `code_size` of 0 is not known. */
void record_sizes(const Unit &unit, const KeptFunction &function, uint64_t code_size);

class Root
{
  public:
    Root(const Unit &unit, Method &method, uint64_t id);
    Root(const Root &) = delete;
    Root &operator=(const Root &) = delete;
    ~Root();

    /*
     * The decision for a call in this round of the inliner. It is the one of an earlier round if that failed.
     * A copy of a call, such as unrolling makes, gets a decision of its own at another offset.
     */
    Decision &visit(const Decision *parent, Method &callee, uint32_t offset, uint32_t round);

    void settle(Decision &decision, bool is_inlined, const char *reason);

    /* Notes that the function is left after the last inliner. */
    void keep();

    /* Call it once `last_caller` is set in all that the function still calls. */
    void note_removed_calls();

    bool has_refused(const Method &callee) const;

    /* Whether the script's entry for the root has this attribute. */
    bool is_listed_with(const char *key) const;

    /* Appends the tree to the recording, if it has changed since it was last there. */
    void record();

    Method &method;
    const uint64_t id;
    bool is_kept = false, is_unoptimised = false, has_only_forced_inlines = false;

  private:
    Decision &add(const Decision *parent, Method &callee, uint32_t offset);
    inlay_call as_call() const;

    const Unit &unit;
    inlay_context listed;
    inlay_compilation compilation{}; /* for lookups alone, since a root may be recorded more than once */
    std::deque<Decision> decisions;
    std::map<std::tuple<const Decision *, const Method *, uint32_t>, Decision *> by_site;
    bool has_changed = false, was_recorded = false;
};

#endif
