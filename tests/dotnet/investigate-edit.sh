#!/usr/bin/env bash
# inlay edit, diff and rebase on .NET.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

mkdir old new
compile_csharp old/app.dll "$SOURCE_DIR/tests/dotnet/InvestigateFilter.cs"
compile_csharp new/app.dll -define:REBUILT "$SOURCE_DIR/tests/dotnet/InvestigateFilter.cs"

# changes A B: a sorted line for each inline gained (+) or lost (-) in a method that both scripts have.
changes() {
    run 1 inlay diff "$1" "$2" --json
    jq -r 'def short: .name | sub("\\(.*"; "");
        def below($path): .calls[] | "\($path) \(short)" as $here
            | ({gained: "+", lost: "-"}[.change] // empty) + $here, below($here);
        .methods[] | select(.a and .b) | below(short)' out | LC_ALL=C sort
}

# replay BUILD SCRIPT [OPTION]...: the program must print what it did unsteered. Records real.xml.
replay() {
    run 0 inlay replay "${@:2}" --verify --record real.xml -- "${dotnet[@]}" "$1/app.dll"
    assert_same out "$1/printed"
}

for runtime in "${dotnet_runtimes[@]}"; do
    dotnet=(dotnet --fx-version "$runtime")
    for build in old new; do
        inlay record --repeatable -o $build.xml -- "${dotnet[@]}" $build/app.dll >$build/printed
    done
    cp old.xml "$runtime.xml"

    # Forcing a large callee inlines the small calls inside it. Two lambdas and an async method lose a call.
    run 0 inlay edit old.xml -o tuned.xml --inline Pixel:Blend --in Image:Draw \
        --noinline Image:Half --in '*b__2_1' --noinline Image:Half --in MoveNext
    assert_contains out '1 call forced, 2 vetoed'
    replay old tuned.xml
    changes old.xml real.xml >changed
    assert_same changed <<'END'
+Image:Draw Pixel:Blend
+Image:Draw Pixel:Blend Pixel:Clamp
+Image:Draw Pixel:Blend Pixel:Scale
-Image+<>c:<Preview>b__2_1 Image:Half
-Image+<Preview>d__2:MoveNext Image:Half
END
    run 1 inlay diff old.xml real.xml
    assert_matches out '^Image:Draw.*: 3 gained, 0 lost, [0-9]+ -> [0-9]+ bytes'
    assert_matches out '^\+ Pixel:Blend.* at 20: [a-z ]+ -> accepted by log replay$'

    # A rule does the same.
    mv real.xml edited.xml
    run 0 inlay replay old.xml --inline Pixel:Blend --in Image:Draw --noinline Image:Half --in '*b__2_1' \
        --noinline Image:Half --in MoveNext --record real.xml -- "${dotnet[@]}" old/app.dll
    changes old.xml real.xml | assert_same changed

    # The rebuild changed one inline, and the edited script no longer has any effect.
    assert_equal "$(changes old.xml new.xml)" '+Image:Draw Pixel:Invert'
    run 0 inlay replay tuned.xml --record real.xml -- "${dotnet[@]}" new/app.dll
    run 0 inlay diff new.xml real.xml

    run 0 inlay rebase tuned.xml new.xml -o rebased.xml
    assert_contains out 'which force 1 call and veto 2'
    assert_empty err
    replay new rebased.xml
    changes new.xml real.xml | assert_same - <(sed 's/__2/__3/' changed)
done

# A Checked JIT's dump has the offsets of statements and other spellings, and replays only once it is rebased.
dump=$SOURCE_DIR/tests/dotnet/investigate-dump.xml
run 0 inlay replay "$dump" --repeatable --record real.xml -- "${dotnet[@]}" old/app.dll
run 0 inlay show real.xml --method Image:Draw
assert_matches out 'FAILED.*Pixel:Blend'
run 0 inlay rebase "$dump" old.xml -o rebased.xml
# The constant made one of Blend's two calls of Clamp dead, and the dump does not say which.
assert_matches err 'calls of Pixel:Clamp.* changed from 1 to 2'
assert_equal "$(wc -l <err)" 1
replay old rebased.xml
changes old.xml real.xml >changed
assert_same changed <<'END'
+Image:Draw Pixel:Blend
+Image:Draw Pixel:Blend Pixel:Clamp
-Image+<>c:<Preview>b__2_1 Image:Half
END

# Every runtime compiles the program's own methods, whatever it calls their types.
for runtime in "${dotnet_runtimes[@]::${#dotnet_runtimes[@]}-1}"; do
    run 1 inlay diff "$runtime.xml" old.xml
    ! grep -E '^only in .*: (Pixel:|Image:|.*Preview>[bd]__2(_.)?[:(])' out || fail 'a method was not paired'
    run 0 inlay rebase tuned.xml "$runtime.xml" -o rebased.xml
    dotnet=(dotnet --fx-version "$runtime")
    run 0 inlay replay rebased.xml --record real.xml -- "${dotnet[@]}" old/app.dll
    changes "$runtime.xml" real.xml >changed
    assert_contains changed '+Image:Draw Pixel:Blend Pixel:Scale'
done
