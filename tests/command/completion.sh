#!/usr/bin/env bash
# Completion offers what --help lists, and works in bash, zsh and fish when Tab is pressed.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

cat >'my app.txt' <<'END'
Inlines into 06000001 [via DefaultPolicy] Demo.Cart:Total():int:
  [INL01 IL=0001 TR=000002 06000002] [INLINED: callee: profitable inline] Demo.Box`1[Demo.Item]:Get[int]():int
  [INL02 IL=0005 TR=000003 06000003] [INLINED: callee: profitable inline] Demo.Cart:Tax():int
  [INL03 IL=0009 TR=000004 06000003] [INLINED: callee: profitable inline] Demo.Cart:Tax():int
  [INL04 IL=0012 TR=000005 06000004] [INLINED: callee: profitable inline] Demo.Job:$(touch${IFS}ran)():int
  [INL05 IL=0015 TR=000006 06000005] [INLINED: callee: profitable inline] Demo.Cart:T\x1b[2J():int
  [INL06 IL=0018 TR=000007 06000006] [INLINED: callee: profitable inline] Demo.Let:[Sum]g__Add|0_0():int
END

suggested() {
    inlay completion --suggest -- "$@" | cut -f 1 | paste -sd ' '
}

assert_equal "$(suggested '')" "words $(commands | paste -sd ' ')"
for command in $(commands); do
    listed=$(inlay "$command" --help | sed -En '/^Options:/,/^$/s/^  (-., |    )(--[a-z-]+).*/\2/p' | paste -sd ' ')
    assert_equal "$(suggested "$command" - | sed 's/ -- / /')" "words $listed"
done
# A value whose name completion does not know is taken for a path, so a new name must be considered.
for command in $(commands); do
    inlay "$command" --help | sed -En "/^Options:/,/^$/s/^  (-., |    )(--[a-z-]+) ([A-Z-]+)( .*)?$/\3 $command \2/p"
done | sort -u -k 1,1 >values
assert_matches values '^OUT '
while read -r value command option; do
    [[ $(suggested "$command" "$option" '') != files || $value =~ ^(OUT|OLD|EARLIER|SCRIPT|RULES|RECORDING|FILE|FOLDER)$ ]] ||
        fail "the $value of $command $option is completed as a path"
done <values
assert_equal "$(suggested help sn)" "words snapshot"
assert_equal "$(suggested --v)" "words --version"
assert_equal "$(suggested convert --to '')" "words xml yaml image jit-hex jit-decimal"
assert_equal "$(suggested bisect --by '')" "words site callee"
assert_equal "$(suggested replay --unlisted-calls=)" \
    "words --unlisted-calls=noinline --unlisted-calls=jit --unlisted-calls=inline"
assert_equal "$(suggested record -qo '')" files
assert_equal "$(suggested show -- -)" files
assert_equal "$(suggested record -o -- -- dotnet '')" "program 4"
assert_equal "$(suggested stats --top '')" ""
assert_equal "$(suggested nonsense '')" ""
assert_equal "$(suggested show 'my app.txt' --callee Ca)" "words Cart:Tax Cart:Total"
assert_equal "$(suggested show 'my app.txt' --callee L)" "words Let:[Sum]g__Add|0_0"
assert_equal "$(suggested show 'my app.txt' --method Demo.)" "words Demo.Cart:Total"
mkfifo pipe
for unreadable in pipe - missing.xml "$0"; do
    assert_equal "$(suggested show "$unreadable" --callee '' <>pipe)" ""
done
run 2 inlay completion tcsh
assert_contains err "bash, zsh or fish, not 'tcsh'"

for program in python3 zsh fish; do
    command -v "$program" >/dev/null || skip "$program is not installed"
done

# What is typed, and after the tab the words that it must become.
cat >cases <<'END'
inlay sna	[inlay][snapshot]
inlay replay --noi	[inlay][replay][--noinline]
inlay convert --to ya	[inlay][convert][--to][yaml]
inlay convert --to=ya	[inlay][convert][--to=yaml]
inlay show my	[inlay][show][my app.txt]
inlay record -o my	[inlay][record][-o][my app.txt]
inlay record --output=my	[inlay][record][--output=my app.txt]
inlay stats --top my	[inlay][stats][--top][my]
inlay explain ldsf	[inlay][explain][ldsfld of value class]
inlay explain too\ many\ i	[inlay][explain][too many il bytes]
inlay explain 'too many i	[inlay][explain][too many il bytes]
inlay explain "can't c	[inlay][explain][can't class init]
inlay show my\ app.txt --method Cart:T	[inlay][show][my app.txt][--method][Cart:Total]
inlay show 'my app.txt' --callee=Cart:Ta	[inlay][show][my app.txt][--callee=Cart:Tax]
inlay show ~/my\ app.txt --callee Bo	[inlay][show][HOME/my app.txt][--callee][Box`1:Get]
inlay show my\ app.txt --callee "Bo	[inlay][show][my app.txt][--callee][Box`1:Get]
inlay show my\ app.txt --callee Jo	[inlay][show][my app.txt][--callee][Job:$]
inlay replay --inline A:B -- unusual-pr	[inlay][replay][--inline][A:B][--][unusual-program]
inlay record -o out -- unusual-program my	[inlay][record][-o][out][--][unusual-program][my app.txt]
END

mkdir bin functions
printf '#!/bin/sh\nexec "%s" "$@"\n' "$INLAY" >bin/inlay
cat >bin/words <<'END'
#!/bin/sh
printf 'WORDS%sEND\n' "$(printf '[%s]' "$@" | sed "s|$HOME|HOME|")"
END
cp bin/words bin/unusual-program
chmod +x bin/*

# check_shell SETUP SHELL [ARGUMENT...]
check_shell() {
    printf '%s\necho READY\n' "$1" >setup
    cut -f 1 cases | env -i HOME="$SCRATCH" PATH="$SCRATCH/bin:$PATH" TERM=xterm LANG=C.UTF-8 \
        python3 "$SOURCE_DIR/tests/command/completion.py" "${@:2}" >completed
    cut -f 2 cases | assert_same completed
    [[ ! -e ran ]] || fail "a method's name was run as a command"
}

check_shell 'source <(inlay completion bash)' bash --norc
if [[ -e /usr/share/bash-completion/bash_completion ]]; then
    mkdir -p .local/share/bash-completion/completions
    inlay completion bash >.local/share/bash-completion/completions/inlay
    check_shell 'source /usr/share/bash-completion/bash_completion' bash --norc
fi
check_shell 'bindkey -e; autoload compinit; compinit -u; source <(inlay completion zsh)' zsh -f
inlay completion zsh >functions/_inlay
# shellcheck disable=SC2016 # zsh expands it
check_shell 'bindkey -e; fpath=(~/functions $fpath); autoload compinit; compinit -u' zsh -f
check_shell 'inlay completion fish | source' fish --no-config
