-- The title screen starts the game, by keys and by the pointer.

local function tap(action)
    Input.Set(action, 1)
    WaitTicks(2)
    Input.Set(action, 0)
    WaitTicks(2)
end

local function click(tag)
    local x, y, width, height = UI.GetRect(Entity.FindByTag(tag))
    Input.SetPointer(UI.ToWindow(x + width / 2, y + height / 2))
    tap("MenuClick")
end

local bounces = Entity.Get(Entity.FindByTag("Bounces"), "UILabel")
tap("Jump")
assert(bounces.Text == "Bounces: 0", "the title screen keeps input from the game")
tap("MenuAccept")
tap("Jump")
assert(bounces.Text == "Bounces: 1")

click("Title screen")
click("Customise")
click("Mint")
assert(Entity.Get(Entity.FindByTag("Ball"), "Shape").color[2] == 0.9)
tap("MenuBack")
assert(UI.GetFocus() == Entity.FindByTag("Customise"))
