#!/usr/bin/env bash
# Makes a .deb and a tarball in build/packages, from the optimised build.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

version=$(build/sprawl --version | cut -d ' ' -f 2)
architecture=$(dpkg --print-architecture)
packages=$PWD/build/packages
tree=$packages/debian/sprawl

# The importer is inside the program, where no tool would find it. OpenGL is loaded only when it is needed.
list_dependencies() {
    touch "$packages/debian/control"
    mkdir "$tree/DEBIAN"
    local linked
    linked=$(cd "$packages" && dpkg-shlibdeps -O --warnings=0 "$tree/usr/bin/sprawl" ../sprawl_importer)
    echo "${linked#shlibs:Depends=}, libgl1, libegl1"
}

make_deb() {
    cat >"$tree/DEBIAN/control" <<CONTROL
Package: sprawl
Version: $version
Architecture: $architecture
Maintainer: The Sprawl authors
Installed-Size: $(du -sk "$tree/usr" | cut -f 1)
Depends: $1
Recommends: gcc, libc6-dev
Section: devel
Priority: optional
Description: open-world game engine and editor
 Sprawl makes a living, drivable city from a seed or a real map. Games in it,
 and 2D games, are scripted in Lua or C, and exported as stand-alone folders.
CONTROL
    echo "activate-noawait ldconfig" >"$tree/DEBIAN/triggers"
    gzip -9n "$tree/usr/share/man/man1/sprawl.1"
    cat "$tree"/usr/share/doc/sprawl/licences/{sprawl.txt,fonts-*,lib*} >"$tree/usr/share/doc/sprawl/copyright"
    (cd "$tree" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
    dpkg-deb --root-owner-group -Zxz -z2 --build "$tree" "$packages" >&2
}

make_tarball() {
    local name=sprawl-$version-linux-$architecture
    cp -a "$tree/usr" "$packages/debian/$name"
    echo "$1" >"$packages/debian/$name/DEPENDS"
    tar -C "$packages/debian" --owner=0 --group=0 --sort=name -czf "$packages/$name.tar.gz" "$name"
}

rm -rf "$packages"
DESTDIR=$tree cmake --install build --prefix /usr >/dev/null
dependencies=$(list_dependencies)
make_tarball "$dependencies"
make_deb "$dependencies"
rm -rf "$packages/debian"
ls -d "$packages"/*
