# shellcheck shell=bash
# Finding .NET, and the demo that uses it. Sourced by tools/dev.

dotnet_project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# Each version gets a prefix of its own, since the packages conflict. Linking the older runtimes into the SDK's
# folder gives one `dotnet` that runs all three, as an ordinary installation does.
install_dotnet() {
    local into=$1 version
    echo "Installing .NET 8, 9 and 10 into $into" >&2
    rm -rf "$into"
    micromamba create -y -q -p "$into/10" --override-channels -c conda-forge dotnet-sdk=10 >&2 || return
    for version in 8 9; do
        micromamba create -y -q -p "$into/$version" --override-channels -c conda-forge \
            "dotnet-runtime=$version" >&2 || return
        ln -rs "$into/$version"/lib/dotnet/shared/Microsoft.NETCore.App/* \
            "$into/10/lib/dotnet/shared/Microsoft.NETCore.App/" || return
    done
    touch "$into/complete"
}

# path_has_dotnet MAJOR...: whether the `dotnet` on PATH has an SDK, and a runtime of each of these versions.
path_has_dotnet() {
    local major runtimes
    [[ -n $(dotnet --list-sdks 2>/dev/null) ]] || return
    runtimes=$(dotnet --list-runtimes)
    for major; do
        [[ $runtimes == *"Microsoft.NETCore.App $major."* ]] || return
    done
}

# Exports INLAY_DOTNET, the `dotnet` that the tests and the benchmark use: the one that the variable already names,
# the one on PATH if it has .NET 8, 9 and 10, or conda-forge's in build/dotnet. Without micromamba, any SDK on PATH
# is better than none. Fails if there is none.
setup_dotnet() {
    local own=$dotnet_project/build/dotnet
    if [[ -n ${INLAY_DOTNET-} ]]; then
        :
    elif [[ $(uname -sm) != "Linux x86_64" ]]; then
        return 1
    elif path_has_dotnet 8 9 10; then
        INLAY_DOTNET=$(command -v dotnet)
    elif [[ -e $own/complete ]] || { command -v micromamba >/dev/null && install_dotnet "$own"; }; then
        INLAY_DOTNET=$own/10/lib/dotnet/dotnet
    elif path_has_dotnet; then
        INLAY_DOTNET=$(command -v dotnet)
    else
        return 1
    fi
    export INLAY_DOTNET
}

# The demo needs only one runtime, so it installs nothing on a machine that has one.
setup_dotnet_for_demo() {
    [[ $(uname -sm) == "Linux x86_64" ]] &&
        { path_has_dotnet 10 || path_has_dotnet 9 || path_has_dotnet 8 || setup_dotnet; }
}

# conda_dotnet PACKAGE=VERSION: prints the folder of a separate .NET with that package, which it installs once.
conda_dotnet() {
    local prefix=$dotnet_project/build/dotnet/${1/=/-}
    [[ -e $prefix/lib/dotnet/dotnet ]] ||
        micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "$1" >&2 || return
    echo "$prefix/lib/dotnet"
}

# Records a small program, vetoes one inline and replays it. `inlay` must be on PATH.
demo_dotnet() {
    # shellcheck source=tests/support/dotnet.sh
    . "$dotnet_project/tests/support/dotnet.sh"
    need_any_dotnet
    demo_folder=$(mktemp -d)
    trap 'rm -rf "$demo_folder"' EXIT
    cd "$demo_folder" || return

    echo "tests/dotnet/Shop.cs prints the caller of Audit.Fee, which depends on whether Cart.Total is inlined."
    compile_csharp shop.dll -debug:portable "$dotnet_project/tests/dotnet/Shop.cs"
    show_and_run "inlay record --repeatable -o shop.xml -- dotnet shop.dll"
    show_and_run "inlay show shop.xml --method Shop:Checkout"
    show_and_run "inlay edit shop.xml -o edited.xml --noinline Cart:Total"
    show_and_run "inlay replay edited.xml --record replayed.xml -- dotnet shop.dll"
    # The status 1 means that they differ.
    show_and_run "inlay diff shop.xml replayed.xml" || (($? == 1))
}
