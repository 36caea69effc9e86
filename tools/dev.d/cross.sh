# shellcheck shell=bash
# What it takes to build for arm64 and for musl on Debian for x64. Sourced by tools/dev.
# shellcheck disable=SC2154 # the files beside it set those variables

arm64_root=$PWD/build/arm64-root
musl_libraries=$PWD/build/musl-libraries

# Unpacks Debian's libraries for arm64, with lists of packages of its own, so the machine's stay as they are.
unpack_arm64_root() {
    local work=$arm64_root/apt package
    local options=(-qq -o "Dir::State::lists=$work/lists" -o "Dir::State::status=$work/status" -o "Dir::Cache=$work"
        -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "APT::Sandbox::User=$(id -un)")
    say "unpacking Debian's libraries for arm64 into $arm64_root"
    rm -rf "$arm64_root"
    mkdir -p "$work"/{lists,archives}/partial
    touch "$work/status"
    apt-get "${options[@]}" update >&2
    apt-get "${options[@]}" install --download-only --no-install-recommends "${linked_packages[@]}" \
        libexpat1-dev libstdc++6 >&2
    for package in "$work"/archives/*.deb; do
        dpkg-deb --extract "$package" "$arm64_root"
    done
    rm -r "$work"
    echo "${linked_packages[*]}" >"$arm64_root/complete"
}

prepare_arm64() {
    need_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    grep -qsxF "${linked_packages[*]}" "$arm64_root/complete" || unpack_arm64_root
}

# A folder with only the libraries to link, so that the linker cannot take glibc by mistake. The module needs the
# shared unwinder, which the runtime has loaded.
prepare_musl() {
    local library
    need_packages musl-tools
    [[ $musl_libraries/libfortify.a -ot tools/package/fortify.c ]] || return 0
    mkdir -p "$musl_libraries"
    for library in lib{capstone,lzma,md,yaml,z,zstd}.a libgcc_s.so.1; do
        ln -sf "$(realpath "$(gcc -print-file-name="$library")")" "$musl_libraries/$library"
    done
    musl-gcc -O2 -fPIC -c -o "$musl_libraries/fortify.o" tools/package/fortify.c
    ar cr "$musl_libraries/libfortify.a" "$musl_libraries/fortify.o"
}

# These add to `options` for configure_tree.

add_arm64_options() {
    prepare_arm64
    options+=(--host=aarch64-linux-gnu "CC=aarch64-linux-gnu-gcc --sysroot=$arm64_root" CXX=no)
}

# musl-gcc leaves out the index of unwinding tables, without which no exception could pass through the module.
add_musl_options() {
    prepare_musl
    options+=("CC=musl-gcc -Wl,--as-needed" CXX=no "LDFLAGS=-L$musl_libraries -Wl,--eh-frame-hdr"
        "LIBS=-lfortify -l:libgcc.a -l:libgcc_s.so.1"
        "CPPFLAGS=-idirafter /usr/include -idirafter /usr/include/$(gcc -print-multiarch)")
}
