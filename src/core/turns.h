/// One lock for the whole process, round brief calls into libraries that write to globals of their own.
#pragma once

void sp_turn_take(void);
void sp_turn_end(void);
