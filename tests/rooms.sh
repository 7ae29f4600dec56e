#!/usr/bin/env bash
# Checks that no room can include one that comes after it. $1 is the compiler, and then come the
# rooms in their order, each as FOLDER=INCLUDE:PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
compiler=$1
shift

if grep -rnE '#include *["<].*\.\./' app culling engine os traffic; then exit 1; fi

while (($#)); do
    room=${1%%=*} path=${1#*=}
    reaches() { echo "#if !__has_include(<$1>)"$'\n#error\n#endif' | CPATH=$path "$compiler" -E -x c++ - &>/dev/null; }
    spelt() { if [[ $1 == */include/* ]]; then echo "${1#*/include/}"; else echo "${1#*/}"; fi; }
    first_headers() { find "$1" -maxdepth 1 -name '*.hpp' -print -quit && find "$1" -path '*/include/*.hpp' -print -quit; }

    for header in $(first_headers "$room"); do
        reaches "$(spelt "$header")" || { echo "$room cannot include its own $header" && exit 1; }
    done
    shift
    for later in "$@"; do
        for header in $(first_headers "${later%%=*}"); do
            if reaches "$(spelt "$header")"; then echo "$room can include $header" && exit 1; fi
        done
    done
done
