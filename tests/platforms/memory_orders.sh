#!/usr/bin/env bash
# The lock's memory orders suffice on a processor that reorders, and the model checker can tell: it finds a fault
# when one of them is weakened. An emulator on x64 would show nothing of this.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

model=$SOURCE_DIR/tests/platforms/model
gcc -O2 -c "$model/weak_memory.c"

# Two holds show all that 64 do.
copy_lock() {
    mkdir -p engine
    cp "$SOURCE_DIR"/lib/engine/lock.[ch] engine
    sed -i 's/HOLD_COUNT = 64/HOLD_COUNT = 2/' engine/lock.h
    assert_contains engine/lock.h 'HOLD_COUNT = 2'
}

compile() {
    gcc -O1 -fsanitize=thread -D_GNU_SOURCE -DHAVE_SCHED_GETCPU -I. -I"$SOURCE_DIR/lib" -I"$SOURCE_DIR/include" \
        -c "$model/lock_scenario.c"
    gcc -o lock_scenario lock_scenario.o weak_memory.o
}

# One reader, two on one core, and two on different cores.
explore() {
    ./lock_scenario 1 1 4 && ./lock_scenario 2 2 2 && ./lock_scenario 2 1 2
}

copy_lock
compile
run 0 explore
cat out

# fails_with FILE LINE ORDER
fails_with() {
    copy_lock
    sed -i "$2s/memory_order_[a-z_]*/memory_order_$3/" "engine/$1"
    compile
    run 1 explore
    echo "$1:$2 as $3: $(tail -n 1 out)"
}

weakened=0
while IFS=: read -r file line order; do
    if [[ $order == *acq_rel ]]; then
        # The writer that closes a hold has nothing to release which opening it had not released already.
        sed -n "${line}p" "$SOURCE_DIR/lib/engine/$file" | grep -q 'balance, owed' || fails_with "$file" "$line" acquire
        fails_with "$file" "$line" release
    else
        fails_with "$file" "$line" relaxed
    fi
    weakened=$((weakened + 1))
done < <(cd "$SOURCE_DIR/lib/engine" && grep -noE 'memory_order_(acquire|release|acq_rel)' lock.[ch])
((weakened >= 10)) || fail "only $weakened orders were found"
