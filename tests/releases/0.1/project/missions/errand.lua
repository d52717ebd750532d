Mission.Stage("brief", function() Cutscene.PlayAndWait("Intro") end)
Mission.Stage("go", function() Mission.GoTo("Guard", "Find the guard.") end)
Mission.Pass(120)
