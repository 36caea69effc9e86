# shellcheck shell=bash
# What the tests of offered rules share. It follows cli.sh.

# list_rules RECORDING: the rule for each call must be exact. The file `rules` gets them, as options.
list_rules() {
    run 0 "$BUILD_DIR/tests/support/list_rules" "$1"
    assert_lacks out inexact
    sed 's/^exact //' out >rules
}

# changes OLD NEW: prints the path of each call that one recording inlines and the other refuses.
changes() {
    # shellcheck disable=SC2016 # these are variables of jq
    local filter='def calls($path): .calls[]? | ($path + [.name + "@\(.offset)" | sub("\\(.*@"; "@")]) as $here
        | [($here | join(" > ")), .inline], calls($here);
        map([.methods[] | calls([.name]) | {(.[0]): .[1]}] | add) | .[0] as $old | .[1]
        | to_entries[] | select($old[.key] != null and $old[.key] != .value) | .key'
    jq -rs "$filter" <(inlay show "$1" --json) <(inlay show "$2" --json)
}

# replay_each_rule RECORDING ARGUMENT...: in a live replay, each rule on standard input must decide one call,
# and change the one that it changes in the recording.
replay_each_rule() {
    local recording=$1 line rule
    shift
    while read -r line; do
        eval "rule=($line)"
        run 0 inlay edit "$recording" "${rule[@]}" -o edited.xml
        run 0 inlay replay "${rule[@]}" --verify --record replayed.xml "$@" </dev/null
        assert_matches err '(forced|vetoed|matched) 1 call'
        changes "$recording" edited.xml >wanted
        assert_equal "$(wc -l <wanted)" 1
        changes "$recording" replayed.xml >changed
        assert_contains changed "$(cat wanted)"
    done
}
