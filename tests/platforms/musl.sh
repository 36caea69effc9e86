#!/usr/bin/env bash
# The packages for musl need nothing of glibc's, and their command samples and reads every compressed form.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

tar -xf "$PACKAGES"/inlay-*-linux-musl-x64.tar.gz --strip-components=1
INLAY=$SCRATCH/bin/inlay
needed() {
    readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' | sort | xargs
}
assert_equal "$(needed bin/inlay)" libc.so
assert_equal "$(needed lib/inlay/inlay-coreclr.so)" "libc.so libgcc_s.so.1"

for name in a.{inlay,yaml,xml.gz,xml.xz,xml.zst}; do
    run 0 inlay convert "$SAMPLES/x6-current.xml" -o "$name"
    run 0 "$BUILD_DIR/inlay" diff "$SAMPLES/x6-current.xml" "$name"
    run 0 inlay diff "$SAMPLES/x6-current.xml" "$name"
done

# The tool package's launcher chooses the build for musl.
python3 -m zipfile -e "$PACKAGES"/inlay.*.nupkg tool
echo 'global using System;' >Usings.cs
compile_csharp Paint.dll -debug:portable Usings.cs "$SOURCE_DIR/tests/install/Paint.cs"
run 0 dotnet tool/tools/*/any/Inlay.Launcher.dll why -- dotnet Paint.dll
assert_matches out '^[0-9]\. Pixel:Blend does little in each call, and is not inlined'
