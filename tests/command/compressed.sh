#!/usr/bin/env bash
# Scripts compressed with gzip, xz and zstd, checked against those programs.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

for program in gzip xz zstd; do
    command -v "$program" >/dev/null || skip "$program is not installed"
done

inlay convert "$SAMPLES/x6-current.xml" -o app.xml
inlay convert app.xml -o app.yaml
inlay convert app.xml -o app.inlay
inlay show app.xml >shown

# refused MESSAGE FILE
refused() {
    run 2 inlay show --lenient "$2"
    assert_same err <<<"inlay: $2: $1"
    assert_empty out
    run 1 inlay check "$2"
    assert_contains err "$1"
}

for pair in gzip:gz xz:xz zstd:zst; do
    program=${pair%:*} ending=${pair#*:}

    # The endings choose the form and the compression. Reading goes by content, from any kind of file.
    for form in xml yaml inlay; do
        run 0 inlay convert app.xml -o "written.$form.$ending"
        assert_empty err
        "$program" -t "written.$form.$ending"
        "$program" -dc "written.$form.$ending" | cmp - "app.$form"

        "$program" <"app.$form" >packed
        inlay show packed | assert_same shown -
        inlay show - <packed | assert_same shown -
        inlay show <("$program" <"app.$form") | assert_same shown -
    done
    inlay convert app.xml --to yaml -o "named.${ending^^}"
    "$program" -dc <"named.${ending^^}" | cmp - app.yaml

    # Members may split the text anywhere, and may be empty.
    { head -c 700 app.xml | "$program" && "$program" </dev/null && tail -c +701 app.xml | "$program"; } >members
    inlay show members | assert_same shown -

    "$program" <app.xml >whole
    head -c -3 whole >short
    refused "the $program data is cut off; is it still being written or copied?" short
    { head -c 200 whole && printf 'damage' && tail -c +207 whole; } >changed
    refused "the $program data is damaged" changed
    { cat whole && printf 'damage' && tail -c +7 whole; } >second
    refused "the $program data is damaged" second
    "$program" </dev/null >empty
    run 2 inlay show empty
    assert_contains err "empty: the file is empty"

    ln -s /dev/full "full.xml.$ending"
    run 2 inlay convert app.xml -o "full.xml.$ending"
    assert_contains err "No space left on device"
done

# zstd's long windows, and the skippable frame that pzstd starts with.
{ printf '\x50\x2a\x4d\x18\x02\0\0\0ab' && zstd --long=28 <app.xml; } >unusual
inlay show unusual | assert_same shown -

# A plain script is still plain under a compressed name, and in a named pipe.
cp app.xml plain.xml.zst
inlay show plain.xml.zst | assert_same shown -
mkfifo pipe
cat app.xml >pipe &
inlay show pipe | assert_same shown -

# A place in an error is one in the decompressed text.
printf '<Method>\n<Token>z</Token></Method>\n' | gzip >mistake.gz
run 2 inlay show mistake.gz
assert_contains err "mistake.gz:2:1: Token must be"

# Other commands, and the names that are derived from a compressed one.
run 0 inlay diff written.xml.gz written.yaml.zst
run 0 inlay edit written.xml.xz --noinline '*' -o edited.yaml.zst
zstd -dc edited.yaml.zst >edited
assert_contains edited "methods:"
inlay convert written.xml.zst
cmp written.yaml app.yaml
run 0 inlay convert app.xml -o bare.gz
assert_empty err
gzip -dc bare.gz | cmp - app.xml
run 0 inlay convert app.xml -o odd.v2.gz
assert_contains err "the ending .v2.gz names no form"

# Endless input stops at the limit. A sanitizer's realloc copies, which would take several times the memory.
if ! grep -qa -e __asan_init -e __tsan_init "$BUILD_DIR/.libs/libinlay.so"; then
    head -c 64M /dev/zero | zstd >member
    run 2 inlay show <(while cat member; do :; done 2>/dev/null)
    assert_contains err "the zstd data holds more than the limit of 2048 MiB"
fi
