# shellcheck shell=bash
# Installing packages, and configuring and making the build trees. Sourced by tools/dev.

# shellcheck disable=SC2034 # the jobs use them
{
    build_packages=(gcc libc6-dev make autoconf automake libtool libyaml-dev libxxhash-dev
        zlib1g-dev liblzma-dev libzstd-dev libmd-dev libcapstone-dev)
    bench_packages=(g++ libboost1.81-dev liblmdb-dev libpugixml-dev libexpat1-dev)
    browser_packages=(chromium chromium-driver python3-selenium fonts-dejavu-core)
    test_packages=("${build_packages[@]}" "${bench_packages[@]}" "${browser_packages[@]}"
        libcriterion-dev python3-yaml jq groff-base procps
        bash-completion zsh fish
        xz-utils zstd)
    llvm_packages=(g++ clang-19 lld-19 llvm-19-dev)
    check_packages=("${test_packages[@]}" "${llvm_packages[@]}" clang libclang-rt-dev clang-format clang-tidy shellcheck
        abigail-tools git musl-tools pkgconf eslint node-css-tree tidy pyflakes3)
}

say() {
    echo "tools/dev: $*" >&2
}

need_packages() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        say "this is not Debian, so it is up to you to install the likes of: $*"
        return
    fi
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    ((EUID == 0)) || as_root=(sudo)
    say "installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
    rm -f build/*/configured # so that each tree finds them
}

# configure_tree TREE: configures build/TREE, unless it already has these options.
configure_tree() {
    local tree=build/$1 options=() flags
    case $1 in
    plain) options=(CC=gcc CXX=g++ --enable-werror --disable-static) ;;
    standalone | arm64 | musl) options=(CFLAGS=-O2 --enable-standalone --disable-static) ;;&
    arm64 | musl) "add_$1_options" ;;
    sanitized) flags="-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all" ;;&
    race) flags="-O1 -g -fsanitize=thread" ;;&
    fuzz) flags="-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all" ;;&
    sanitized | race | fuzz)
        options=(CC=clang CXX=clang++ "CFLAGS=$flags" "CXXFLAGS=$flags" --enable-werror --disable-static)
        ;;
    module)
        flags="-O1 -fsanitize=undefined -fno-sanitize-recover=all"
        options=(CC=gcc CXX=g++ "CFLAGS=-g1 $flags" --disable-static)
        ;;
    coverage)
        options=(CC=gcc CXX=g++ "CFLAGS=-O0 -g --coverage -fprofile-update=atomic" LDFLAGS=--coverage --disable-static)
        ;;
    esac
    # The LLVM module is slow to compile, and a stock clang could not load a sanitized one.
    [[ $1 == plain || $1 == release ]] || options+=(--without-llvm)
    [[ -e $tree/configured && $(<"$tree/configured") == "${options[*]}" ]] && return

    say "setting up $tree"
    [[ -e configure ]] || autoreconf --install
    mkdir -p "$tree"
    [[ ! -e $tree/Makefile ]] || make_in "$1" clean >/dev/null
    (cd "$tree" && ../../configure --quiet "${options[@]}")
    echo "${options[*]}" >"$tree/configured"
}

make_in() {
    make --silent --no-print-directory --jobs="$(nproc)" --directory="build/$1" "${@:2}"
}

# build TREE TARGET [VARIABLE...]. One target only: `all` starts a second make, which would race with another.
build() {
    configure_tree "$1"
    make_in "$@"
}

# make_variable TREE NAME: prints the words of a variable, one a line.
make_variable() {
    make_in "$1" Makefile >&2
    make_in "$1" --eval="print-variable: ; @printf '%s\\n' \$($2)" print-variable
}
