#!/bin/sh
# Usage: embed.sh FOLDER
#
# Prints a C file that holds FOLDER/page.html, with the style sheets and scripts that it names put in their places.
# The scripts become one module, so they lose their imports and exports, and no two may declare the same name.
set -eu
cd "$1"

page=$(LC_ALL=C awk -F '"' '
    function include(file,    line, status, in_import) {
        while ((status = (getline line <file)) > 0) {
            if (in_import || line ~ /^import /) {
                in_import = line !~ /;$/
                continue
            }
            sub(/^export /, "", line)
            print line
        }
        if (status < 0) {
            print "embed.sh: cannot read " file >"/dev/stderr"
            exit 1
        }
    }
    /<link rel="stylesheet"/ { print "<style>"; include($4); print "</style>"; next }
    /<script type="module"/ { if (!in_module++) print "<script type=\"module\">"; include($4); next }
    in_module { print "</script>"; in_module = 0 }
    { print }
' page.html)

echo '#include "report/page/template.h"'
echo 'const unsigned char page_template[] = {'
printf '%s\n' "$page" | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'
echo '0};'
