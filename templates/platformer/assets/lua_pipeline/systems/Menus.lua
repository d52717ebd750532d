-- The title and the two endings. A button's tag says what it does.
local run = require("run")

Events.On("UIClicked", function(event)
    if event.Tag == "Play" then
        run.reset()
        Scene.Load("scenes/meadow.json")
    elseif event.Tag == "Title" then
        Scene.Load("scenes/main.json")
    elseif event.Tag == "Settings" then
        UI.OpenSettings()
    elseif event.Tag == "Quit" then
        Game.Quit()
    end
end)

Events.On("SceneLoaded", function(event)
    if event.Path == "scenes/lost.json" then
        Audio.StopMusic(0.2)
        Audio.PlaySound("builtin:lose")
    end
end)
