#include "render/line_pass.h"

#include "render/color.h"
#include "render/gl/device.h"

/// shaders/lines.vert reads it.
typedef struct sp_line_end {
    float position[4];
    float color[4];
} line_end;

static void add_end(sp_line_pass *pass, sp_vec3 from_eye, const sp_debug_line *line)
{
    line_end end;
    sp_store_vec4(end.position, from_eye, line->can_be_hidden ? 0 : 1);
    sp_store_vec4(end.color, sp_color_channels(line->color), line->color.a);
    sp_array_push(&pass->ends, end);
}

static void draw_ends(const sp_line_pass *pass, sp_painter *painter, sp_gpu_mode mode, unsigned options)
{
    if (sp_shaders_use(&painter->shaders, SP_SHADER_LINES, options)) {
        sp_gpu_set_mode(mode);
        sp_gpu_mesh_draw_bare_lines(&painter->no_mesh, pass->ends.count);
        painter->draw_calls++;
    }
}

void sp_line_pass_draw(sp_line_pass *pass, sp_painter *painter, const sp_debug_lines *lines)
{
    if (!lines || lines->count == 0) {
        return;
    }
    pass->ends.count = 0;
    SP_EACH (const sp_debug_line, line, lines) {
        add_end(pass, sp_vec3_sub(line->from, painter->origin), line);
        add_end(pass, sp_vec3_sub(line->to, painter->origin), line);
    }
    sp_gpu_buffer_fill(&pass->table, pass->ends.items, pass->ends.count * sizeof(line_end));
    sp_gpu_buffer_bind_table(&pass->table, SP_GPU_TABLE_VEC4, SP_LINE_TABLE_UNIT);
    draw_ends(pass, painter, SP_GPU_OVERLAY, SP_WITH_SEE_THROUGH);
    draw_ends(pass, painter, SP_GPU_BLENDED, 0);
}

void sp_line_pass_deinit(sp_line_pass *pass)
{
    sp_gpu_buffer_deinit(&pass->table);
    sp_array_deinit(&pass->ends);
}
