/*
 * A method's identity and its name.
 *
 * Asking for the class of a parameter loads it, with its assembly, which the program can observe. The JIT has
 * done so for the root and for what it inlined, but not for other callees. So the id leaves the signature
 * out: it is made of the assembly, class, name, type arguments and token.
 */
#ifndef INLAY_CORECLR_NAMING_H
#define INLAY_CORECLR_NAMING_H

#include <stdatomic.h>

#include "coreclr/methods.h"

/* What the IL of a callee says about its refusals. */
struct body_facts {
    _Atomic(const char *) obstacle; /* see obstacles.h */
    _Atomic uint32_t local_count;
    atomic_bool only_throws;
    atomic_bool are_known; /* set last */
};

/* The work that recording has done for a method, and need not repeat. A permanent method's are shared. */
struct method_notes {
    _Atomic uint32_t name_numbers[2]; /* in the journal, without and with the signature; or 0 */
    atomic_bool has_journalled_file;
    struct body_facts body;
};

/* NULL if memory ran out. */
struct method_notes *naming_notes(struct methods *methods, struct method *method);

/* The token and the id. */
inlay_method naming_identity(struct methods *methods, struct method *method);

/* These make a later naming_identity faster. Call them in this order, with other work between. */
void naming_expect(method_handle handle);
void naming_expect_soon(method_handle handle);

/* Dynamic methods and stubs all have row 0 as their token. */
static inline bool naming_is_generated(inlay_method identity)
{
    return (identity.token & 0x00ffffff) == 0;
}

/* The id without the token, so that it does not change in a rebuild. Overloads share it. */
uint64_t naming_lasting_id(struct methods *methods, struct method *method);

/* The method with this id, if some compilation has described it and it is permanent; else NULL. */
method_handle naming_find(uint64_t id);

/*
 * Lets naming_find know a method that the JIT has not met, unless it is generic. Its type arguments come only
 * with its signature, and asking for that can load the assembly of its result.
 */
void naming_make_findable(struct methods *methods, method_handle handle);

/* Whether it lasts as long as the process. A collectible one does not. */
bool naming_is_permanent(struct methods *methods, struct method *method);

/* The simple name of its assembly, or NULL. */
const char *naming_assembly(struct methods *methods, struct method *method);

/*
 * Whether `namesake`, which has the same full name, differs only in its token. It is then this method in
 * another build, or an overload.
 */
bool naming_differs_by_token(struct methods *methods, struct method *method, inlay_method namesake);

/*
 * Whether no overload can print as the same full name. Call naming_name first. Overloads can print alike
 * because an enum prints as its underlying type, every reference as "byref", and a type parameter as its
 * argument.
 */
bool naming_is_unique(struct methods *methods, struct method *method);

/* The name as DOTNET_JitDisasm prints it, whole or up to its "(". NULL if the runtime cannot tell. */
const char *naming_name(struct methods *methods, struct method *method, bool with_signature);

/* naming_name, in the form of inlay_policy's `name` callback. */
const char *naming_for_policy(void *methods, void *method, bool with_signature);
const char *naming_assembly_for_policy(void *methods, void *method);

#endif
