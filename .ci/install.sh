# shellcheck shell=bash
# What CI needs beyond Debian 12: its packages, Python's linters, and CUDA from conda-forge.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/warpshop-ci

packages=(build-essential clang-format clang-tidy shellcheck python3-venv git
    slurm-wlm munge lmod slurmdbd mariadb-server-core patchelf
    bubblewrap unzip chromium tmux iproute2 locales pocl-opencl-icd ocl-icd-opencl-dev)

# conda_folder NAME PACKAGE...: installs them once, and prints their folder.
conda_folder() {
    if [[ ! -f $tools/$1/installed ]]; then
        rm -rf "${tools:?}/$1"
        micromamba create -q -y -p "$tools/$1" -c conda-forge "${@:2}" >&2 && touch "$tools/$1/installed"
    fi
    echo "$tools/$1"
}

# toolkit VERSION [PACKAGE...]
toolkit() { conda_folder "cuda-$1" "cuda-version=$1" cuda-nvcc cuda-cudart-dev "${@:2}"; }

# Debian's package conflicts with lmod's, and the sandbox needs only this one file of it.
install_tcl_modules() {
    local work
    work=$(mktemp -d)
    apt-get update -qq
    (cd "$work" && apt-get download -qq environment-modules && dpkg -x ./*.deb .)
    install "$work/usr/lib/$(uname -m)-linux-gnu/modulecmd.tcl" /usr/local/bin/
    rm -rf "$work"
}

install_tools() {
    if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "${packages[@]}" 2>&1 | sort -u) != installed ]]; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
            "${packages[@]}" >/dev/null
    fi
    command -v modulecmd.tcl >/dev/null || install_tcl_modules
    [[ -d $tools/python ]] || python3 -m venv "$tools/python"
    "$tools/python/bin/pip" install -q -r .ci/requirements.txt
    PATH=$tools/python/bin:$PATH
    command -v nvcc >/dev/null ||
        PATH=$PATH:$(toolkit 13.0 cuda-libraries-dev cuda-nvtx-dev)/bin

    # Not every toolkit comes with NPP, and exercise 14 would then skip it.
    local npp
    npp=$(conda_folder npp cuda-version=13.0 libnpp-dev)/targets/x86_64-linux
    export CPATH=$npp/include LIBRARY_PATH=$npp/lib LD_LIBRARY_PATH=$npp/lib
}
