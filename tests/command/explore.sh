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

# Whatever the filters leave, a root has its own counts.
run 0 inlay explore new.yaml --failed -o part.html
assert_equal "$(page_data part.html '[.stats.inlines, .roots[0].inlines]')" '[0,2]'

# A method that only the new run took to tier 1 is a change only among all tiers.
echo 'methods: [{name: "A:M()", variant: tier0}]' >short.yaml
echo 'methods: [{name: "A:M()", variant: tier1, calls: [{name: "A:F()", offset: 1}]}]' >long.yaml
run 0 inlay explore long.yaml --diff short.yaml -o tiers.html
assert_equal "$(page_data tiers.html '.diff.totals.only_in_b')" 0
run 0 inlay explore long.yaml --diff short.yaml --all-tiers -o tiers.html
assert_equal "$(page_data tiers.html '.diff.totals.only_in_b')" 1
run 2 inlay explore long.yaml --all-tiers -o tiers.html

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

# ---- Which files are read, and how the page names them ----

mkdir -p secret/project/{src,.git} secret/beside
for file in project/src/A.cs project/.git/config beside/A.cs; do
    printf '%s\n' "text of" "$file" >"secret/$file"
done
top=$(pwd -P)/secret
cd secret/project
ln -s ../beside linked
ln -s ../../beside/A.cs src/Linked.cs
ln -s project ../alias

# source_of PATH CHECKSUM OPTION...: prints what the page calls a file, and the file's second line if it has that.
source_of() {
    jq -n --arg file "$1" --arg checksum "$2" '{methods: [{name: "A:F()", attributes: ({assembly: $file,
        process: $file, file: $file, "first-line": "1", "file-checksum": $checksum} | del(.[] | select(. == ""))),
        calls: [{name: "A:G()", offset: 1, inline: false, reason: "too many il bytes",
                 attributes: {"call-line": "1", "first-line": "2"}}]}]}' >one.yaml
    run 0 inlay explore one.yaml --source "${@:3}"
    page_data one.html . >data
    assert_lacks data secret
    jq -r '[.roots[0].file, .sources[0].lines[1][2] // "-"] | join(" ")' data
}

for path in src/A.cs "$top/project/src/A.cs" "$top/alias/src/A.cs" ../project/src/A.cs /_/src/A.cs /_1/src/A.cs; do
    assert_equal "$(source_of "$path" "")" "src/A.cs project/src/A.cs"
done
for path in ../beside/A.cs "$top/beside/A.cs" "$top/project/../beside/A.cs" /_/../beside/A.cs; do
    assert_equal "$(source_of "$path" "")" "A.cs -"
    assert_contains "$SCRATCH/err" "it is outside the current folder; name its folder with --source-folder"
done
for path in linked/A.cs src/Linked.cs .git/config; do
    assert_equal "$(source_of "$path" "")" "$path -"
done
assert_equal "$(source_of "$top/beside/A.cs" "" --source-folder ../beside)" "A.cs beside/A.cs"
assert_equal "$(source_of /_/A.cs "" --source-folder ../beside)" "A.cs beside/A.cs"
run 2 inlay explore --source-folder src/A.cs -- touch ran
assert_contains "$SCRATCH/err" "Not a directory"

# A checksum finds a file whose tree has moved, whatever its line endings, and rejects one that has changed.
assert_equal "$(source_of /secret/src/A.cs "")" "A.cs -"
for algorithm in sha256 sha1 md5; do
    checksum=$algorithm:$("${algorithm}sum" <src/A.cs | cut -d ' ' -f 1)
    assert_equal "$(source_of /secret/src/A.cs "$checksum")" "A.cs project/src/A.cs"
done
checksum=sha256:$(sed 's/$/\r/' src/A.cs | sha256sum | cut -d ' ' -f 1)
assert_equal "$(source_of 'C:\secret\src\A.cs' "$checksum")" "A.cs project/src/A.cs"
echo edited >>src/A.cs
assert_equal "$(source_of src/A.cs "$checksum")" "src/A.cs -"
assert_contains "$SCRATCH/err" "it has changed since the program was built"

# Files of one name stay apart, and neither a filter nor the old script brings a folder in.
cat >two.yaml <<END
methods:
- {name: "A:F()", attributes: {assembly: /secret/a/util.c, file: /secret/a/util.c, first-line: "1"}}
- {name: "A:G()", attributes: {assembly: /secret/b/util.c, file: /secret/b/util.c, first-line: "1"}}
END
run 0 inlay explore "$PWD/two.yaml" --diff "$PWD/two.yaml" --assembly '/secret/*/util.c'
assert_equal "$(page_data two.html '[.roots[].file]')" '["util.c","(2)/util.c"]'
page_data two.html . >data
assert_lacks data secret

# ---- What the page says of the program ----

# This one "records" a script, and makes a file with the page's name.
cat >compile <<'END'
#!/bin/sh
cp one.xml "$INLAY_RECORD" && echo mine >inlay.html
END
chmod +x compile
inlay convert one.yaml -o one.xml
run 0 inlay explore --host own -- "$PWD/compile" --password secret
assert_same inlay.html <<<mine
page_data inlay.2.html . >data
assert_lacks data secret
assert_equal "$(jq -c '[.title, .program]' data)" '["compile","--host own -- ./compile ARGUMENTS"]'
cp compile ../beside
run 0 inlay explore --host own -o - -- "$top/beside/compile"
assert_equal "$(page_data "$SCRATCH/out" .program)" '"--host own -- FOLDER/compile"'
run 0 inlay explore --host own --full-command -o - -- ./compile --password secret
assert_equal "$(page_data "$SCRATCH/out" .program)" '"--host own -- ./compile --password secret"'

# The run is not lost with its page.
mkdir runs
TMPDIR=$PWD/runs run 2 inlay explore --host own -o /dev/full -- ./compile
assert_contains "$SCRATCH/err" "run: inlay snapshot $(echo "$PWD"/runs/inlay-*) -o FILE"
run 0 inlay snapshot runs/inlay-* -o rescued.xml
grep -qF "A:G()" rescued.xml || fail "the recording was lost"
