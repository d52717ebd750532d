/// What refers to a project's files. In JSON, a reference is any text that is a file's path, whatever component holds
/// it, since those of scripts keep paths as plain text. Tags, names and what is shown to players are not references.
/// A trigger's MissionID, Requires and ScriptName are, since they name Lua files.
#pragma once

#include "edit/project_files.h"

/// Call this once a file or a folder has moved. It changes the open scene, and as an effect the project's JSON files,
/// in which only the paths are rewritten. That is all or nothing, and must be the last thing that a command does.
/// `others` are more files that have moved: a list of old and new paths by turns.
bool sp_edit_follow_move(sp_edit *edit, const char *from, const char *to, const sp_names *others);

/// Appends the JSON files that refer to a path, or to what lies below it, and are not there themselves. For the open
/// scene, what counts is the scene as it is now.
void sp_list_referring_scenes(sp_edit *edit, const char *path, sp_names *files);
