#include "base/checksum.h"

#include <nettle/nettle-meta.h>
#include <nettle/sha2.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

static const struct nettle_hash *algorithm_of(const char *text)
{
    const struct nettle_hash *known[] = {&nettle_sha256, &nettle_sha1, &nettle_md5};
    size_t length = strcspn(text, ":");
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strlen(known[i]->name) == length && strncmp(known[i]->name, text, length) == 0)
            return known[i];
    return NULL;
}

char *checksum_text(const char *algorithm, const uint8_t *digest, size_t size)
{
    const struct nettle_hash *hash = algorithm_of(algorithm);
    if (!hash || size != hash->digest_size)
        return NULL;
    struct text_stream text;
    fprintf(text_stream_open(&text), "%s:", hash->name);
    for (size_t i = 0; i < size; i++)
        fprintf(text.stream, "%02x", digest[i]);
    return text_stream_close(&text);
}

bool checksum_matches(const char *checksum, const void *content, size_t size)
{
    const struct nettle_hash *hash = algorithm_of(checksum);
    if (!hash)
        return false;
    uint8_t digest[SHA256_DIGEST_SIZE];
    void *context = memory_zeroed(1, hash->context_size);
    hash->init(context);
    hash->update(context, size, content);
    hash->digest(context, hash->digest_size, digest);
    free(context);
    char *actual = checksum_text(hash->name, digest, hash->digest_size);
    bool is_same = strcasecmp(actual, checksum) == 0;
    free(actual);
    return is_same;
}
