/// Fits fixed ticks to frames of any length.
#pragma once

typedef struct sp_pacer {
    double tick_seconds;
    double unspent_seconds; ///< Real time that no tick has covered yet.
} sp_pacer;

/// Returns how many ticks are now due. After a long stall the game slows down rather than race to catch up.
int sp_pacer_advance(sp_pacer *pacer, double elapsed_seconds);

/// How far through the last tick the frame should be drawn, 0..1.
double sp_pacer_alpha(const sp_pacer *pacer);
