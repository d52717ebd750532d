#!/usr/bin/env bash
# Plays the demo game's tests on generated cities, and its two driving missions on a real town. Usage: demo.sh [SEED...]
set -uo pipefail
cd "$(dirname "$0")/.." || exit

folder=build/demo-tests
town=${SPRAWL_TEST_DATA:-../shared/data}/osm/austin.osm
[ $# != 0 ] || set -- 1 2 3
rm -rf "$folder"
mkdir -p "$folder"
status=0

for seed in "$@"; do
    echo "Seed $seed"
    build/sprawl new "$folder/$seed" --seed "$seed" >/dev/null && build/sprawl test "$folder/$seed" || status=1
done

if [ -f "$town" ]; then
    echo "$town"
    build/sprawl new "$folder/town" --osm "$town" >/dev/null || exit
    for mission in fare race; do
        build/sprawl test "$folder/town" --only "$mission" || status=1
    done
fi
exit $status
