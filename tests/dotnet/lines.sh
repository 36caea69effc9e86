#!/usr/bin/env bash
# Source lines from portable PDBs, and what happens when a PDB is missing, stale or damaged.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

# The program's PDB is beside it, and the library's is embedded.
mkdir "my app" rebuilt
cd "my app"
here=$(pwd -P)
library=$SOURCE_DIR/tests/dotnet/LinesLibrary.cs
compile_csharp library.dll -debug:embedded -target:library "$library"
compile_csharp app.dll -debug:portable -r:library.dll "$SOURCE_DIR/tests/dotnet/Lines.cs"
compile_csharp ../rebuilt/library.dll -debug:portable -target:library -define:REBUILT "$library"
cd ..
cp "$here/app.pdb" good.pdb

lines() {
    python3 "$SOURCE_DIR/tests/dotnet/lines.py" "$@" >lines
}

cat >expected <<'END'
Lines+<>c:<Main>b__7_0 is Func<int, int> lambda = x => Refused(x) + 6;
  Lines:Refused is return x + count;
    at Func<int, int> lambda = x => Refused(x) + 6;
Lines+<Numbers>d__5:MoveNext is yield return Refused(5);
  Lines:Refused is return x + count;
    at yield return Refused(5);
Lines:Generated is x = Refused(x + 1);
  Lines:Refused is return x + count;
    at x = Refused(x + 1);
  Lines:Refused is return x + count;
    at Page & <view>.cshtml:70000
  Lines:Refused is return x + count;
    at Page & <view>.cshtml:70000
  Lines:Refused is return x + count;
    at return Refused(x + 4) + 1;
Lines:Loop is while (Twice(x) < 100)
  Lines:Refused is return x + count;
    at x = Refused(x) + 1;
  Lines:Twice is static int Twice(int x) => Library.Add(x, x);
    at while (Twice(x) < 100)
    Library:Add is public static int Add(int a, int b) => a + b;
      at static int Twice(int x) => Library.Add(x, x);
  Library:First[int] is public static T First<T>(T[] items) => items[0];
    at return Math.Max(x,
Lines:Numbers is yield return Refused(5);
  Lines+<Numbers>d__5:.ctor is ?
    at ?
END
roots='Lines.*(b__|MoveNext|:Generated|:Loop|:Numbers)'

# Only the program's own methods are compiled, each of them optimised.
export DOTNET_TieredCompilation=0
for runtime in "${dotnet_runtimes[@]}"; do
    run 0 inlay record -o whole.xml -- dotnet --fx-version "$runtime" "$here/app.dll"
    assert_lacks err warning
    lines whole.xml "$roots"
    assert_same lines expected
done
run 0 inlay replay whole.xml --verify --record replayed.xml -- dotnet "$here/app.dll"
lines replayed.xml "$roots"
assert_same lines expected

# record [PLUGIN...]: sets `warnings`, and `lines` has Loop's.
record() {
    run 0 inlay record -o app.xml -- dotnet "$here/app.dll" "$@"
    warnings=$(sed -n 's/^inlay: warning: //p' err)
    lines app.xml Lines:Loop
}

assert_only_the_library_has_lines() {
    assert_equal "$(grep -v '?$' lines | sed 's/^ *//; s/ is .*//' | paste -sd ' ')" 'Library:Add Library:First[int]'
}

# With no PDB, one sentence says so. Lines are no difference between scripts.
rm "$here/app.pdb"
record
assert_equal "$warnings" ""
assert_equal "$(grep "source lines" err)" "inlay: no source lines for app.dll: its PDB is not beside it"
assert_only_the_library_has_lines
run 0 inlay diff whole.xml app.xml

cp rebuilt/library.pdb "$here/app.pdb"
record
assert_equal "$warnings" \
    "no source lines for $here/app.dll: app.pdb is from another build; build again, or copy the two files together"
assert_only_the_library_has_lines

# Two processes share one warning.
head -c 500 good.pdb >"$here/app.pdb"
# shellcheck disable=SC2016 # the inner shell expands it
run 0 inlay record -o app.xml -- sh -c 'dotnet "$0"; dotnet "$0"' "$here/app.dll"
assert_equal "$(grep warning err)" \
    "inlay: warning: no source lines for $here/app.dll: cannot read app.pdb: it is cut off after 500 bytes"
cp good.pdb "$here/app.pdb"

# A second copy of one build does no harm. Another build of the same name makes the name ambiguous.
mkdir copy
cp "$here/library.dll" copy
record copy/library.dll
assert_equal "$warnings" ""
assert_contains lines "Library:Add is public"
for plugin in rebuilt/library.dll -rebuilt/library.dll; do
    record "$plugin"
    assert_contains err "library.dll: the program also loaded another assembly named library"
    assert_contains lines "Library:Add is ?"
    assert_contains lines "at while (Twice(x) < 100)"
done

# The lines outlast a build folder that is deleted, and files that are overwritten in place.
for afterwards in "rm -r build" "cp rebuilt/library.dll build && cp rebuilt/library.pdb build/app.pdb"; do
    cp -r "$here" build
    run 0 inlay record -o gone.xml -- sh -c "dotnet build/app.dll; $afterwards"
    assert_lacks err "source lines"
    lines gone.xml "$roots"
    assert_same lines expected
done

# Each file has the checksum of the text that was compiled.
assert_contains gone.xml "sha256:$(sha256sum <"$library" | cut -d ' ' -f 1)"

# They also outlast a program that is deployed anew while it runs.
mkfifo input output
WAIT=1 "$INLAY" record -o live.xml -- dotnet "$here/app.dll" <input >output 2>live.err &
exec 3>input
read -r pid <output
mv rebuilt/library.{dll,pdb} "$here"
run 0 inlay snapshot "$pid" -o snapshot.xml
lines snapshot.xml "$roots"
assert_same lines expected
exec 3>&-
wait $!
assert_lacks live.err "source lines"
lines live.xml "$roots"
assert_same lines expected

# A decision that rebase carries over has the new build's line.
record
run 0 inlay edit whole.xml -o tuned.xml --noinline Library:Add
run 0 inlay rebase tuned.xml app.xml -o rebased.xml
assert_contains rebased.xml "vetoed by inlay edit"
lines rebased.xml Lines:Loop
assert_contains lines "Library:Add is public static int Add(int a, int b) => b + a;"
