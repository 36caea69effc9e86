#!/usr/bin/env bash
# Builds the tool package and the tarball from a copy of the sources, deletes that, and installs and uses each.
# `tools/dev platforms packages` runs it.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/nuget.sh
. "$SOURCE_DIR/tests/support/nuget.sh"
need_sdk

mkdir source feed
tar -c -C "$SOURCE_DIR" --anchored --exclude ./build --exclude ./.git . | tar -x -C source
with_nuget source/tools/dev package linux-x64
mv source/build/packages/*.{nupkg,tar.gz} feed
rm -r source
version=$(basename feed/inlay.*.nupkg .nupkg | cut -d. -f2-)

needed_libraries() {
    readelf --dynamic "$1" | sed -n 's/.*(\(NEEDED\|RUNPATH\|RPATH\)).*\[\(.*\)\]/\2/p' | grep -v '^ld-linux' | sort | xargs
}

check_files() {
    local page
    assert_equal "$(needed_libraries "$1/bin/inlay")" "libc.so.6 libm.so.6"
    # The runtime's exceptions pass through the module, so it must share the unwinder that the runtime has loaded.
    assert_equal "$(needed_libraries "$1/lib/inlay/inlay-coreclr.so")" "libc.so.6 libgcc_s.so.1"
    assert_contains "$1/share/man/man1/inlay.1" "INLAY QUERY"
    assert_equal "$(find "$1/share/doc/inlay/licences" -name '*.txt' -size +1 | wc -l)" 7
    assert_equal "$(inlay --manual)" "$1/share/doc/inlay/README.md"
    grep -aoE 'docs/[a-z/-]+\.md' "$1/bin/inlay" | while read -r page; do
        assert_same "$1/share/doc/inlay/$page" "$SOURCE_DIR/$page"
    done
}

check_why() {
    assert_equal "$(inlay --version)" "inlay $version"
    run 0 inlay why --record "$SCRATCH/paint.xml.zst" -- dotnet run -c Release --project Paint
    assert_contains out 49820460000
    assert_matches out '^[0-9]\. Pixel:Blend does little in each call, and is not inlined'
    assert_contains out Program.cs:17
    # shellcheck disable=SC2016 # the inner shell expands it
    run 0 inlay record -o none.xml -- sh -c 'echo "$CORECLR_NOTIFICATION_PROFILERS"'
    assert_equal "$(realpath "$(cut -d= -f1 out)")" "$1/lib/inlay/inlay-coreclr.so"
}

with_nuget dotnet new console -o Paint
cp "$SOURCE_DIR/tests/install/Paint.cs" Paint/Program.cs

# ---- The tarball, which is moved and then reached through a link ----

mkdir unpacked links
tar -xf "feed/inlay-$version-linux-x64.tar.gz" -C unpacked
mv "unpacked/inlay-$version-linux-x64" moved
ln -s ../moved/bin/inlay links/inlay
INLAY=$SCRATCH/links/inlay
check_files "$SCRATCH/moved"
check_why "$SCRATCH/moved"

# ---- The tool package ----

mkdir home temporary
echo '<configuration><packageSources><clear /></packageSources></configuration>' >nuget.config
DOTNET_CLI_HOME=$SCRATCH/home run 0 dotnet tool install --global --add-source feed inlay
INLAY=$SCRATCH/home/.dotnet/tools/inlay
build=$(echo "$SCRATCH"/home/.dotnet/tools/.store/inlay/*/inlay/*/tools/*/any/linux-x64)
check_files "$build"
check_why "$build"

# The program gets its arguments and signals as it would from the native command, and the launcher leaves no files.
# The shell blocks every signal while it starts a child, so it reads its own state.
# shellcheck disable=SC2016 # the inner shell expands it
probe=(record -q -o none.xml -- sh -c 'printf "[%s]" "$@"
    while read -r line; do case $line in Sig[IB]*) echo "$line" ;; esac; done </proc/$$/status
    cat; exit 7' - '' 'a b' $'\xff')
run 7 moved/bin/inlay "${probe[@]}" <<<input
mv out native.out
TMPDIR=$SCRATCH/temporary run 7 inlay "${probe[@]}" <<<input
assert_same out native.out
assert_equal "$(ls -A temporary)" ""

# It starts on the oldest runtime too.
run 0 dotnet --fx-version "${dotnet_runtimes[0]}" "$build/../Inlay.Launcher.dll" --version
assert_equal "$(<out)" "inlay $version"

mv "$build" "${build%x64}riscv64"
run 2 inlay --version
assert_equal "$(<err)" "inlay: this package is for linux-riscv64, and not for linux-x64"

# ---- As a tool of one repository ----

export DOTNET_CLI_HOME=$SCRATCH/home NUGET_PACKAGES=$SCRATCH/packages
run 0 dotnet new tool-manifest
run 0 dotnet tool install --add-source feed inlay
run 1 dotnet inlay expect --repeatable --inlined Pixel:Blend -- dotnet Paint/bin/Release/*/Paint.dll
assert_contains out "FAILED --inlined 'Pixel:Blend'"

# ---- The guide's first page ----

env -u DOTNET_CLI_HOME -u NUGET_PACKAGES -u INLAY bash "$SOURCE_DIR/tests/install/first-page.sh" feed
