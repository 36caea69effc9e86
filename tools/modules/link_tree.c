#include "link_tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool link_entries(DIR *from, int to)
{
    for (const struct dirent *entry; (entry = readdir(from));) {
        const char *name = entry->d_name;
        struct stat about;
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
            continue;
        if (fstatat(dirfd(from), name, &about, AT_SYMLINK_NOFOLLOW) != 0)
            return false;
        if (S_ISDIR(about.st_mode) ? !link_tree(dirfd(from), name, to, name)
                                   : linkat(dirfd(from), name, to, name, 0) != 0)
            return false;
    }
    return true;
}

bool link_tree(int from_parent, const char *from, int to_parent, const char *to)
{
    mkdirat(to_parent, to, S_IRWXU);
    int source = openat(from_parent, from, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int copy = openat(to_parent, to, O_PATH | O_DIRECTORY | O_CLOEXEC);
    DIR *entries = source >= 0 ? fdopendir(source) : NULL;
    bool is_linked = entries && copy >= 0 && link_entries(entries, copy);
    if (entries)
        closedir(entries);
    else if (source >= 0)
        close(source);
    if (copy >= 0)
        close(copy);
    return is_linked;
}
