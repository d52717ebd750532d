-- The whole game can be won with the controls alone. `sprawl test` runs this.
local bot = require("tests.support.bot")
local run = require("run")

bot.start()
bot.playLevel()
assert(bot.scene == "scenes/ruins.json", "the meadow led to " .. bot.scene)
bot.playLevel()
assert(bot.scene == "scenes/won.json", "the ruins led to " .. bot.scene)

assert(run.lives == 3, "the bot lost a life")
assert(run.coins >= 10 and run.score >= 1000 + 10 * run.coins)
assert(Entity.Get(Entity.FindByTag("Score"), "UILabel").Text == "Score " .. run.score)
