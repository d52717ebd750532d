-- Start it with Mission.Start("NAME"), or from a marker.
Mission.Stage("first", function()
    -- Mission.GoTo("Docks", "Go to the docks.")
    Wait(1)
end)

Mission.Pass(100)
