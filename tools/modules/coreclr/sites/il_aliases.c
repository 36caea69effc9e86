#include "il_aliases.h"

#include <string.h>

#include "coreclr/il.h"

/* A token's top byte names a metadata table, and none has this number. */
enum { ALIAS_TABLE = 0x7e000000, INDEX_MASK = 0x00ffffff };

static bool looks_like_alias(uint32_t token)
{
    return (token & ~(uint32_t)INDEX_MASK) == ALIAS_TABLE;
}

static bool grow(struct aliases *aliases)
{
    uint32_t capacity = aliases->capacity ? 2 * aliases->capacity : 128;
    if (capacity > INDEX_MASK + 1) {
        aliases->arena->failed = true;
        return false;
    }
    struct site **sites = arena_zeroed(aliases->arena, capacity * sizeof *sites);
    if (!sites)
        return false;
    if (aliases->count)
        memcpy(sites, aliases->sites, aliases->count * sizeof *sites);
    aliases->sites = sites;
    aliases->capacity = capacity;
    return true;
}

/* The alias of a new site, or its real token if there is no room for one. */
static uint32_t add(struct aliases *aliases, struct site site)
{
    struct site *kept = arena_zeroed(aliases->arena, sizeof site);
    if (!kept || (aliases->count == aliases->capacity && !grow(aliases)))
        return site.token;
    *kept = site;
    aliases->sites[aliases->count] = kept;
    return ALIAS_TABLE | aliases->count++;
}

static bool needs_alias(uint16_t opcode, uint32_t token)
{
    bool calls = opcode == IL_CALL || opcode == IL_CALLVIRT || opcode == IL_NEWOBJ;
    /* A getter makes no call and has no argument, so only its field tells which copy is being expanded. */
    bool uses_field = opcode >= IL_LDFLD && opcode <= IL_STSFLD;
    /* Invalid IL may hold a token that would pass for an alias. With one of its own, it is restored. */
    return calls || uses_field || looks_like_alias(token);
}

void aliases_rewrite(struct aliases *aliases, struct call *owner, struct method_body *body)
{
    uint8_t *il = body->il_size ? arena_copy(aliases->arena, body->il, body->il_size) : NULL;
    if (!il)
        return;
    owner->first_alias = aliases->count;
    for (struct il_cursor at = {.il = il, .size = body->il_size}; il_next_token(&at);) {
        uint32_t token;
        uint8_t *operand = il + at.end - sizeof token;
        memcpy(&token, operand, sizeof token);
        if (needs_alias(at.opcode, token)) {
            token = add(aliases, (struct site){.owner = owner, .offset = at.offset, .token = token});
            memcpy(operand, &token, sizeof token);
        }
    }
    owner->alias_count = aliases->count - owner->first_alias;
    body->il = il;
}

/* The runtime does not read a signature's token, so a tag is never restored. */
void aliases_tag(struct aliases *aliases, struct call *owner, struct method_body *body)
{
    body->arguments.token = body->locals.token = add(aliases, (struct site){.owner = owner});
}

struct site *aliases_site(const struct aliases *aliases, uint32_t token)
{
    uint32_t index = token & INDEX_MASK;
    return looks_like_alias(token) && index < aliases->count ? aliases->sites[index] : NULL;
}
