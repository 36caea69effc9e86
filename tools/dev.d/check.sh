# shellcheck shell=bash
# Lint, the tests in each configuration, the ABI and coverage. Sourced by tools/dev.

# shellcheck source=tools/dev.d/build.sh
. tools/dev.d/build.sh

abi_file=lib/libinlay.abi
source_folders=(bench examples include lib tests tools)

# verdict NAME COMMAND...: runs one check, and prints its result as Automake does a test's.
verdict() {
    local status=0
    "${@:2}" || status=$?
    case $status in
    0) echo "PASS: $1" ;;
    77) echo "SKIP: $1" ;;
    *) echo "FAIL: $1" && return 1 ;;
    esac
}

# each_source PATTERN COMMAND...: runs the command on the files whose names match, on every processor.
each_source() {
    find "${source_folders[@]}" -regextype posix-extended -type f -regex "$1" -print0 | sort -z |
        xargs -0 -P "$(nproc)" -n 4 bash -c "$2" -
}

# Debian has the libraries that we use only for glibc, so this does not link.
compile_for_musl() {
    local flags="-include build/plain/config.h -Iinclude -Ilib -iquote tools/inlay -iquote tools/modules"
    flags+=" -idirafter /usr/include -idirafter /usr/include/$(gcc -print-multiarch)"
    each_source '(lib|tools/inlay)/.*\.c' "musl-gcc -std=c11 -fsyntax-only -Werror $flags \"\$@\""
}

