#!/usr/bin/env bash
# In the editor of the program at $1, by a real mouse and keys: draws a crossroads with a hidden
# pedestrian, saves it in the folder $2, drives it, and opens it again. There it deletes the second
# building that it drew, is killed, recovers that, undoes it and saves the whole as again.town.
set -euo pipefail
source "$(dirname "$0")/keys.sh"
cd "$2"
export XDG_CONFIG_HOME=$PWD LANGUAGE=en LC_ALL=C
trap 'kill $! 2>/dev/null || true' EXIT

# The top view has the origin at 370, 260, and 0.4 m to a pixel.
at() { xdotool mousemove $((370 + $1 * 5 / 2)) $((260 - $2 * 5 / 2)); }
click() { at "$1" "$2" && xdotool sleep 0.6 click 1; }
drag() { at "$1" "$2" && xdotool sleep 0.6 mousedown 1 && at "$3" "$4" && xdotool mouseup 1; }
save_as() {
    xdotool key ctrl+shift+s sleep 1.5 type "$1"
    xdotool sleep 0.5 key Return
    until_true title_has "^$1.town - .*editor$"
}

"$1" edit &
until_true title_has untitled
at 0 0
xdotool key r && drag -70 0 70 0 && drag 0 -60 0 60
xdotool key j && click 0 0
xdotool key b && drag 6 6 36 30 && drag -6 6 -36 30 && drag -6 -6 -36 -30 && drag 6 -6 36 -30
xdotool key s && drag 2 -52 2 -40
xdotool key p && click 20 -4
save_as first
at 2 -50
xdotool key t
until_true title_has driving
xdotool keydown w sleep 1 keyup w key Escape
until_true title_has 'editor$'
xdotool key ctrl+q
wait $!

"$1" edit first.town &
until_true title_has 'first.town - .*editor$'
xdotool mousemove 60 325 sleep 0.5 click 1 sleep 0.5 key Delete
until_true title_has 'first.town \*'
kill -KILL $!
wait $! || true

"$1" edit first.town &
until_true title_has 'first.town - .*editor$'
xdotool sleep 0.5 key Return
until_true title_has 'first.town \*'
xdotool key ctrl+q sleep 1 key Escape sleep 0.5 key ctrl+z
until_true title_has 'first.town - '
save_as again
xdotool key ctrl+q
wait $!
