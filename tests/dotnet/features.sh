#!/usr/bin/env bash
# Many kinds of IL, from 8 threads, give the same answers under any script, on each runtime, tiered and not.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp Features.dll "$SOURCE_DIR/tests/dotnet/Features.cs"
tier_up_quickly
threads=8

passes() {
    run 0 inlay "$@" -- dotnet --fx-version "$runtime" Features.dll "$threads"
    assert_same out <<<"$((80 * threads)) checks passed"
}

passes_at_random() {
    local seed
    for seed; do
        echo "random script $seed on $runtime" >&2
        "$BUILD_DIR/tests/dotnet/scripts" random "$seed" recorded.xml random.inlay
        passes replay random.inlay --record steered.xml
        assert_matches err '^inlay: [0-9]{2,} inlines honoured'
    done
}

# Random scripts bring some methods to the JIT's limit on locals, where one more temporary loses an inline.
# Every tree must come back. Only the way to find the current processor may differ: the framework chooses it by
# timing itself as it starts, and the JIT reads that choice as a constant.
replays_alike() {
    passes replay "$1" --record replayed.xml
    inlay diff "$1" replayed.xml --json >difference.json || (($? == 1))
    (($(jq .totals.compared difference.json) > 500)) || fail "too few methods were compiled in both runs"
    jq -r 'def changes: .calls[]? | select(.name | test(":(Get|Refresh)CurrentProcessor") | not)
            | (select(.change != "none") | .name), changes;
        .methods[] | select(.a and .b and (.name | test("CurrentProcessor") | not)) | changes' difference.json >changes
    assert_empty changes
}

# More seeds: SEEDS="$(seq 50)" make check TESTS=tests/dotnet/features.sh
read -rd '' -a seeds <<<"${SEEDS:-2 4}" || true

for runtime in "${dotnet_runtimes[@]}"; do
    passes record --repeatable -o recorded.xml
    replays_alike recorded.xml
    for seed in "${seeds[@]}"; do
        passes_at_random "$seed"
        # What a random script led to is a recording like any other. But its deep trees touch many classes, and
        # threads race to initialise those, which decides what code is dead and how many temporaries there are.
        threads=1 passes_at_random "$seed"
        threads=1 replays_alike steered.xml
    done

    passes record -o recorded.xml
    for variant in tier0 tier1 'tier[01]\+instrumented' 'tier1\+osr@[0-9]+'; do
        assert_matches recorded.xml "<Variant>$variant</Variant>"
    done
    passes_at_random "${seeds[@]}"
done
