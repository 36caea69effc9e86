/* The decisions that are made in one function, as a tree. Nothing here knows LLVM's types. */
#ifndef INLAY_LLVM_ROOT_H
#define INLAY_LLVM_ROOT_H

#include <deque>
#include <map>
#include <string>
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

/* A function, which outlives LLVM's own object for it. It is the handle of an inlay_call. */
struct Method {
    std::string symbol;
    uint64_t id = 0;
    uint64_t shape = 0; /* a hash of the calls that it made before any inlining */
    Place definition;
    std::string name;  /* demangled when it is first asked for */
    uint32_t hash = 0; /* of the name, once a recording has needed it */
};

/* The `name` callback of a policy. */
const char *method_name(void *user, void *method, bool signature);

/* One call that LLVM asked about, however many times. */
struct Decision {
    const Decision *parent = nullptr; /* the inline that brought the call into the root, if any */
    Method *callee = nullptr;
    uint32_t offset = 0;
    uint32_t index = 0; /* among the root's decisions */
    Place place;
    inlay_attempt attempt{};
    uint32_t visits = 0, last_round = 0;
    bool is_inlined = false;
    const char *reason = nullptr;
};

/* What the roots of one module share. */
struct Unit {
    inlay_policy replaying{}, recording{};
    std::string source;        /* the file that it was compiled from */
    const char *lto = nullptr; /* the value of KEY_LTO */
};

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

    /* Appends the tree to the recording, if it has changed since it was last there. */
    void record();

  private:
    Decision &add(const Decision *parent, Method &callee, uint32_t offset);
    inlay_call as_call() const;

    const Unit &unit;
    Method &method;
    uint64_t id;
    inlay_compilation compilation{}; /* for lookups alone, since a root may be recorded more than once */
    std::deque<Decision> decisions;
    std::map<std::tuple<const Decision *, const Method *, uint32_t>, Decision *> by_site;
    bool has_changed = false, was_recorded = false;
};

#endif
