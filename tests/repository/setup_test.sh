#!/usr/bin/env bash
# Runs scripts/setup on pretend machines: a folder of state, with stand-ins for apt, sudo and the driver on PATH.
set -euo pipefail
setup=$(cd "$(dirname "$0")/../.." && pwd)/scripts/setup
machine=$(mktemp -d)
trap 'rm -rf "$machine"' EXIT
export machine HIGHVANE_ETC=$machine/etc PATH=$machine/bin:$PATH
backports=$HIGHVANE_ETC/apt/sources.list.d/highvane-backports.sources

stand_in() {
    { echo '#!/usr/bin/env bash' && cat; } >"$machine/bin/$1"
    chmod +x "$machine/bin/$1"
}

mkdir "$machine/bin"
stand_in id <<'END'
cat "$machine/user"
END
stand_in sudo <<'END'
echo sudo >>"$machine/log"
exec "$@"
END
stand_in dpkg-query <<'END'
version=$(cat "$machine/packages/${*: -1}") && echo "installed $version"
END
stand_in vulkaninfo <<'END'
indexing=false
if [[ -e $machine/gpu ]] || grep -qs ^25 "$machine/packages/mesa-vulkan-drivers"; then indexing=true; fi
printf '\tapiVersion = 1.3.230 (4206822)\n\tshaderSampledImageArrayNonUniformIndexing = %s\n' $indexing
END
stand_in apt-get <<'END'
[[ $1 == indextargets ]] || echo "apt-get $*" >>"$machine/log"
case $1 in
    update) cat "$HIGHVANE_ETC"/apt/sources.list.d/* >"$machine/lists" ;;
    indextargets) if grep -qsw -- "${*: -1}" <(sed 's/^Suites/Codename/' "$machine/lists"); then echo file:/mirror/; fi ;;
    install)
        version=22.3
        if [[ $* == *bookworm-backports* ]]; then grep -q bookworm-backports "$machine/lists" || exit 100; fi
        if [[ $* == *bookworm-backports* ]] || grep -q trixie "$machine/lists"; then version=25.0; fi
        [[ -e $machine/lists ]] || exit 100
        for word in "${@:2}"; do echo $version >"$machine/packages/$word"; done
        ;;
esac
END

# new_machine DESCRIPTION ID CODENAME USER_ID: one with no packages and no package lists.
new_machine() {
    description=$1
    rm -rf "${machine:?}"/{etc,packages,lists,gpu}
    mkdir -p "$HIGHVANE_ETC/apt/sources.list.d" "$machine/packages"
    printf 'ID=%s\nVERSION_CODENAME=%s\n' "$2" "$3" >"$HIGHVANE_ETC/os-release"
    echo "Suites: $3" >"$HIGHVANE_ETC/apt/sources.list.d/main.sources"
    echo "$4" >"$machine/user"
}

run_setup() {
    : >"$machine/log"
    "$setup" "$@" >"$machine/said" 2>&1 || failed "set-up failed"
}

failed() {
    echo "$description: $1" && cat "$machine/said" "$machine/log"
    exit 1
}
has() { grep -q -- "$2" "$machine/$1" || failed "$1 lacks '$2'"; }
lacks() { ! grep -q -- "$2" "$machine/$1" || failed "$1 has '$2'"; }

second_run_does_nothing() {
    run_setup
    lacks log . && lacks said .
}

new_machine "Debian 12 as root" debian bookworm 0
run_setup
has said "installing g++ cmake"
has said "adding $backports"
has "${backports#"$machine/"}" "URIs: file:/mirror/"
has packages/mesa-vulkan-drivers ^25
lacks log sudo
lacks log "clang-tidy\|mono\|mingw\|xvfb"
second_run_does_nothing
run_setup --test
has log "install .*xvfb.*mono-mcs.*mingw"
lacks log "cmake\|clang-tidy"
run_setup --lint
has log "install .*clang-tidy-19"
lacks log cmake

new_machine "Debian 12 with its own Mesa and backports, as a user" debian bookworm 1000
echo 22.3 >"$machine/packages/mesa-vulkan-drivers"
echo "Suites: bookworm-backports" >"$HIGHVANE_ETC/apt/sources.list.d/own.sources"
run_setup
has log sudo
has packages/mesa-vulkan-drivers ^25
[[ ! -e $backports ]] || failed "backports were added twice"
second_run_does_nothing

new_machine "Debian 12 with a GPU" debian bookworm 0
touch "$machine/gpu"
run_setup
lacks log mesa
lacks said backports

new_machine "Debian 13" debian trixie 0
run_setup
has packages/mesa-vulkan-drivers ^25
lacks said backports
second_run_does_nothing

new_machine "Another system" fedora "" 1000
run_setup
has said libvulkan-dev
lacks log .
