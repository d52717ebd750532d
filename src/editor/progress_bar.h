#pragma once

/// As wide as there is room. `done` is from 0 to 1.
void sp_progress_bar(double done);
