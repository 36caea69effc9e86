#include "base/checksum.h"

#include <md5.h>
#include <sha1.h>
#include <sha2.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

struct algorithm {
    const char *name;
    size_t digest_size;
    char *(*digest_in_hex)(const uint8_t *content, size_t size, char *hex);
};

static const struct algorithm *algorithm_of(const char *text)
{
    static const struct algorithm known[] = {{"sha256", SHA256_DIGEST_LENGTH, SHA256Data},
                                             {"sha1", SHA1_DIGEST_LENGTH, SHA1Data},
                                             {"md5", MD5_DIGEST_LENGTH, MD5Data}};
    size_t length = strcspn(text, ":");
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strlen(known[i].name) == length && strncmp(known[i].name, text, length) == 0)
            return &known[i];
    return NULL;
}

char *checksum_text(const char *algorithm, const uint8_t *digest, size_t size)
{
    const struct algorithm *hash = algorithm_of(algorithm);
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
    const struct algorithm *hash = algorithm_of(checksum);
    const char *colon = strchr(checksum, ':');
    char hex[SHA256_DIGEST_STRING_LENGTH];
    return hash && colon && strcasecmp(hash->digest_in_hex(content, size, hex), colon + 1) == 0;
}
