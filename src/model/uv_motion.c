#include "model/uv_motion.h"

#include "model/bounds.h"

/// The last key that is not after that time, or else the first.
static size_t key_before(const sp_uv_motion *motion, double seconds)
{
    size_t low = 0;
    for (size_t high = motion->keys.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(motion->keys.items[middle].seconds <= seconds ? &low : &high) = middle;
    }
    return low;
}

static void blend_keys(const sp_uv_motion *motion, double seconds, double values[SP_UV_KEY_WIDTH])
{
    size_t before = key_before(motion, seconds);
    const sp_uv_key *from = &motion->keys.items[before];
    const sp_uv_key *to = before + 1 < motion->keys.count ? from + 1 : from;
    double span = to->seconds - from->seconds;
    double share = span > 0 ? sp_clamp((seconds - from->seconds) / span, 0, 1) : 0;
    for (int i = 0; i < SP_UV_KEY_WIDTH; i++) {
        double change = to->values[i] - from->values[i];
        bool is_turn = i == 0 && !motion->is_matrix;
        values[i] = from->values[i] + share * (is_turn ? remainder(change, 2 * SP_PI) : change);
    }
}

static void set_row(float row[3], double from_u, double from_v, double shift)
{
    row[0] = (float)from_u;
    row[1] = (float)from_v;
    row[2] = (float)shift;
}

void sp_uv_motion_sample(const sp_uv_motion *motion, double seconds, float rows[2][3])
{
    double key[SP_UV_KEY_WIDTH];
    blend_keys(motion, motion->seconds > 0 ? fmod(seconds, motion->seconds) : 0, key);
    if (motion->is_matrix) {
        set_row(rows[0], key[0], key[2], key[4]);
        set_row(rows[1], key[1], key[3], key[5]);
        return;
    }
    double cosine = cos(key[0]);
    double sine = sin(key[0]);
    sp_vec2 shift = {key[4] - 0.5, key[5] - 0.5};
    set_row(rows[0], cosine * key[1] - sine * key[3], -sine * key[2], cosine * shift.x - sine * shift.y + 0.5);
    set_row(rows[1], sine * key[1] + cosine * key[3], cosine * key[2], sine * shift.x + cosine * shift.y + 0.5);
}
