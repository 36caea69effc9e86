#!/usr/bin/env bash
# inlay query
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

cp "$SAMPLES/x6-current.xml" app.xml
main=06000001:f793b2d0 get=06000003:d48cf4e1@24

cat >cases <<END
inline $main
inline $main $get
inline $main $get 06000004:d5e3a089@1
noinline $main $get 06000005:d8e77170@9
unlisted $main $get 06000005:d8e77170@9 06000004:d5e3a089@1
unlisted $main 06000004:d5e3a089@1
unlisted $main 06000003:d48cf4e1@25
unlisted $main 06000003:d48cf4e2@24
inline $main 06000006:c39b1799@?
inline $main 06000006:c39b1799@4294967295
unlisted $main 06000006:c39b1799@0
inline 6000001:0 0:d48cf4e1@024
inline 0x06000001:0XF793B2D0
unlisted 0:0
unlisted 06000099:1 $get
END
cut -d' ' -f1 cases >answers
cut -d' ' -f2- cases >paths

inlay query app.xml <paths | assert_same answers
inlay query - paths <app.xml | assert_same answers
inlay query "$SAMPLES/x3-decimal-policy-prejit.xml" paths | assert_same answers
run 0 inlay query app.xml </dev/null
assert_empty out

# Ids and variants tell apart what tokens and hashes cannot.
cat >ids.yaml <<END
methods:
- {token: 1, id: 0xf000000000000001, variant: tier1, calls: [{id: 2, offset: 3}]}
- {token: 1, id: 0xf000000000000001, variant: tier1+osr@42, calls: [{id: 2, offset: 3, inline: false}]}
- {token: 1, id: 5, variant: tier0+optimised}
- {id: 6, variant: 0x100}
END
cat >by-id <<END
inline #f000000000000001/tier1 #2@3
noinline 1:0#0xF000000000000001/OSR@42+Tier1 #2@3
unlisted #f000000000000001/tier1+osr@43
unlisted #f000000000000001/tier1 #4@3
inline #5/tier0+optimised
inline #5/any
unlisted #5/tier0
unlisted 2:0#5
inline #6/0x100
unlisted #6/0x200
END
run 0 inlay query ids.yaml <(cut -d' ' -f2- by-id)
cut -d' ' -f1 by-id | assert_same out

# As people save and type it: a byte-order mark, CRLF, tabs, blank lines, no last line end.
{
    printf '\xef\xbb\xbf'
    sed 's/ /\t /g; s/^/ /; s/$/ \r\n\r/' paths | head -c -4
} >typed
inlay query app.xml typed | assert_same answers

# Threads keep the order, over many batches, from a file and from a pipe.
awk '{ line[NR] = $0 } END { srand(1); for (i = 0; i < 100000; i++) print line[1 + int(rand() * NR)] }' cases >many
cut -d' ' -f1 many >answers
cut -d' ' -f2- many >paths
for threads in 1 2 7; do
    inlay query app.xml --threads "$threads" <paths | assert_same answers
    inlay query app.xml --threads "$threads" < <(cat paths) | assert_same answers
done

# The first bad line is the one named, and exactly the answers before it are printed.
sed '70000s/^/!/; 90000s/^/!/' paths >damaged
run 2 inlay query app.xml damaged --threads 4
assert_same err <<<"damaged:70000:1: expected a token, in hex"
head -n 69999 answers | assert_same out

# Each answer comes before the next question.
mkfifo questions replies
inlay query app.xml --threads 3 <questions >replies &
exec 3>questions 4<replies
for pair in "inline $main" "unlisted 1:2" "inline $main $get"; do
    echo "${pair#* }" >&3
    read -r -t 60 reply <&4
    assert_equal "$reply" "${pair%% *}"
done
exec 3>&-
wait $!

refused() {
    run 2 inlay query app.xml < <(printf '%s\n\n%b\n' "$main" "$1")
    assert_contains err "<stdin>:3:$2"
    assert_same out <<<inline
}
refused "Main" "1: expected a token"
refused "1" "2: expected ':'"
refused "1:" "3: expected a hash"
refused "1:0x" "3: expected a hash"
refused "100663297:1" "1: tokens and hashes are hex, and fit in 32 bits"
refused "#" "2: expected an id"
refused "#10000000000000000" "2: expected an id, in hex, that fits in 64 bits"
refused "#1/tier2" "4: expected a variant"
refused "#1/osr@16777216" "16: the offset of a variant fits in 24 bits"
refused "#1 #2/tier1@3" "6: expected '@'"
refused "1:2@3" "4: expected a space after the root"
refused "1:2\\0" "4: expected a space after the root"
refused "1:2 3:4" "8: expected '@'"
refused "1:2 3:4@" "9: expected a decimal offset"
refused "1:2 3:4@-1" "9: expected a decimal offset"
refused "1:2 3:4@1a" "10: expected a space after the offset"
refused "1:2 3:4@?5:6@7" "10: expected a space after the offset"
refused "1:2 3:4@4294967296" "9: offsets fit in 32 bits"
refused "1:2 3:4@18446744073709551617" "9: offsets fit in 32 bits"
refused "$(printf '%300000s' 1:2)" "262144: a line may be at most 256 KiB long"

run 2 inlay query app.xml < <(iconv -t UTF-16 <<<"$main")
assert_contains err "<stdin>:1:1: this is UTF-16"
run 2 inlay query - <app.xml
assert_contains err "cannot both come from standard input"
run 2 inlay query app.xml missing
assert_contains err "missing: No such file"
run 2 inlay query app.xml .
assert_contains err ".: Is a directory"
