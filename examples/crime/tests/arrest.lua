-- Commits a crime, and waits for the police.
local hands = require("hands")
local player = Entity.FindByTag("Player")

local downfall
Events.On("Respawned", function(event) downfall = event end)
hands.commit_murder()

assert(WaitUntil(function() return downfall end, 60), "the police should catch the player")
assert(downfall.IsArrest, "it should be an arrest")
assert(Wanted.GetStars() == 0 and Money.Get(player) < 300 and not Weapon.Has(player, "Pistol"))
assert(Math.Distance(hands.at(player), hands.at(Entity.FindByTag("Police station"))) < 2)
