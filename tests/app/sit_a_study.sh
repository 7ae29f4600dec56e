#!/usr/bin/env bash
# Has the program at $1 run the study at $2, which has two trials and a question, by real key
# presses. It is killed in the middle of the second trial, and started again.
set -euo pipefail
source "$(dirname "$0")/keys.sh"
program=$1
study=$2
cd "$(dirname "$study")"
export XDG_CONFIG_HOME=$PWD
trap 'kill $! 2>/dev/null || true' EXIT

begin() {
    "$program" study "$study" -o data --size 480x270 &
    until_true title_has code
    xdotool mousemove 600 360 sleep 0.5 type p7
    xdotool key Return
}
drive() {
    until_true title_has "$1/2 ready"
    xdotool keydown w key Return
    until_true title_has "$1/2 driving"
}
rate() {
    until_true title_has question
    xdotool keyup w key "$1" key Return
}

begin
drive 1
rate 4
drive 2
until_true ticks_reach data/p7/p7_02_b.csv 90
kill -KILL $!
wait $! || true
xdotool keyup w

begin
drive 2
rate 2
until_true title_has done
xdotool key Escape
wait $!
