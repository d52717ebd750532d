#!/bin/sh
# swap_file.sh FROM TO COMMAND...: runs the command, copies FROM over TO once it has logged a clip, and ends it once it
# has logged another.
set -eu
from=$1
to=$2
shift 2
log=$from.log
: >"$log"
SDL_VIDEODRIVER=x11 "$@" >>"$log" 2>&1 &
game=$!

await_clips() {
    tries=0
    while [ "$(grep -c 'INFO.clip ' "$log")" -lt "$1" ] && [ $((tries += 1)) -lt 300 ]; do
        sleep 0.1
    done
}

await_clips 1
cp "$from" "$to"
await_clips 2
kill "$game" || true
wait "$game" || true
cat "$log"
