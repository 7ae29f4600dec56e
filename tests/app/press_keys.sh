#!/usr/bin/env bash
# Drives the program at $1 with real key presses, tracing to $2.
set -euo pipefail
source "$(dirname "$0")/keys.sh"
export XDG_CONFIG_HOME=$(dirname "$2")
"$1" grid:4 --size 640x480 --trace "$2" --json &
trap 'kill $! 2>/dev/null || true' EXIT

until_true title_has 'TBV\+Reubicaci'
xdotool mousemove 320 240 keydown w
until_true ticks_reach "$2" $(($(wc -l <"$2") + 240))
xdotool keyup w key c key b
until_true title_has 'A\.B.*sico'
until_true ticks_reach "$2" $(($(wc -l <"$2") + 30))
xdotool key Escape
wait $!
