# shellcheck shell=bash
# The .NET tool package and the tarballs of binaries. Sourced by tools/dev.

# shellcheck source=tools/dev.d/build.sh
. tools/dev.d/build.sh

package_folder=build/packages

# Each folder in here is named for a runtime identifier of .NET, and is an installation that can be moved.
builds_folder=$package_folder/builds

# The libraries that --enable-standalone links in, as Debian names them.
linked_packages=(libcapstone-dev liblzma-dev libmd-dev libxxhash-dev libyaml-dev libzstd-dev zlib1g-dev)

native_runtime_identifier() {
    case $(uname -m) in
    x86_64) echo linux-x64 ;;
    aarch64) echo linux-arm64 ;;
    *) say "there is no package for $(uname -m)" && return 1 ;;
    esac
}

# copy_licences FOLDER: each library's notices, and the licences that those refer to.
copy_licences() {
    local package licence
    mkdir -p "$1"
    {
        echo "The command and its module hold these libraries, unchanged, as Debian builds them. Each has its notices here."
        echo
        dpkg-query -W -f '${source:Package} ${source:Version}\n' "${linked_packages[@]}" | sort -u
    } >"$1/README"
    for package in "${linked_packages[@]}"; do
        cp "/usr/share/doc/$package/copyright" "$1/$(dpkg-query -W -f '${source:Package}\n' "$package" | head -n 1).txt"
    done
    for licence in GPL-2 GPL-3 LGPL-2 LGPL-2.1; do
        cp "/usr/share/common-licenses/$licence" "$1/"
    done
}

# stage_build TREE RUNTIME-IDENTIFIER: installs a standalone build, less the library, which it has no use for.
stage_build() {
    local stage=$PWD/build/$1/stage into=$builds_folder/$2
    rm -rf "$stage"
    build "$1" install-strip DESTDIR="$stage" LIBTOOLFLAGS=--no-warnings >/dev/null
    mv "$stage/usr/local" "$into"
    rm -r "${into:?}"/{include,lib/pkgconfig,lib/libinlay.*,lib/inlay/*.la}
    copy_licences "$into/share/doc/inlay/licences"
}

# The build for arm64 cannot run here, so it takes what a command writes about itself from one that can.
borrow_manual() {
    local lender
    lender=$(find "$builds_folder" -path '*/share/man' -printf '%h' -quit)
    [[ -n $lender ]] || { say "name another platform before linux-arm64, to make its man page" && exit 2; }
    cp -r "$lender"/{man,bash-completion,zsh,fish} "$builds_folder/linux-arm64/share"
}

stage_platform() {
    case $(native_runtime_identifier),$1 in
    "$1,$1") stage_build standalone "$1" ;;
    linux-x64,linux-musl-x64) stage_build musl "$1" ;;
    linux-x64,linux-arm64)
        stage_build arm64 "$1"
        borrow_manual
        ;;
    *) say "this machine cannot build for '$1'" && exit 2 ;;
    esac
}

# pack_tarball RUNTIME-IDENTIFIER VERSION
pack_tarball() {
    local name=inlay-$2-$1
    tar --create --gzip --file "$package_folder/$name.tar.gz" --sort=name --owner=0 --group=0 --numeric-owner \
        --directory "$builds_folder" --transform "s/^$1/$name/" "$1"
}

# pack_tool VERSION
pack_tool() {
    local work=$PWD/$package_folder/launcher
    DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
        "$INLAY_DOTNET" pack tools/package/Launcher.csproj --disable-build-servers --verbosity quiet \
        --artifacts-path "$work" --output "$package_folder" "-p:Version=$1" "-p:Builds=$PWD/$builds_folder" >&2
}

job_package() {
    local version identifier folder
    need_packages "${build_packages[@]}"
    # Any SDK can pack the tool, so nothing is installed on a machine that has one.
    ! path_has_dotnet || INLAY_DOTNET=${INLAY_DOTNET:-$(command -v dotnet)}
    setup_dotnet || { say "the tool package needs a .NET SDK" && exit 2; }
    rm -rf "$package_folder"
    mkdir -p "$builds_folder"
    identifier=$(native_runtime_identifier)
    (($#)) || [[ $identifier != linux-x64 ]] || set -- linux-x64 linux-musl-x64 linux-arm64
    (($#)) || set -- "$identifier"
    for identifier; do
        stage_platform "$identifier"
    done

    version=$(sed -n 's/^AC_INIT(.*\[\([0-9.]*\)\])$/\1/p' configure.ac)
    for folder in "$builds_folder"/*; do
        pack_tarball "${folder##*/}" "$version"
    done
    pack_tool "$version"
    printf '%s\n' "$package_folder"/*.{nupkg,tar.gz}
}
