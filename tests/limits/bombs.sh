#!/usr/bin/env bash
# A small compressed file that holds too much is refused in little memory, and padding is not damage.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

for program in gzip xz zstd; do
    command -v "$program" >/dev/null || skip "$program is not installed"
done

inlay show "$SAMPLES/x6-current.xml" >shown
for zeros in 1 512 200000; do
    { gzip -c "$SAMPLES/x6-current.xml" && head -c "$zeros" /dev/zero; } >padded
    inlay show padded | assert_same shown -
    inlay show <(cat padded) | assert_same shown -
done
echo more >>padded
run 2 inlay show padded
assert_contains err "the gzip data is damaged"

# A sanitizer reserves more address space than any cap allows.
if grep -qa -e __asan_init -e __tsan_init "$BUILD_DIR/.libs/libinlay.so"; then
    exit 0
fi

capped() {
    (ulimit -v 1048576 && inlay "$@")
}

for program in gzip xz zstd; do
    head -c 10M /dev/zero | tr '\0' ' ' | "$program" -1 >bomb
    for _ in {1..8}; do
        cat bomb bomb >doubled
        mv doubled bomb
    done
    run 2 capped show bomb
    assert_contains err "bomb: the $program data holds more than the limit of 2048 MiB"
    run 2 capped show - < <(cat bomb)
    assert_contains err "<stdin>: the $program data holds more than the limit of 2048 MiB"
done
