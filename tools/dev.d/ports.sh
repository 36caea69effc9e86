# shellcheck shell=bash
# The tests on .NET 11, arm64 and musl, whose runtimes come from NuGet. Sourced by tools/dev.
# shellcheck disable=SC2154 # the files beside it set those variables

runtimes_folder=$PWD/build/runtimes

# unpack_runtimes RUNTIME-IDENTIFIER VERSION...: lays them out, oldest first, as an installation that lacks only `dotnet`.
unpack_runtimes() {
    local root=$runtimes_folder/$1 name=microsoft.netcore.app.runtime.$1 version package framework
    [[ ! -e $root/versions || $(<"$root/versions") != "${*:2}" ]] || return 0
    say "installing .NET ${*:2} for $1 into $root"
    rm -rf "$root"
    mkdir -p "$root"/{work,host/fxr/"${*: -1}"}
    DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
        "$INLAY_DOTNET" restore tests/platforms/Runtimes.csproj --disable-build-servers --verbosity quiet \
        --packages "$root/work" --artifacts-path "$root/work" "-p:Package=$name" "-p:Versions=${*:2}" >&2
    for version in "${@:2}"; do
        package=$root/work/$name/$version/runtimes/$1 framework=$root/shared/Microsoft.NETCore.App/$version
        mkdir -p "$framework"
        mv "$package"/native/* "$package"/lib/*/* "$framework"
        mv "$framework/libhostfxr.so" "$root/host/fxr/${*: -1}"
    done
    rm -r "$root/work"
    echo "${*:2}" >"$root/versions"
}

# link_dotnet RUNTIME-IDENTIFIER COMPILER...: gives it a `dotnet`, and the SDK for the C# compiler.
link_dotnet() {
    local root=$runtimes_folder/$1 host
    host=$(echo "$root"/host/fxr/*)
    "${@:2}" -o "$root/dotnet" tests/platforms/dotnet.c -L"$host" -lhostfxr -Wl,-rpath,"$host",--allow-shlib-undefined
    ln -sfn "$(dirname "$(realpath "$INLAY_DOTNET")")/sdk" "$root/sdk"
}

# Like `verdict`, but it returns once the check has started on a free processor. A part must `wait` for them all.
start_verdict() {
    while (($(jobs -pr | wc -l) >= $(nproc))); do
        wait -n || true # the totals count the line that says FAIL
    done
    verdict "$@" &
}

# test_on FOLDER MAJORS TEST...: starts the tests with the `dotnet` in that folder.
test_on() {
    local test
    for test in "${@:3}"; do
        start_verdict "$test on ${1##*/}, .NET $2" env --default-signal BUILD_DIR=build/plain INLAY_DOTNET_FOR_CSC="$INLAY_DOTNET" \
            INLAY_DOTNET="$1/dotnet" INLAY_DOTNET_VERSIONS="$2" bash "$test"
    done
}

# can_port NAME: whether this machine can build and run for the other platforms. If not, the part is skipped.
can_port() {
    [[ $(uname -m) == x86_64 ]] && command -v apt-get >/dev/null && setup_dotnet && return
    echo "SKIP: $1, which needs Debian on x64 and a .NET SDK"
    return 1
}

# The tests use the command of a tarball, and some helpers of the plain build.
prepare_packages() {
    package_folder=build/port-packages builds_folder=build/port-packages/builds
    job_package "$@" >/dev/null
    build plain
    export PACKAGES=$PWD/$package_folder
}

part_dotnet11() {
    local root=$runtimes_folder/linux-x64
    can_port dotnet11 || return 0
    unpack_runtimes linux-x64 11.0.0
    link_dotnet linux-x64 gcc
    build plain
    make_in plain tests/dotnet/{precompiled_names,slow_library.la,witness.la} tests/support/list_rules
    DOTNET_ROLL_FORWARD=Major test_on "$root" 11 tests/platforms/{steering,dotnet11}.sh \
        tests/dotnet/{compiler,profiles,stacks,runtime-state,sites,reasons,evidence,precompiled}.sh
    wait
}

part_musl() {
    local root=$runtimes_folder/linux-musl-x64 library
    can_port musl || return 0
    unpack_runtimes linux-musl-x64 8.0.34 9.0.23 10.0.15 11.0.0
    prepare_packages linux-musl-x64
    mkdir -p "$root/lib"
    for library in libstdc++.so.6 libgcc_s.so.1; do
        ln -sf "$(realpath "$(gcc -print-file-name="$library")")" "$root/lib/$library"
    done
    ln -sf /lib/ld-musl-x86_64.so.1 "$root/lib/ld-linux-x86-64.so.2"
    link_dotnet linux-musl-x64 musl-gcc -D_GNU_SOURCE -rdynamic tests/platforms/glibc_extras.c

    export INLAY=$PWD/$builds_folder/linux-musl-x64/bin/inlay LD_LIBRARY_PATH=$root/lib
    test_on "$root" "8 9 10 11" tests/platforms/steering.sh
    test_on "$root" 10 tests/platforms/musl.sh tests/dotnet/stacks.sh
    wait
}

# emulate PROGRAM SCRIPT: writes a script that runs an arm64 program, so the kernel need not know of the emulator.
emulate() {
    printf '#!/bin/sh\nexec qemu-aarch64 -cpu neoverse-n1 -L "%s" "%s" "$@"\n' "$arm64_root" "$1" >"$2"
    chmod +x "$2"
}

link_library_tests_for_arm64() {
    aarch64-linux-gnu-gcc --sysroot="$arm64_root" -include build/arm64/config.h -Itests/platforms/runner -Iinclude -Ilib \
        -Itests -I. -DSAMPLES_DIR="\"$PWD/tests/data/samples\"" -o build/arm64/tests/library \
        tests/platforms/runner/runner.c tests/lib/*.c tests/support/exercise.c bench/file_scan.c \
        build/arm64/.libs/libcode.a -l:libyaml.a -l:libexpat.a -lm
}

part_arm64() {
    local root=$runtimes_folder/linux-arm64 emulated=$runtimes_folder/qemu-arm64 programs program
    can_port arm64 || return 0
    need_packages qemu-user
    unpack_runtimes linux-arm64 8.0.31 9.0.23 10.0.15 11.0.0
    prepare_packages linux-musl-x64 linux-arm64
    link_dotnet linux-arm64 aarch64-linux-gnu-gcc
    mkdir -p "$emulated"
    ln -sf -t "$emulated" "$root"/{sdk,shared}
    emulate "$root/dotnet" "$emulated/dotnet"
    emulate "$PWD/$builds_folder/linux-arm64/bin/inlay" "$emulated/inlay"

    programs=(tests/race/{image,parts,reload,stall})
    make_in arm64 "${programs[@]}"
    link_library_tests_for_arm64
    for program in tests/library "${programs[@]}"; do
        start_verdict "$program on arm64" qemu-aarch64 -L "$arm64_root" "build/arm64/$program"
    done

    export INLAY=$emulated/inlay
    test_on "$emulated" "8 9 10 11" tests/platforms/steering.sh
    test_on "$emulated" 10 tests/platforms/arm64.sh
    wait
}

part_orders() {
    verdict tests/platforms/memory_orders.sh bash tests/platforms/memory_orders.sh
}
