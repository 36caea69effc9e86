#include "file_scan.h"

#include <inttypes.h>
#include <string.h>

/* A piece ends at a newline, or when it is full. */
typedef char piece[256];

static bool read_piece(struct file_scan scan, piece text)
{
    return fgets(text, sizeof(piece), scan.file) != NULL;
}

/* Reads one piece, which must be white space, the tag, and the wanted number. The rest is not looked at. */
static bool read_field(struct file_scan scan, const char *tag, bool hex, uint32_t wanted)
{
    piece text;
    if (!read_piece(scan, text))
        return false;
    const char *at = text + strspn(text, " \t\v\f\r");
    if (strncmp(at, tag, strlen(tag)) != 0)
        return false;

    uint32_t value = 0;
    /* NOLINTNEXTLINE(cert-err34-c): the JIT uses sscanf, and what that lets through matters. */
    return sscanf(at + strlen(tag), hex ? "%8" SCNx32 : "%" SCNu32, &value) == 1 && value == wanted;
}

static bool read_identity(struct file_scan scan, uint32_t token, uint32_t hash)
{
    return read_field(scan, "<Token>", scan.hex, token) && read_field(scan, "<Hash>", scan.hex, hash);
}

long file_scan_root(struct file_scan scan, uint32_t token, uint32_t hash)
{
    piece text;
    rewind(scan.file);
    while (read_piece(scan, text))
        if (strstr(text, "<Method>") && read_identity(scan, token, hash))
            return ftell(scan.file);
    return FILE_SCAN_ABSENT;
}

/* Looks for a call in the next child list, and stops just inside it. */
static bool find_call(struct file_scan scan, struct file_scan_call call)
{
    piece text;
    int depth = 0;
    while (read_piece(scan, text) && !strstr(text, "</Method>")) {
        if (strstr(text, "<Inlines />")) {
            if (depth == 0)
                return false;
        } else if (strstr(text, "<Inlines>")) {
            depth++;
        } else if (strstr(text, "</Inlines>")) {
            if (--depth == 0)
                return false;
        } else if (depth == 1 && strstr(text, "<Inline>") && read_identity(scan, call.token, call.hash) &&
                   read_field(scan, "<Offset>", false, call.offset)) {
            read_piece(scan, text); /* taken in case it is CollectData, and lost if it is not */
            return true;
        }
    }
    return false;
}

bool file_scan_inlines(struct file_scan scan, long root, const struct file_scan_call *path, size_t length)
{
    if (root == FILE_SCAN_ABSENT || fseek(scan.file, root, SEEK_SET) != 0)
        return false;
    for (size_t i = 0; i < length; i++)
        if (!find_call(scan, path[i]))
            return false;
    return true;
}
