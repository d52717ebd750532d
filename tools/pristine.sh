#!/usr/bin/env bash
# Tries Sprawl as a stranger gets it, in a minimal Debian root under build/pristine (docs/shipping.md).
# Usage, as root: pristine.sh game | deb | clone [COMMAND...]
set -euo pipefail

# Whatever is mounted in a namespace of our own goes when we end, however that happens.
if [ -z "${SPRAWL_HAS_OWN_MOUNTS:-}" ]; then
    SPRAWL_HAS_OWN_MOUNTS=1 exec unshare --mount --propagation private "$0" "$@"
fi

cd "$(dirname "$0")/.."
work=$PWD/build/pristine
step=$1
shift
root=$work/$step

say() {
    echo "pristine: $*" >&2
}

# The first release that apt here takes from Debian itself. With none, debootstrap uses its own default.
make_base() {
    [ ! -d "$work/base" ] || return 0
    local suite mirror
    suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # The format is apt's.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' "Codename: $suite" | sed -n 1p)
    say "making a minimal root of Debian $suite"
    rm -rf "$work/unfinished"
    mkdir -p "$work/downloads/partial"
    unshare --mount debootstrap --variant=minbase --cache-dir="$work/downloads" "$suite" "$work/unfinished" \
        ${mirror:+"$mirror"} >"$work/base.log"
    mv "$work/unfinished" "$work/base"
}

share() {
    mkdir -p "$1" "$root$2"
    mount --bind "$1" "$root$2"
}

# debootstrap has made the few devices that programs expect.
make_root() {
    rm -rf "$root"
    cp -a --reflink=auto "$work/base" "$root"
    cp /etc/hosts /etc/resolv.conf "$root/etc"
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/throwaway"
    mount -t proc proc "$root/proc"
    mount -t devpts -o newinstance,ptmxmode=666 devpts "$root/dev/pts"
    share "$work/downloads" /var/cache/apt/archives
    as_root useradd --create-home player
}

as_root() {
    chroot "$root" env -i PATH=/usr/sbin:/usr/bin HOME=/root DEBIAN_FRONTEND=noninteractive "$@"
}

as_player() {
    say "player\$ $*"
    chroot --userspec=player:player "$root" env -i -C /home/player PATH=/usr/bin HOME=/home/player "$@"
}

install() {
    say "installing $*"
    { as_root apt-get update && as_root apt-get install -y --no-install-recommends "$@"; } >"$work/$step.log" 2>&1 ||
        { tail "$work/$step.log" >&2 && false; }
}

keep_picture() {
    cp "$root/home/player/$1" "$work/$step-$1"
    say "see $work/$step-$1"
}

# On a display of its own, which the root reaches through the server's abstract socket.
play_in_window() {
    say "player\$ $* (in a window)"
    # shellcheck disable=SC2016 # The inner shell expands them.
    xvfb-run -a -f "$root/tmp/cookie" sh -c 'chmod a+r "$XAUTHORITY" && exec chroot --userspec=player:player "$0" \
        env -i -C /home/player HOME=/home/player DISPLAY="$DISPLAY" XAUTHORITY=/tmp/cookie "$@"' "$root" "$@"
}

# A city that also has an FBX model and a C script, in a root with neither Assimp nor a compiler.
check_game() {
    local project=$work/town
    rm -rf "$project"
    build/sprawl new "$project"
    build/sprawl import /usr/share/assimp/models/FBX/box.fbx --into "$project"
    build/sprawl add script Rise --into "$project"
    echo "{\"entities\": [{\"Mesh\": {\"FilePath\": \"$(cd "$project" && find assets -name box.fbx)\"}}]}" \
        >"$root/home/player/box.json"
    build/sprawl export "$project" "$root/opt/town"
    rm -rf "$project"
    as_player /opt/town/town --headless --ticks 60
    install libgl1 libegl1 libgl1-mesa-dri
    as_player /opt/town/town --headless --ticks 1 --scene box.json --size 320x180 --screenshot box.png 2>&1 |
        tee "$work/box.log"
    if grep -E 'WARNING|ERROR' "$work/box.log"; then
        false
    fi
    play_in_window /opt/town/town --ticks 30 --quality low --size 960x540 --screenshot town.png
    test -s "$(find "$root/home/player/.local/share" -name log.txt)"
    keep_picture town.png
}

check_deb() {
    cp build/packages/sprawl_*.deb "$root/tmp/sprawl.deb"
    install /tmp/sprawl.deb
    as_player sprawl --version
    as_player sprawl new town
    as_player sprawl play town --headless --ticks 60 --quality low --size 960x540 --screenshot played.png
    cp /usr/share/assimp/models/FBX/box.fbx "$root/home/player"
    as_player sprawl import box.fbx --into town
    as_player sprawl export town shipped
    as_root apt-get purge -y --autoremove sprawl >>"$work/$step.log" 2>&1
    as_player rm -r town
    as_player shipped/town --headless --ticks 60
    keep_picture played.png
}

# What is committed, with this machine's compiler cache. With no COMMAND, both of the README's.
check_clone() {
    [ $# -gt 0 ] || set -- run test
    git clone --quiet --bare --no-local --single-branch . "$root/srv/sprawl.git"
    share "$(ccache --get-config cache_dir)" /var/cache/ccache
    install git
    as_root git clone --quiet file:///srv/sprawl.git /root/sprawl
    for command in "$@"; do
        say "./dev $command"
        as_root env -C /root/sprawl CCACHE_DIR=/var/cache/ccache CCACHE_BASEDIR=/root CCACHE_NOHASHDIR=1 \
            CCACHE_MAXSIZE="$(ccache --get-config max_size)" ./dev "$command"
    done
}

case $step in
game | deb | clone) ;;
*)
    say "there is no step \"$step\"; they are game, deb and clone"
    exit 2
    ;;
esac
make_base
make_root
"check_$step" "$@"
say "$step: passed"
