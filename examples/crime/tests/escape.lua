-- Commits a crime, is chased, and gets away by car.
local hands = require("hands")
local player = Entity.FindByTag("Player")

hands.commit_murder()
assert(WaitUntil(function() return #Entity.Query("Police") > 0 end, 5), "the police should come")
hands.run_to(hands.at(Entity.FindByTag("Getaway car")) + Math.Vec3(-2.5, 0, 0))
hands.press("EnterExit")
assert(Entity.Has(player, "Seated"), "the player should be in the car")
assert(#Minimap.GetMarked("ENEMY") > 0, "the police should be on the radar")

Input.Set("Throttle", 1)
assert(WaitUntil(function() return hands.at(player).z < -400 end, 30), "the car should get away")
Input.Set("Throttle", 0)
Input.Set("Handbrake", 1)
assert(WaitUntil(function() return Wanted.GetStars() == 0 end, 40), "the police should give up")
assert(Money.Get(player) == 300, "the player should not have been caught")
