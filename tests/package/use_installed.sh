#!/usr/bin/env bash
# Installs the build at $1, moves what was installed, and uses it as a user would. With the
# folder of real maps at $2, it also builds the programs that were written against each release.
set -euxo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cmake --install "$1" --prefix "$work/first" >/dev/null
mv first moved

env -u DISPLAY moved/bin/malecon shot grid:2 --size 64x36 --seconds 1 -o shot.png
test -s shot.png
moved/bin/malecon play moved/share/malecon/assets/scenarios/braking-leader.toml --headless --seconds 1

# No public header may need one that is not installed.
find moved/include -name '*.h*' -printf '#include <%P>\n' | c++ -std=c++20 -x c++ -fsyntax-only -I moved/include -

cmake -S moved/share/doc/malecon/docs/example -B example -G Ninja -DCMAKE_PREFIX_PATH="$work/moved"
cmake --build example
for program in town town_c; do
    "example/$program" >printed
    grep -E '^[1-9][0-9]? buildings and [1-9][0-9]? cars to draw' printed
done
example/play moved/share/malecon/assets/scenarios/braking-leader.toml | grep -E '^Hazard leader: .* 0\.[0-9]+ s'
example/viewer bahia view.ppm 10 | grep -E '^[1-9][0-9]* cars, [1-9][0-9]* people and [1-9][0-9]* lights'
test "$(tail -c +20 view.ppm | od -An -v -tx1 -w3 | sort -u | wc -l)" -gt 500  # colours

[[ ${2:-} ]] || exit 0
for source in "$2"/released/*/embed; do
    rm -rf embed
    cmake -S "$source" -B embed -G Ninja -DCMAKE_PREFIX_PATH="$work/moved"
    cmake --build embed
    for program in embed_c embed_cpp; do "embed/$program" "$2/maps/cities/heidelberg.osm.pbf"; done
done
