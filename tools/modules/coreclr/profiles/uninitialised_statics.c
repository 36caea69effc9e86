#include "uninitialised_statics.h"

#include "coreclr/names/naming.h"
#include "coreclr/names/types.h"

static struct pending_class *find(struct pending_class *list, uint64_t key)
{
    while (list && list->key != key)
        list = list->next;
    return list;
}

/* A key is pending if it is so now, or was in the recording. */
static bool decide_and_note(struct profiles *profiles, uint64_t key, bool is_so_now)
{
    if (!is_so_now && !find(profiles->recorded.pending, key))
        return false;
    if (find(profiles->given.pending, key))
        return true;
    struct pending_class pending = {profiles->given.pending, key, .is_pretended = !is_so_now};
    struct pending_class *added = arena_copy(profiles->methods->arena, &pending, sizeof pending);
    if (added)
        profiles->given.pending = added;
    return true;
}

/* A class that cannot be described has the id 0. Keys that collide only add a needless check. */
static uint64_t id_of_owner(struct methods *methods, field_handle field)
{
    class_handle owner = EE_CALL(methods->ee, getFieldClass, class_handle, (void *, field_handle), field);
    const struct type *type = types_try_get(methods, owner);
    return type ? type->id : 0;
}

bool statics_is_uninitialised(struct profiles *profiles, field_handle field, bool is_so_now)
{
    if (!is_so_now && !profiles->recorded.pending)
        return false;
    return decide_and_note(profiles, id_of_owner(profiles->methods, field), is_so_now);
}

bool statics_needs_check(struct profiles *profiles, field_handle field, method_handle method, bool is_so_now)
{
    if (!is_so_now && !profiles->recorded.pending)
        return false;
    struct methods *methods = profiles->methods;
    struct method *checker = method ? methods_get(methods, method) : NULL;
    uint64_t key = id_with_number(field ? id_of_owner(methods, field) : 0,
                                  checker ? naming_identity(methods, checker).id : 0);
    return decide_and_note(profiles, key, is_so_now);
}

bool statics_hides_value(struct profiles *profiles, field_handle field)
{
    if (!profiles->recorded.pending)
        return false;
    const struct pending_class *given = find(profiles->given.pending, id_of_owner(profiles->methods, field));
    return given && given->is_pretended;
}
