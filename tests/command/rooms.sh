#!/usr/bin/env bash
# The check of the folders' order passes on this tree, and finds each kind of violation.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

cp -r "$SOURCE_DIR"/{lib,tools,examples} .
chmod -R u+w .
run 0 tools/rooms .

# finds FILE LINE
finds() {
    echo "$2" >"$1"
    run 1 tools/rooms .
    assert_contains out "$1:1:"
    rm "$1"
}
finds tools/inlay/model/new.c '#include "compare/pairing.h"'
finds tools/inlay/hosts/dotnet/new.h '#include "report/json.h"'
finds tools/inlay/base/new.c '#include "../model/tree.h"'
finds tools/inlay/search/new.c 'exit(2);'
finds tools/inlay/report/new.c '_exit(2);'
finds tools/inlay/run/new.h 'void start(const struct arguments *arguments);'
finds tools/modules/coreclr/new.c '#include "table/layout.h"'
finds tools/inlay/commands/new.c 'inl_buffer_free(&buffer);'
finds tools/inlay/model/new.c 'say("no match");'
finds tools/inlay/search/tune/new.c 'progress_say("%d pairs", pairs);'
finds tools/inlay/analysis/new.c 'fputs(tail, stderr);'
finds tools/inlay/run/new.c 'printf("done");'
finds tools/inlay/report/new.c 'return inlay_node_value(table, call, KEY_TAIL_CALL);'
finds tools/inlay/analysis/new.c 'return inlay_node_value(table, root, "samples");'
finds tools/inlay/model/new.c '#include "attributes.h"'
finds lib/table/new.c '#include "format/load.h"'
finds tools/inlay/dialects/new.c '#include "model/tree.h"'
finds tools/inlay/dialects/dotnet/new.c '#include <unistd.h>'
finds tools/inlay/dialects/dotnet/new.c '#include "dialects/dotnet/diagnoses/calls.h"'
finds tools/inlay/dialects/dotnet/diagnoses/new.c '#include "report/json.h"'
finds tools/inlay/dialects/plain/new.c 'FILE *file = fopen(path, "r");'

finds tools/inlay/model/new.c '/* The JIT reads it. */'
finds tools/inlay/commands/new.c '"inlay why -- dotnet app.dll"'
finds tools/inlay/report/page/web/new.js 'const heading = "IL bytes";'
finds tools/inlay/hosts/dotnet/new.c '/* As clang does. */'
finds tools/inlay/dialects/plain/new.c '"Mark it AggressiveInlining."'
finds tools/inlay/cli/new.c 'if (host == &own_host)'

module=tools/modules/coreclr
finds $module/sites/new.c 'if (runtime->major_version[0] == 0x38)'
finds $module/new.c 'return strcmp(session->version, "10.0.0") >= 0;'
finds $module/new.h 'enum { ASYNC = 0x100 }; /* from .NET 10 */'
finds $module/interception/new.c 'installed.functions[105] = hook;'
finds $module/new.S '.text'
finds $module/session/new.c '#include <cpuid.h>'
finds $module/sampling/new.c 'return context->uc_mcontext.pc;'
finds $module/profiles/new.c 'static const uint8_t jump[] = {0xff, 0x25};'
finds $module/arch/new.h '#ifdef __x86_64__'

mkdir tools/inlay/extra
run 1 tools/rooms .
