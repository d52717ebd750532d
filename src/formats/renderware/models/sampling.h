/// Between a texture's sampling and RenderWare's word for it.
#pragma once

#include "model/material.h"

enum {
    SP_RW_NEAREST = 1,
    SP_RW_MIP_NEAREST = 3,
    SP_RW_LINEAR_MIP_NEAREST = 5,
    SP_RW_TRILINEAR = 6,

    SP_RW_WRAP = 1,
    SP_RW_MIRROR = 2,
    SP_RW_CLAMP = 3,
    SP_RW_BORDER = 4,
};

static inline sp_wrap sp_wrap_of_rw(uint32_t addressing)
{
    if (addressing == SP_RW_MIRROR) {
        return SP_WRAP_MIRROR;
    }
    return addressing == SP_RW_CLAMP || addressing == SP_RW_BORDER ? SP_WRAP_CLAMP : SP_WRAP_REPEAT;
}

/// It has no path.
static inline sp_texture sp_texture_sampled_as(uint32_t sampling)
{
    uint32_t filter = sampling & 0xFF;
    uint32_t u = sampling >> 8 & 0xF;
    uint32_t v = sampling >> 12 & 0xF;
    return (sp_texture){
        .wrap_u = sp_wrap_of_rw(u),
        .wrap_v = sp_wrap_of_rw(v ? v : u),
        .sharp = filter == SP_RW_NEAREST || filter == SP_RW_MIP_NEAREST || filter == SP_RW_LINEAR_MIP_NEAREST,
    };
}

static inline uint32_t sp_rw_sampling_of(const sp_texture *texture)
{
    const uint32_t wraps[] = {
        [SP_WRAP_REPEAT] = SP_RW_WRAP, [SP_WRAP_CLAMP] = SP_RW_CLAMP, [SP_WRAP_MIRROR] = SP_RW_MIRROR};
    return (texture->sharp ? SP_RW_NEAREST : SP_RW_TRILINEAR) | wraps[texture->wrap_u] << 8 |
           wraps[texture->wrap_v] << 12;
}
