/*
 * Which classes were not yet initialised when a method was compiled.
 *
 * For such a class the JIT adds checks, and cannot read a static readonly field as a constant. That code
 * stays right once the class is initialised, so a replay can ask for it again. The reverse would mean running
 * the class's constructor, and is never done.
 */
#ifndef INLAY_CORECLR_UNINITIALISED_STATICS_H
#define INLAY_CORECLR_UNINITIALISED_STATICS_H

#include "profiles.h"

/* Each takes what is true now, and gives and notes what the JIT is to be told. */
bool statics_is_uninitialised(struct profiles *profiles, field_handle field, bool is_so_now);

/* Whether `method`, or the root if it is NULL, must check the class of `field`, or its own if that is NULL.
 */
bool statics_needs_check(struct profiles *profiles, field_handle field, method_handle method, bool is_so_now);

/* Whether the JIT has been told that the field's class is not initialised, although it is. */
bool statics_hides_value(struct profiles *profiles, field_handle field);

#endif
