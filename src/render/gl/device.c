#include "render/gl/device.h"

#include "core/log.h"

#include <epoxy/gl.h>
#include <string.h>

static const float point_size_px = 3;

static void GLAPIENTRY log_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                   const GLchar *message, const void *user)
{
    (void)id;
    (void)severity;
    (void)length;
    (void)user;
    // Whoever compiles a shader reports its errors; hints on speed are for a profiler.
    if (source != GL_DEBUG_SOURCE_SHADER_COMPILER && type != GL_DEBUG_TYPE_PERFORMANCE) {
        sp_log_warn("GL", "%s", message);
    }
}

static int get_integer(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

bool sp_gpu_start(sp_gpu_info *info, sp_error *err)
{
    int version = epoxy_gl_version();
    if (version < 45) {
        return sp_fail(err, SP_ERR_UNSUPPORTED, "drawing needs OpenGL 4.5, and this driver has %d.%d", version / 10,
                       version % 10);
    }
    const char *name = (const char *)glGetString(GL_RENDERER);
    bool anisotropic = version >= 46 || epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic");
    *info = (sp_gpu_info){
        .software = name && (strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SwiftShader")),
        .max_texture_side = get_integer(GL_MAX_TEXTURE_SIZE),
        .max_samples = get_integer(GL_MAX_SAMPLES),
        .max_anisotropy = anisotropic ? get_integer(GL_MAX_TEXTURE_MAX_ANISOTROPY) : 1,
    };
    glEnable(GL_DEBUG_OUTPUT);
    glDebugMessageCallback(log_message, NULL);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_NOTIFICATION, 0, NULL, GL_FALSE);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glPointSize(point_size_px);
    return true;
}

static void set_enabled(GLenum capability, bool enabled)
{
    if (enabled) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

void sp_gpu_set_mode(sp_gpu_mode mode)
{
    static const struct {
        bool tests_depth, writes_depth, writes_colour;
        GLenum new_factor, old_factor; ///< Both are 0 where it does not blend.
    } modes[] = {
        [SP_GPU_OPAQUE] = {true, true, true},
        [SP_GPU_BLENDED] = {true, false, true, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
        [SP_GPU_OVERLAY] = {false, false, true, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
        [SP_GPU_PREMULTIPLIED] = {true, false, true, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [SP_GPU_GLOWING] = {true, false, true, GL_ONE, GL_ONE_MINUS_SRC1_COLOR},
        [SP_GPU_DEPTH_ONLY] = {true, true, false},
        [SP_GPU_SHADOW] = {true, true, false},
        [SP_GPU_REPLACE] = {false, false, true},
        [SP_GPU_CANVAS] = {false, false, true, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [SP_GPU_ADD] = {false, false, true, GL_ONE, GL_ONE},
        [SP_GPU_MULTIPLY] = {false, false, true, GL_ZERO, GL_SRC_COLOR},
        [SP_GPU_SCREEN] = {false, false, true, GL_ONE, GL_ONE_MINUS_SRC_COLOR},
    };
    bool colour = modes[mode].writes_colour;
    set_enabled(GL_DEPTH_TEST, modes[mode].tests_depth);
    glDepthFunc(GL_GEQUAL);
    glDepthMask(modes[mode].writes_depth);
    glColorMask(colour, colour, colour, colour);
    set_enabled(GL_DEPTH_CLAMP, mode == SP_GPU_SHADOW);
    set_enabled(GL_BLEND, modes[mode].old_factor != 0);
    // The picture's alpha tells what glows, and that glows on through whatever is blended over it.
    glBlendFuncSeparate(modes[mode].new_factor, modes[mode].old_factor, GL_ZERO,
                        mode == SP_GPU_GLOWING ? GL_ONE_MINUS_SRC1_ALPHA : GL_ONE);
}

void sp_gpu_set_faces(bool two_sided, bool mirrored)
{
    set_enabled(GL_CULL_FACE, !two_sided);
    glFrontFace(mirrored ? GL_CW : GL_CCW);
}

void sp_gpu_hurry(void)
{
    glFlush();
}

void sp_gpu_finish(void)
{
    glFinish();
}
