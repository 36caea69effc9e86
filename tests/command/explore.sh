#!/usr/bin/env bash
# inlay explore: the file that it writes and the data in it. tests/browser has the page at work.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

cp "$SOURCE_DIR"/tests/data/shop/* .

# ---- Where the page goes ----

run 0 inlay explore new.yaml
assert_contains err "wrote new.html"
assert_empty out
inlay explore new.yaml -o - | assert_same new.html
run 0 inlay explore - <new.yaml
assert_equal "$(page_data inlay.html .title)" '"<stdin>"'
assert_equal "$(grep -cE '(src|href)="[^#d]|https?:|^(import|export) ' new.html || true)" 0

cp new.yaml kept.html
run 2 inlay explore kept.html
assert_contains err "the page would replace 'kept.html'"
run 2 inlay explore old.yaml -o new.yaml
assert_contains err "has the ending of a script"
assert_same new.yaml kept.html
run 2 inlay explore - --diff - <new.yaml
assert_contains err "only one of the scripts"
run 2 inlay explore new.yaml -o /dev/full
assert_contains err "No space left"

for name in page.{json,csv,txt,pdf,json.gz}; do
    run 2 inlay explore new.yaml -o "$name"
    assert_contains err "has the ending of another format; use .html"
done
run 0 inlay explore new.yaml -o page.htm.gz
gunzip <page.htm.gz | assert_same new.html
cp new.yaml bare
run 2 inlay explore bare -o ./bare
run 2 inlay explore -o both --record both -- true
assert_contains err "the page would replace 'both'"

# A name that inlay makes up replaces only an earlier page.
cp new.yaml index.yaml
echo '<title>inlay</title>' >index.html
ln -s absent index.2.html
ln -s new.html index.3.html
mkdir index.4.html
for _ in first again; do
    run 0 inlay explore index.yaml
    assert_contains err "wrote index.5.html"
done
assert_same index.html <<<'<title>inlay</title>'
[[ ! -e absent ]] || fail "a link was followed"
assert_equal "$(page_data new.html .title)" '"new.yaml"'
run 0 inlay explore <(cat new.yaml)
assert_contains err "wrote inlay.html"

# No run of a program is wasted.
run 2 inlay explore -o missing/page.html -- touch ran
run 2 inlay explore --diff missing.xml -- touch ran
[[ ! -e ran ]] || fail "the program was run"

# ---- Every form of script, and the filters ----

for form in xml inlay xml.zst; do
    inlay convert new.yaml -o "form.$form"
    run 0 inlay explore "form.$form"
    assert_equal "$(page_data form.html 'del(.title)')" "$(page_data new.html 'del(.title)')"
done

# A diff counts the new script alone, and counts all of it, even a root that is listed twice.
counts='[.stats | .methods, .inlines, .failures] + [.columns.counted | add]'
for script in "$SAMPLES"/{t0-offset-only.txt,t7-verbose.txt,replay-hex.xml,x6-two-runs-noise-no-footer.xml}; do
    run 0 inlay stats "$script" --json
    expected=$(jq -c '[.methods, .inlines, .failures, .methods + .inlines + .failures]' out)
    for diff in "" --diff=old.yaml "--diff=$SAMPLES/x6-current.xml"; do
        run 0 inlay explore "$script" ${diff:+"$diff"} -o sample.html
        assert_equal "$(page_data sample.html "$counts")" "$expected"
    done
done

run 0 inlay explore new.yaml --callee Money:Round --method Total -o part.html
assert_equal "$(page_data part.html '[.methods[].member]')" '["Total","Price","Round"]'
assert_equal "$(page_data part.html '[.stats.inlines, .filters]')" "[1,\"--callee 'Money:Round' --method Total\"]"
run 0 inlay explore new.yaml --diff old.yaml --callee Tax:Table -o part.html
assert_equal "$(page_data part.html '[.methods[].member, .diff.totals.lost]')" '["Total","Rate","Table",1]'

for filters in "--method Nothing" "--method Nothing --diff old.yaml" "--method Clear --failed"; do
    # shellcheck disable=SC2086 # several words
    run 1 inlay explore new.yaml $filters -o none.html
    [[ ! -e none.html ]] || fail "$filters gave a page"
done

# ---- Source text ----

assert_equal "$(page_data new.html .sources)" null
run 0 inlay explore new.yaml --source -o clean.html
assert_contains err "source text from 1 file"
assert_equal "$(page_data clean.html '[.sources[].lines[][0]]')" "[$(seq -s, 4 15),$(seq -s, 18 23)]"
assert_equal "$(page_data clean.html '.sources[0].lines[4]')" '[8,8,"int sum = 0;"]'

mv Shop.cs clean.cs
for saving in "sed 's/$/\r/'" "tr '\n' '\r'" "sed '1s/^/\xef\xbb\xbf/'" "unexpand -t4 --first-only" "head -c -1" \
    "iconv -t UTF-16" "sed '1s/^/\xef\xbb\xbf/' | iconv -f UTF-8 -t UTF-16BE"; do
    bash -c "$saving" <clean.cs >Shop.cs
    run 0 inlay explore new.yaml --source -o saved.html
    cmp saved.html clean.html || fail "the page differs after: $saving"
done

rm Shop.cs
run 0 inlay explore new.yaml --source
assert_contains err "warning: cannot read the source file 'Shop.cs': No such file"
mkfifo Shop.cs
run 0 inlay explore new.yaml --source
assert_contains err "it is not a regular file"
run 0 inlay explore old.yaml --source
assert_contains err "the script names no source files"
