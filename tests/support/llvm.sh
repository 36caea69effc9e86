# shellcheck shell=bash
# What the tests of the LLVM module share. It follows cli.sh, and copies their inputs into the scratch folder.

# The plain names of LLVM's tools are those of the version that INLAY_LLVM gives.
llvm=${INLAY_LLVM:-19}
[[ -e $BUILD_DIR/.libs/inlay-llvm-$llvm.so ]] || skip "this test needs the module for LLVM $llvm"
PATH=$("llvm-config-$llvm" --bindir):$PATH
for tool in clang opt ld.lld; do
    [[ $("$tool" --version 2>&1) == *" $llvm."* ]] || skip "this test needs $tool of LLVM $llvm"
done
cp "$SOURCE_DIR"/tests/llvm/*.{c,cpp} .

# With these options LLVM inlines next to nothing by itself, so the script must do the steering.
# shellcheck disable=SC2034 # the tests use it
no_inlining=(-mllvm -inline-threshold=-1000 -mllvm -inlinehint-threshold=-1000)

# calls FILE CALLER CALLEE: how many times a function of an object file or program calls or jumps to another.
calls() {
    llvm-objdump --disassemble-symbols="$2" --reloc "$1" | grep -cE "(<|PLT32\s+|CALL26\s+|JUMP26\s+)$3(>|-0x4|$)" || true
}
