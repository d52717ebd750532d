#include "platform/pacer.h"

#include "core/math.h"

#define LONGEST_FRAME_SECONDS 0.25

int sp_pacer_advance(sp_pacer *pacer, double elapsed_seconds)
{
    pacer->unspent_seconds += sp_clamp(elapsed_seconds, 0, LONGEST_FRAME_SECONDS);
    double due = floor(pacer->unspent_seconds / pacer->tick_seconds);
    pacer->unspent_seconds -= due * pacer->tick_seconds;
    return (int)due;
}

double sp_pacer_alpha(const sp_pacer *pacer)
{
    return sp_clamp(pacer->unspent_seconds / pacer->tick_seconds, 0, 1);
}
