#!/bin/sh
# press_keys.sh KEYS COMMAND...: runs the command, presses each of KEYS in its window, and then Ctrl+Q.
set -eu
keys=$1
shift
SDL_VIDEODRIVER=x11 "$@" &
game=$!
window=$(timeout 60 xdotool search --sync --onlyvisible --pid "$game" | head -n 1)
xdotool windowfocus --sync "$window"
# Long enough for the first frame, and for some ticks after each key, even on a busy machine.
sleep 3
for key in $keys; do
    xdotool key "$key"
    sleep 1
done
xdotool key ctrl+q
wait "$game"
