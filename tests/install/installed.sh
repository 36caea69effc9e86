#!/usr/bin/env bash
# Installs from the tarball and from a clone, deletes the sources, and uses what is left. It builds the project
# twice, so `make check` leaves it to `tools/dev check`, which first makes the tarball.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"

version=$(sed -n 's/^Version: //p' "$BUILD_DIR/inlay.pc")

# Every program of the system but the C++ compilers and pkg-config, which an installation must not need.
mkdir bare
find /usr/bin/ -mindepth 1 -maxdepth 1 ! -name '*++*' ! -name '*pkg*conf*' -exec ln -st bare {} +

# install_from FOLDER: stages the files with DESTDIR, moves them to FOLDER.prefix, and removes FOLDER.
install_from() {
    local prefix=$SCRATCH/$1.prefix
    (
        cd "$1"
        export PATH=$SCRATCH/bare
        [[ -e configure ]] || run 0 autoreconf --install
        run 0 ./configure --prefix="$prefix" CFLAGS=-O0
        run 0 make --jobs="$(nproc)" install DESTDIR="$SCRATCH/stage"
    )
    [[ ! -e $prefix ]] || fail "make install wrote outside DESTDIR"
    mv "stage$prefix" "$prefix"
    assert_equal "$(find stage ! -type d)" ""
    rm -r "$1" stage
}

check_command() {
    INLAY=$1/bin/inlay
    assert_equal "$(inlay --version)" "inlay $version"
    run 0 inlay convert "$SAMPLES/x6-current.xml" -o app.yaml
    assert_equal "$(inlay query app.yaml <<<"06000001:f793b2d0 06000002:98e01476@5")" inline
    assert_contains "$1/share/man/man1/inlay.1" "INLAY QUERY"
    assert_equal "$(inlay --manual)" "$1/share/doc/inlay/README.md"
    assert_same "$1/share/doc/inlay/docs/reference/patterns.md" "$SOURCE_DIR/docs/reference/patterns.md"
    inlay completion bash | assert_same "$1/share/bash-completion/completions/inlay"
    inlay completion zsh | assert_same "$1/share/zsh/site-functions/_inlay"
    inlay completion fish | assert_same "$1/share/fish/vendor_completions.d/inlay.fish"
    # The exported symbols are the header's functions, and each has a version.
    nm --dynamic --defined-only "$1/lib/libinlay.so" | cut -d' ' -f3 >symbols
    assert_contains symbols inlay_find@@INLAY_1.0
    assert_equal "$(grep -vE '^(inlay_\w+@@)?INLAY_[0-9.]+$' symbols)" ""
    gcc -E -P -xc "$1/include/inlay.h" | grep -oP '\binlay_\w+(?=\()' | sort | assert_same <(sed -n 's/@@.*//p' symbols | sort)
}

check_hosts() {
    local compiler cflags shared static strict=(-Wall -Wextra -Wpedantic -Wconversion -Werror)
    read -ra cflags < <(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --cflags inlay)
    read -ra shared < <(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --libs inlay)
    read -ra static < <(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --libs --static inlay)
    for compiler in "gcc -xc -std=c99" "clang -xc -std=c11" "g++ -xc++ -std=c++11" "clang++ -xc++ -std=c++20"; do
        read -ra compiler <<<"$compiler"
        run 0 "${compiler[@]}" "${strict[@]}" "${cflags[@]}" -fsyntax-only - <<<"#include <inlay.h>"
        run 0 "${compiler[@]}" "${cflags[@]}" "$SOURCE_DIR/tests/install/host.c" "${shared[@]}" -o shared
        run 0 "${compiler[@]}" "${cflags[@]}" "$SOURCE_DIR/tests/install/host.c" "${static[@]}" -static -o static
        assert_contains <(readelf --dynamic shared) "[libinlay.so.1]"
        assert_equal "$(LD_LIBRARY_PATH=$1/lib ./shared app.yaml)" "$version 1 0"
        assert_equal "$(./static app.yaml)" "$version 1 0"
    done
}

check_dotnet() {
    if [[ ! -e app.dll ]]; then
        echo 'class App { static int Add(int a) => a + 1; static int Main(string[] a) => Add(a.Length) - 1; }' >App.cs
        compile_csharp app.dll App.cs
    fi
    run 0 inlay record --repeatable -o app.xml -- dotnet app.dll
    assert_equal "$(inlay show app.xml --method App:Main | grep -c 'INLINED.*App:Add')" 1
    run 0 inlay replay app.xml --noinline App:Add --record again.xml -- dotnet app.dll
    assert_equal "$(inlay show again.xml --method App:Main | grep -c 'FAILED.*App:Add')" 1
}

with_dotnet=false
if [[ -n ${INLAY_DOTNET-}${CI-} ]]; then
    need_dotnet
    with_dotnet=true
else
    echo "skipped: record and replay, since there is no .NET" >&2
fi

mkdir tarball
tar -xf "$BUILD_DIR/inlay-$version.tar.xz" -C tarball --strip-components=1
origins=(tarball)
if [[ -e $SOURCE_DIR/.git ]]; then
    # What a clone would hold if the work in hand were committed.
    mkdir clone
    git -C "$SOURCE_DIR" ls-files -z --cached --others --exclude-standard |
        tar -c -C "$SOURCE_DIR" --null --ignore-failed-read -T - | tar -x -C clone
    origins+=(clone)
fi

for origin in "${origins[@]}"; do
    install_from "$origin"
    check_command "$SCRATCH/$origin.prefix"
    check_hosts "$SCRATCH/$origin.prefix"
    ! "$with_dotnet" || check_dotnet
done
