# shellcheck shell=bash
# The tests of the page in a second browser. Sourced by tools/dev.

# Debian has no geckodriver, so it comes from conda-forge. Without micromamba, the tests are skipped.
setup_firefox() {
    local prefix=$PWD/build/geckodriver
    need_packages firefox-esr
    PATH=$PATH:$prefix/bin
    command -v geckodriver >/dev/null || ! command -v micromamba >/dev/null ||
        micromamba create -y -q -p "$prefix" --override-channels -c conda-forge geckodriver >&2
}

# The plain part runs page.sh in Chromium. dotnet.sh is slower, and runs only here.
part_firefox() {
    setup_firefox
    setup_dotnet || say "there is no .NET, so its tests will be skipped"
    build plain
    INLAY_BROWSER=firefox make_in plain check-TESTS VERBOSE=1 check_PROGRAMS= \
        TESTS="tests/browser/page.sh tests/browser/dotnet.sh"
}
