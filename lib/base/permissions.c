#include "base/permissions.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>

/* Linux stores an access control list as an extended attribute, which is never larger than 64 KiB. */
static const char acl_attribute[] = "system.posix_acl_access";
enum { MAX_ACL_SIZE = 1 << 16 };

static bool means_no_acl(int cause)
{
    return cause == ENODATA || cause == ENOTSUP || cause == ENOENT;
}

/* If the old file has no list, the new one must lose any that it inherited from its folder. */
static bool copy_acl(int file, const char *old_path)
{
    char *acl = malloc(MAX_ACL_SIZE);
    if (!acl)
        return false;
    ssize_t size = getxattr(old_path, acl_attribute, acl, MAX_ACL_SIZE);
    bool copied = false;
    if (size >= 0)
        copied = fsetxattr(file, acl_attribute, acl, (size_t)size, 0) == 0;
    else if (means_no_acl(errno))
        copied = fremovexattr(file, acl_attribute) == 0 || means_no_acl(errno);
    free(acl);
    return copied;
}
#else
static bool copy_acl(int file, const char *old_path)
{
    (void)file, (void)old_path;
    return true;
}
#endif

/* What the old mode granted to one user or group must not pass to a different one. */
static mode_t mode_for(const struct stat *made, const struct stat *old)
{
    mode_t mode = old->st_mode & ~(mode_t)S_IFMT;
    if (made->st_uid != old->st_uid)
        mode &= ~(mode_t)S_ISUID;
    if (made->st_gid != old->st_gid) {
        mode_t denied_to_others = ~mode & S_IRWXO;
        mode &= ~(S_ISGID | denied_to_others << 3);
    }
    return mode;
}

bool inl_copy_permissions(int file, const char *old_path, const struct stat *old)
{
    /* Only a privileged process may give a file away, but any process may choose among its own groups. */
    if (fchown(file, old->st_uid, old->st_gid) != 0)
        (void)!fchown(file, (uid_t)-1, old->st_gid);
    struct stat made;
    if (fstat(file, &made) != 0 || !copy_acl(file, old_path))
        return false;
    /* The mode comes last, because both steps above change it. Filesystems such as FAT have none to set. */
    return fchmod(file, mode_for(&made, old)) == 0 || errno == EPERM || errno == ENOTSUP || errno == ENOSYS;
}
