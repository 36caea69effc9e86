#!/usr/bin/env bash
# Cargo's builds are recorded and replayed, and Rust's names are readable.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

command -v cargo >/dev/null || skip "this test needs cargo"
llvm=$(rustc -vV | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')
[[ -e $BUILD_DIR/.libs/inlay-llvm-$llvm.so ]] || skip "rustc needs the module for LLVM $llvm"

mkdir -p first/src
printf '[package]\nname = "shop"\nversion = "1.0.0"\nedition = "2021"\n' >first/Cargo.toml
cat >first/src/main.rs <<'END'
trait Priced { fn price(&self) -> usize; }
struct Cart(Vec<String>);
impl Priced for Cart {
    fn price(&self) -> usize { self.0.iter().map(|item| item.len()).sum() }
}
fn main() { println!("{}", Cart(std::env::args().skip(1).collect()).price()); }
END
cp -r first second
build=(cargo build --quiet --offline --release)
code() {
    objcopy -O binary --only-section=.text target/release/shop text
    sha256sum <text
}

cd first
"${build[@]}"
plain=$(code)
rm -r target
run 0 inlay record --host llvm -o ../shop.xml -- "${build[@]}"
assert_lacks ../err warning
assert_equal "$(code)" "$plain"
run 0 inlay expect --inlined price --in shop::main ../shop.xml
run 0 inlay show ../shop.xml --callee price --brief
assert_contains ../out "] <shop::Cart as shop::Priced>::price"

cd ../second
run 0 inlay replay ../shop.xml --strict --verify -- "${build[@]}"
assert_equal "$(code)" "$plain"
rm -r target
run 0 inlay replay ../shop.xml --noinline price -- "${build[@]}"
nm target/release/shop >symbols
assert_contains symbols price
assert_equal "$(target/release/shop four)" 4

# The newer mangling, without Cargo.
run 0 inlay record --host llvm -o direct.xml -- rustc -O -Csymbol-mangling-version=v0 src/main.rs
assert_contains direct.xml "&lt;main::Cart as main::Priced&gt;::price"
