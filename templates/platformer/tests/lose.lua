-- A fox that only jumps at walls loses its three lives, and can then try again.
local bot = require("tests.support.bot")
local run = require("run")

bot.start()
Input.Set("MoveX", 1)
while bot.scene == "scenes/meadow.json" do
    local hero = Entity.FindByTag("Hero")
    if hero and Entity.Get(hero, "PlatformerBody").Wall == 1 then bot.press("Jump") end
    WaitTicks(1)
end
Input.Set("MoveX", 0)
assert(bot.scene == "scenes/lost.json" and run.lives == 0)

bot.start()
assert(run.lives == 3 and run.score == 0)
