/// Which project a scene that is yet to be written will belong to.
#pragma once

/// The one whose scenes/ holds the folder, or else the folder itself: a real path, which the caller frees.
/// NULL if there is no such folder.
char *sp_project_root_for(const char *folder);
