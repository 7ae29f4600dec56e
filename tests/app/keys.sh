# For the scripts that press real keys, which wait for each effect in turn.
until_true() { for _ in $(seq 600); do "$@" && return; sleep 0.1; done; echo "never: $*" >&2; exit 1; }
title_has() { xdotool search --name "$1" >/dev/null; }
ticks_reach() { (($(wc -l <"$1") >= $2)); }
