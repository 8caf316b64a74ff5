# shellcheck shell=bash
# For tests that need a kit of their own. Source it after test.sh.

# The tarball's sources, in ./source. What is already built comes along, to save compiling it again.
unpack() {
    mkdir -p source/build
    make -C "$KIT" dist TARBALL="$PWD/kit.tar.gz"
    tar -xzf kit.tar.gz -C source --strip-components=1
    cp -a "$KIT"/build/{command,cpu,checker,checker-objects} source/build
}
