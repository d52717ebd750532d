-- One go at the game. Modules outlast scenes, so this carries the score from one level to the next.
local run = {}

function run.reset()
    run.lives, run.coins, run.score = 3, 0, 0
end

run.reset()
return run
