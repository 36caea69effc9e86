#!/usr/bin/env bash
# Recording changes no object, a replay gives the same ones, and a build that cannot be recorded says why.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/llvm.sh
. "$SOURCE_DIR/tests/support/llvm.sh"

cat >Makefile <<'END'
all: shop.o frames.o containers.o empty.o
%.o: %.c ; $(CC) -Werror -O2 $(FLAGS) -c $<
%.o: %.cpp ; $(CC) -Werror -O2 $(FLAGS) -c $<
%.o: %.s ; $(CC) -Werror -c $<
END
touch empty.s
unset MAKEFLAGS
build=(make --silent --jobs=4 CC=clang)
"${build[@]}"
sha256sum ./*.o >plain

run 0 inlay record --host llvm -o app.xml -- "${build[@]}" --always-make
assert_matches err '^inlay: recorded [0-9]+ methods and [0-9]{3} inlines in app.xml$'
assert_equal "$(wc -l <err)" 1
sha256sum --quiet --check plain
run 0 inlay check app.xml

run 0 inlay replay app.xml --verify --record again.yaml -- "${build[@]}" --always-make FLAGS="${no_inlining[*]}"
assert_lacks err warning
sha256sum --quiet --check plain
run 0 inlay diff app.xml again.yaml

# Nothing that is printed about such a script is in .NET's terms.
run 0 inlay edit app.xml --inline weigh --noinline push_back -o edited.xml
cat out err >printed
{
    inlay show edited.xml
    inlay show edited.xml --detailed
    inlay stats edited.xml
    inlay diff app.xml edited.xml || true
    inlay replay app.xml --inline countdown -- clang -O2 -c shop.c
} >>printed 2>&1
! grep -E '\b(IL|JIT|[Tt]okens?|tier)\b| 00000000' printed || fail "the output is in .NET's terms"
assert_contains printed "refused by the compiler"

# C++ names are demangled, and patterns need only a part of them.
run 0 inlay show app.xml --method describe --callee Cart::total
assert_contains out "] (anonymous namespace)::Cart::total() const"

# The detailed view is a script too.
inlay show app.xml --detailed >app.txt
run 0 inlay diff app.xml app.txt

# Debug information gives lines, and changes no id or offset.
run 0 inlay replay app.xml --verify --record lines.xml -- clang -O2 -g -c shop.c
assert_contains lines.xml "md5:$(md5sum <shop.c | cut -d " " -f 1)"
assert_contains err "warning: the script lists 2 source files that this run did not compile"
inlay show lines.xml --method checkout --depth 1 | sed 's/[0-9]* bytes/N bytes/g' >out
assert_same out <<END
Inlines into checkout: ; N bytes of code, N bytes of frame, shop.c:21
  [INL01 at=1] [INLINED: accepted by log replay] total ; shop.c:23
END

# LLVM's remarks still work, and a path with a space is no obstacle.
mkdir "a b"
cp shop.c "a b/my shop.c"
run 0 inlay record --host llvm -o spaces.xml -- clang -O2 -c "a b/my shop.c" -Rpass=inline
clang -O2 -c "a b/my shop.c" -Rpass=inline 2>&1 | assert_same <(grep -v ^inlay: err)

run 0 inlay record --host llvm -o twice.xml -- sh -c "clang -O2 -c shop.c; clang -O2 -c shop.c ${no_inlining[*]}"
assert_contains err "warning: shop.c was compiled more than once, with different inlines"

# records_nothing TEXT COMMAND...: the command succeeds, and the old recording stays.
records_nothing() {
    cp app.xml old.xml
    run 0 inlay record --host llvm -o old.xml -- "${@:2}"
    assert_contains err "nothing was recorded"
    assert_contains err "$1"
    cmp app.xml old.xml
}
records_nothing "skips files that are up to date" "${build[@]}"
records_nothing "gcc cannot be recorded" gcc -O2 -w -c shop.c
records_nothing "with -O1 or higher" clang -c shop.c
run 0 inlay record -o none.xml -- clang -O2 -c shop.c
assert_contains err "for clang, add --host llvm"
run 1 inlay replay app.xml --verify -- gcc -O2 -w -c shop.c

# The options that load the module stay out of an object that holds its command line.
compile=(clang -O2 -g -frecord-command-line -grecord-command-line -c shop.c -o shop.o)
"${compile[@]}"
mv shop.o plain.o
run 0 inlay record --host llvm -o line.xml -- "${compile[@]}"
cmp plain.o shop.o

# clang-cl has other options, and other names for C++ functions.
ln -s "$(command -v clang)" clang-cl
echo 'struct Cart { int total(int x) { return x + 1; } }; int pay(Cart &cart) { return cart.total(2); }' >windows.cpp
compile=(./clang-cl --target=x86_64-pc-windows-msvc /O2 /WX /Brepro /c -- windows.cpp)
"${compile[@]}"
mv windows.obj plain.obj
run 0 inlay expect --host llvm --inlined Cart::total --in pay -- "${compile[@]}"
cmp plain.obj windows.obj

# A compiler that cannot be steered runs as it does alone, and is named once, however many files others compile.
if command -v clang-14 >/dev/null; then
    ln -s "$(command -v clang-14)" old-clang
    clang-14 -O2 -frecord-command-line -c shop.c -o old.o
    mv old.o plain.o
    # shellcheck disable=SC2016 # the inner shell expands it
    records_nothing "clang-14 ran untouched, because it does not use LLVM 18 to 22" sh -c \
        'for i in $(seq 12); do clang-14 -O2 -frecord-command-line -c shop.c -o old.o; done; ./old-clang -O2 -c main.c'
    assert_equal "$(grep -c 'ran untouched' err)" 2
    cmp plain.o old.o
fi

# ccache is told to stand aside.
run 0 inlay replay app.xml -- printenv CCACHE_DISABLE

# Two programs in files of one name share the functions of the standard library, which verify nothing.
for name in first second; do
    printf '#include <string>\n#include <vector>\nvoid %s(std::vector<std::string> &v) { v.push_back("a"); }\n' $name >$name.txt
done
cp first.txt shared.cpp
run 0 inlay record --host llvm -o first.xml -- clang++ -O2 -c shared.cpp
run 0 inlay replay first.xml --verify -- clang++ -O2 -c shared.cpp
cp second.txt shared.cpp
run 1 inlay replay first.xml --verify -- clang++ -O2 -c shared.cpp
assert_matches err '^inlay: [1-9][0-9]* inlines honoured'
assert_matches err "none of the program's own methods in the script, such as first\("
