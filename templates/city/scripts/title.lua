-- The title screen, over a cutscene that loops. Its buttons are in assets/prefabs/title.json.
local story = require("story")

local title = {}

local function has_save()
    for slot = 1, 3 do
        if Save.GetSlot(slot).Status ~= "EMPTY" then return true end
    end
    return false
end

local function new_game()
    Audio.StopMusic(3)
    Weather.SetHour(14)
    story.play("Opening")
    Hud.SetVisible(true)
    Save.SetFlag("story_begun", true)
end

function title.show()
    local screen = Prefab.Spawn("assets/prefabs/title.json")
    if not has_save() then Entity.Destroy(Entity.FindChild(screen, "Card/Continue")) end
    Weather.SetHour(17.2)
    Audio.PlayMusic("builtin:tune", 1)
    Hud.SetVisible(false)
    Cutscene.Play("Title")

    local actions = { Continue = Save.OpenLoadMenu, Settings = UI.OpenSettings, Quit = Game.Quit }
    local listener
    listener = Events.On("UIClicked", function(event)
        if event.Tag == "New game" then
            listener:Cancel()
            Entity.Destroy(screen)
            Spawn(new_game)
        elseif actions[event.Tag] then
            actions[event.Tag]()
        end
    end)
end

return title