lint_page() {
    local web=tools/inlay/report/page/web
    # A Node.js that is not Debian's does not look there by itself.
    local -x NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs
    eslint --no-eslintrc --config tools/dev.d/eslint.json --format unix "$web" tools/dev.d/*.js &&
        node tools/dev.d/lint_css.js "$web"/*.css &&
        tidy -quiet -errors "$web/page.html"
}

part_lint() {
    local status=0 flags="-include build/plain/config.h -Iinclude -Ilib -Itests -iquote tools/inlay -iquote tools/modules -I."
    # At its default depth of search, the static analyser alone takes a quarter of the whole check.
    flags+=" -Xclang -analyzer-config -Xclang max-nodes=30000"
    configure_tree plain
    make_in plain config.h
    # shellcheck disable=SC2016 # each_source expands them
    {
        verdict clang-format each_source '.*\.(c|h|cpp)' 'clang-format --dry-run --Werror "$@"' || status=1
        verdict rooms tools/rooms || status=1
        verdict page lint_page || status=1
        verdict pyflakes each_source '.*\.py' 'pyflakes3 "$@"' || status=1
        verdict musl compile_for_musl || status=1
        verdict shellcheck each_source '.*\.sh|tools/[a-z]+' 'shellcheck "$@" .ci/run' || status=1
        verdict clang-tidy each_source '.*\.c' \
            "clang-tidy --quiet \"\$@\" -- -std=c11 -fno-caret-diagnostics $flags -DSAMPLES_DIR='\"\"'" || status=1
        # LLVM's headers would take it minutes, so the files that use them are left to the compiler's warnings.
        verdict "clang-tidy, C++" each_source '(bench/.*|tools/modules/llvm/(judge|root))\.cpp' \
            "clang-tidy --quiet \"\$@\" -- -std=c++17 -fno-caret-diagnostics $flags" || status=1
    }
    return "$status"
}

# The tests on .NET, LLVM and Chromium are slow, so only the plain part runs them all.
quick_tests() {
    make_variable "$1" TESTS | grep -vE '^tests/(dotnet|llvm|browser)/' | xargs
}

part_plain() {
    setup_dotnet || say "there is no .NET, so its tests will be skipped"
    build plain check VERBOSE=1
}

part_abi() {
    if [[ $(uname -m) != x86_64 ]]; then
        say "$abi_file describes x86-64, so there is nothing to compare with on this machine"
        return
    fi
    build plain libinlay.la
    describe_abi build/plain/libinlay.abi
    verdict abidiff abidiff --harmless "$abi_file" build/plain/libinlay.abi
}

part_installed() {
    setup_dotnet || true # the test says what it leaves out
    build plain dist
    verdict tests/install/installed.sh env BUILD_DIR=build/plain bash tests/install/installed.sh
}

part_packages() {
    setup_dotnet || say "there is no .NET, so its tests will be skipped"
    verdict tests/install/packages.sh bash tests/install/packages.sh
}

part_nuget() {
    local test status=0
    setup_dotnet || say "there is no .NET, so its tests will be skipped"
    build plain
    for test in tests/nuget/*.sh; do
        verdict "$test" env --default-signal BUILD_DIR=build/plain bash "$test" || status=1
    done
    return "$status"
}

# The plain part checks the findings of why only on the newest .NET.
part_runtimes() {
    setup_dotnet || say "there is no .NET, so its tests will be skipped"
    build plain
    ALL_RUNTIMES=1 make_in plain check VERBOSE=1 TESTS=tests/dotnet/findings.sh
}

# The plain part tests the LLVM module only on LLVM 19, and without other build tools.
part_llvm() {
    local test status=0 on_newest=(calls checkouts clang numbers steering tools builds)
    build plain
    verdict tests/llvm/builds.sh env --default-signal BUILD_DIR=build/plain bash tests/llvm/builds.sh || status=1
    for test in "${on_newest[@]}"; do
        verdict "tests/llvm/$test.sh on LLVM 22" \
            env --default-signal BUILD_DIR=build/plain INLAY_LLVM=22 bash "tests/llvm/$test.sh" || status=1
    done
    if [[ -e build/plain/.libs/inlay-llvm-$(rustc -vV 2>/dev/null | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p').so ]]; then
        verdict tests/llvm/rust.sh env --default-signal BUILD_DIR=build/plain bash tests/llvm/rust.sh || status=1
    else
        say "there is no rustc whose LLVM has a module, so Rust is not tested"
    fi
    return "$status"
}

# distcheck builds and tests everything once more, so it doubles as the run of the portable path.
part_distcheck() {
    configure_tree plain
    verdict distcheck make_in plain distcheck VERBOSE=1 TESTS="$(quick_tests plain)" \
        DISTCHECK_CONFIGURE_FLAGS="--quiet CC=gcc CXX=g++ CFLAGS=-O1 CXXFLAGS=-O0 --disable-simd --without-llvm --enable-werror"
}

part_sanitized() {
    configure_tree sanitized
    make_in sanitized check VERBOSE=1 TESTS="$(quick_tests sanitized)"
}

# AddressSanitizer cannot be loaded into a running .NET process, but gcc's UndefinedBehaviorSanitizer can.
part_module() {
    local tests=(tests/dotnet/{features,sites}.sh) libraries
    setup_dotnet || say "there is no .NET, so its tests will be skipped"
    configure_tree module
    if [[ -z $(make_variable module check_LTLIBRARIES) ]]; then
        say "the .NET module is not built on this machine"
        return
    fi
    mapfile -t libraries < <(make_variable module check_LTLIBRARIES)
    make_in module inlay inlay-coreclr.la tests/dotnet/scripts "${libraries[@]}"
    make_in module check-TESTS VERBOSE=1 check_PROGRAMS= TESTS="${tests[*]}"
}

part_race() {
    local programs
    configure_tree race
    mapfile -t programs < <(make_variable race race_programs)
    make_in race inlay "${programs[@]}"
    make_in race check-TESTS VERBOSE=1 check_PROGRAMS= TESTS="${programs[*]} tests/command/query.sh"
}

# Runs the parts in turn. Each leaves its output in build/PART.log, and its status and seconds in PART.result.
run_parts() {
    local part start
    for part; do
        start=$SECONDS
        say "checking: $part"
        # Testing the status with || or if would turn off errexit inside the part.
        set +e
        (
            set -e
            "part_$part"
        ) 2>&1 | tee "build/$part.log"
        echo "${PIPESTATUS[0]} $((SECONDS - start))" >"build/$part.result"
        set -e
    done
}

# Much of a part keeps only one processor busy, so those that do not build in build/plain run beside the rest.
run_in_two_lanes() {
    local part first=() second=()
    for part; do
        case $part in
        lint | sanitized | module | race | orders) second+=("$part") ;;
        *) first+=("$part") ;;
        esac
    done
    if ((${#first[@]} == 0 || ${#second[@]} == 0)); then
        run_parts "$@"
        return
    fi
    build plain config.h # both lanes need it, and the files that Automake generates
    run_parts "${second[@]}" >build/second-lane.out 2>&1 &
    run_parts "${first[@]}"
    wait "$!"
    cat build/second-lane.out
}

# count_tests PATTERN PART: a failed script is named both with and without its ending.
count_tests() {
    { grep -aE "^($1): " "build/$2.log" || true; } | sed 's/\.sh$//' | sort -u | wc -l
}

# Adds a part to `passed`, `failed`, `skipped` and `summary`. One that broke before any test is one failure.
tally_part() {
    local status seconds failures verdict=ok
    read -r status seconds <"build/$1.result"
    failures=$(count_tests 'FAIL|ERROR|XPASS' "$1")
    ((status == 0 || failures > 0)) || failures=1
    ((failures == 0)) || verdict="FAILED: build/$1.log"
    passed=$((passed + $(count_tests PASS "$1")))
    skipped=$((skipped + $(count_tests SKIP "$1")))
    failed=$((failed + failures))
    summary+=("$(printf '%-10s %4d s  %s' "$1" "$seconds" "$verdict")")
}

job_check() {
    local part passed=0 failed=0 skipped=0 summary=()
    if [[ ${1-} == platforms ]]; then
        job_platforms "${@:2}"
        return
    fi
    (($#)) || set -- lint plain abi race
    for part; do
        declare -F "part_$part" >/dev/null || { say "there is no part '$part'" && exit 2; }
    done
    need_packages "${check_packages[@]}"
    [[ " $* " != *" llvm "* ]] || need_packages clang-22 lld-22 llvm-22-dev cmake sccache
    mkdir -p build
    run_in_two_lanes "$@"
    for part; do
        tally_part "$part"
    done

    printf '%s\n' "" "${summary[@]}"
    ((skipped == 0)) || echo "$skipped skipped${CI:+, which in CI is a failure}"
    [[ -z ${CI-} ]] || failed=$((failed + skipped))
    echo "$passed passed, $failed failed"
    ((failed == 0))
}

job_platforms() {
    (($#)) || set -- installed packages nuget runtimes llvm firefox distcheck sanitized module \
        dotnet11 musl arm64 orders
    job_check "$@"
}

job_lint() {
    job_check lint
}

# Only what inlay.h shows, with nothing of the machine that built it.
describe_abi() {
    abidw --header-file include/inlay.h --drop-private-types --exported-interfaces-only --drop-undefined-syms \
        --no-corpus-path --no-comp-dir-path --no-show-locs --short-locs --no-elf-needed --type-id-style hash \
        --out-file "$1" build/plain/.libs/libinlay.so
}

job_abi() {
    need_packages "${build_packages[@]}" abigail-tools
    build plain libinlay.la
    describe_abi "$abi_file"
    say "wrote $abi_file"
}

# report_coverage FOLDER LEAST: lists the folder's files, and fails if under LEAST percent of its lines ran.
report_coverage() {
    local lines=build/coverage/$1.info
    lcov --quiet --extract build/coverage/all.info "$(pwd -P)/$1/*" --output-file "$lines"
    lcov --list "$lines"
    awk -F: -v folder="$1" -v least="$2" '/^LF:/ { lines += $2 } /^LH:/ { hit += $2 } END {
        printf "%.1f%% of the lines in %s/ ran; at least %d%% must\n", 100 * hit / lines, folder, least
        exit 100 * hit < least * lines
    }' "$lines"
}

job_coverage() {
    local tree=build/coverage status=0
    local folders=(--directory "$tree/lib" --directory "$tree/tools")
    need_packages "${test_packages[@]}" lcov
    setup_dotnet || say "there is no .NET, so most of its module will not run"
    configure_tree coverage
    find "$tree" -name '*.gcda' -delete
    # Tests that limit the size of files, or change user, would see complaints about the counters' files.
    GCOV_ERROR_FILE=/dev/null make_in coverage check VERBOSE=1 || status=1
    lcov --quiet --capture --initial "${folders[@]}" --output-file "$tree/none.info"
    lcov --quiet --capture "${folders[@]}" --output-file "$tree/run.info"
    lcov --quiet -a "$tree/none.info" -a "$tree/run.info" --output-file "$tree/all.info"
    report_coverage lib 95 || status=1
    report_coverage tools 90 || status=1
    genhtml --quiet --output-directory "$tree/html" "$tree"/{lib,tools}.info
    say "each line is in $tree/html/index.html"
    return "$status"
}
