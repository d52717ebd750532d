-- Pays the spray shop to mend the cab.
local story = require("story")
local wheel = require("tests.support.wheel")

local cab = Entity.FindByTag("Taxi")
Entity.Get(cab, "Vehicle").Damage = 0.3
wheel.get_in(cab)
wheel.drive_to(story.at("Spray shop"), 3.5)
Wait(2)
assert(Money.Get(story.player()) == 150 and Entity.Get(cab, "Vehicle").Damage == 0)
