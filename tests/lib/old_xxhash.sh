#!/usr/bin/env bash
# configure rejects an xxHash whose XXH3 was not yet stable.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

# A copy, because configure refuses a source tree that is already configured.
mkdir include
cp -R "$SOURCE_DIR"/{configure,build-aux} .
cp "$SOURCE_DIR/include/inlay.h" include

# The next check fails too, which ends the run early.
echo '#error' >include/yaml.h

configure_with_xxhash() {
    echo "#define XXH_VERSION_NUMBER $1" >include/xxhash.h
    ./configure --cache-file=cache --disable-dependency-tracking CPPFLAGS=-Iinclude
}

run 1 configure_with_xxhash 704
assert_contains err "xxHash 0.8.0 or later is required"
run 1 configure_with_xxhash 800
assert_contains out "whether xxHash is 0.8.0 or later... yes"
assert_contains err "libyaml is missing"
