#include "hosts/module_file.h"

#include <string.h>
#include <unistd.h>

#include "base/installation.h"
#include "base/message.h"

/* What would split a path in LD_PRELOAD, or in a compiler's list of plugins or of options. */
#define SEPARATORS " \t\n:;="

const char *module_file_listable(struct strings *strings, const struct module_file *module,
                                 const char *folder, inlay_error *error)
{
    const char *path = strings_keep(strings, installation_find_module(module->name));
    const char *link = strings_format(strings, "%s/%s", folder, module->name);
    if (!path)
        describe_failure(error, "this installation lacks the module %s, which is built %s", module->name,
                         module->when_built);
    else if (!strpbrk(path, SEPARATORS))
        return path;
    else if (strpbrk(link, SEPARATORS))
        describe_failure(
            error, "cannot load %s from a path with a space, ':', ';' or '='; set TMPDIR to one without",
            escaped(strings, path));
    else if (symlink(path, link) != 0)
        describe_file_failure(error, "create", link);
    else
        return link;
    return NULL;
}
