#!/usr/bin/env bash
# Drives the program at $1 with real key presses, tracing to $2. It waits for each effect in turn.
set -euo pipefail
export XDG_CONFIG_HOME=$(dirname "$2")
"$1" grid:4 --size 640x480 --trace "$2" --json &
trap 'kill $! 2>/dev/null || true' EXIT

until_true() { for _ in $(seq 600); do "$@" && return; sleep 0.1; done; echo "never: $*" >&2; exit 1; }
title_has() { xdotool search --name "$1" >/dev/null; }
ticks_reach() { (($(wc -l <"$1") >= $2)); }

until_true title_has 'TBV\+Reubicaci'
xdotool mousemove 320 240 keydown w
until_true ticks_reach "$2" $(($(wc -l <"$2") + 240))
xdotool keyup w key c key b
until_true title_has 'A\.B.*sico'
until_true ticks_reach "$2" $(($(wc -l <"$2") + 30))
xdotool key Escape
wait $!
