#include "dialects/dotnet/diagnoses/table.h"

#include "dialects/dotnet/diagnoses/diagnoses.h"

/* The first to explain a call keeps it, so a cause comes before those that would not help while it remains.
 */
const struct diagnosis *dotnet_diagnoses(void)
{
    static const struct diagnosis table[] = {
        {"unoptimised", diagnose_unoptimised},
        {"async_call", diagnose_async_call},
        {"escape", diagnose_escape},
        {"generic_virtual", diagnose_generic_virtual},
        {"shared_generic", diagnose_shared_generic},
        {"static_delegate", diagnose_static_delegate},
        {"no_profile", diagnose_no_profile},
        {"unguessed_target", diagnose_unguessed_target},
        {"function_pointer", diagnose_function_pointer},
        {"many_locals", diagnose_many_locals},
        {"static_init", diagnose_static_init},
        {"large_finally", diagnose_large_finally},
        {"cleared_frame", diagnose_cleared_frame},
        {0},
    };
    return table;
}
