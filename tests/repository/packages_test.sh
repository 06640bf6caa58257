#!/usr/bin/env bash
# Each case takes highvane one way into a project outside the checkout, and draws: packages_test.sh CASE BUILD_FOLDER
# CXX, CXXFLAGS, CC, CFLAGS and CMAKE_GENERATOR say how that folder was built.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
checkout=$(cd "$here/../.." && pwd)
build=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -r "$here/consumer" "$here/c_consumer" .
cp "$checkout/examples/pyramid.c" c_consumer
prefix="$scratch/moved here"
export HIGHVANE_CACHE=off

fail() { echo "$*" && exit 1; }
needs() { command -v "$1" >/dev/null || { echo "Skipped: $1 is not installed" && exit 77; }; }

install_and_move() {
    cmake --install "$build" --prefix first
    mv first "$prefix"
}

# build_project FOLDER [OPTION...]
build_project() {
    cmake -S "$1" -B "$1/build" -DCMAKE_PREFIX_PATH="$prefix" "${@:2}"
    cmake --build "$1/build" --parallel "$(getconf _NPROCESSORS_ONLN)"
}

draw_in_cpp() {
    build_project consumer "$@"
    consumer/build/with_static || fail "the static library drew the wrong picture"
    consumer/build/with_shared || fail "the shared library drew the wrong picture"
}

# The example's own test checks what its picture shows.
draws_the_pyramid() {
    [[ -e expected.png ]] || "$build/examples/pyramid_c" expected.png
    "$@" pyramid.png
    cmp pyramid.png expected.png
    rm pyramid.png
}

# refused MESSAGE LANGUAGE FIND_ARGUMENTS [OPTION...]
refused() {
    rm -rf refused && mkdir refused
    printf '%s\n' "cmake_minimum_required(VERSION 3.25)" "project(refused $2)" "find_package(highvane REQUIRED $3)" \
        >refused/CMakeLists.txt
    if build_project refused "${@:4}" >said 2>&1; then fail "find_package(highvane $3) succeeded"; fi
    grep -q "$1" said || fail "expected '$1' in: $(cat said)"
}

installed() {
    install_and_move
    draw_in_cpp
}

shared_alone() {
    install_and_move
    build_project c_consumer
    draws_the_pyramid c_consumer/build/pyramid
    if grep -E 'fmt|TBB|draco|meshoptimizer' c_consumer/build/CMakeCache.txt; then
        fail "the shared library's users need its dependencies"
    fi

    # The same in a C++ project, on a machine that lacks one of them.
    sed -i '/with_static/d' consumer/CMakeLists.txt
    build_project consumer -DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON
    consumer/build/with_shared
    refused "needs the package TBB" CXX static -DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON
    refused "needs the language CXX" C static
}

pkg_config() {
    needs pkg-config
    prefix=$scratch/moved # A shell cannot split flags that hold spaces.
    install_and_move
    local folder flags
    folder=$(find "$prefix" -name pkgconfig)
    export PKG_CONFIG_LIBDIR=$folder # No other package can be found.

    read -ra flags <<<"$CFLAGS $(pkg-config --cflags --libs highvane)"
    "$CC" -std=c99 c_consumer/pyramid.c "${flags[@]}" -o with_shared
    draws_the_pyramid env LD_LIBRARY_PATH="$(pkg-config --variable=libdir highvane)" ./with_shared

    rm "$folder"/../libhighvane.so*
    read -ra flags <<<"$CFLAGS $(pkg-config --static --cflags --libs highvane)"
    "$CC" -std=c99 c_consumer/pyramid.c "${flags[@]}" -o with_static
    draws_the_pyramid ./with_static
}

archive() {
    cpack --config "$build/CPackConfig.cmake" -B packed
    mkdir "$prefix"
    tar -xf packed/highvane-*.tar.gz -C "$prefix" --strip-components 1
    draw_in_cpp
    "$prefix/bin/highvane" --version
}

# A program that does not hold the checkout's path cannot reach into it. Debug information holds it harmlessly.
program_alone() {
    needs objcopy
    install_and_move
    if grep -rIlF -e "$checkout" -e "$build" "$prefix"; then fail "these name the checkout"; fi
    objcopy --strip-debug "$prefix/bin/highvane" alone
    rm -r "$prefix"
    if [[ $CXXFLAGS != *-fsanitize* ]] && grep -qF -e "$checkout" -e "$build" alone; then
        fail "the program names the checkout"
    fi
    ./alone render demo:town --size 160x90 -o alone.png
    "$build/bin/highvane" render demo:town --size 160x90 -o expected.png
    cmp alone.png expected.png
}

fetched() {
    needs git
    git -C "$checkout" rev-parse HEAD >/dev/null || { echo "Skipped: this is not a git checkout" && exit 77; }
    # The working tree as it is, committed or not.
    git init --quiet --initial-branch main origin
    git -C "$checkout" --git-dir "$scratch/origin/.git" --work-tree . add CMakeLists.txt cmake include src
    git -C origin -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit --quiet -m Copy

    # This is the whole library over again, so it is built in the cheapest way.
    export CCACHE_BASEDIR=$scratch
    CXXFLAGS="" draw_in_cpp -DGIT_URL="file://$scratch/origin" -DHIGHVANE_CCACHE=ON -DHIGHVANE_WERROR=ON \
        -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
    if grep -iE '^(cli11|draco|glfw|gtest|imgui|nlohmann|stb|turbojpeg|webp|zstd)' consumer/build/CMakeCache.txt; then
        fail "the core looked for these"
    fi
    cmake --install consumer/build --prefix installed
    [[ ! -e installed ]] || fail "highvane added itself to the host's installation"
}

"$1"
