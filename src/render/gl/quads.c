#include "render/gl/quads.h"

#include "core/memory.h"

#include <epoxy/gl.h>

enum {
    INDICES_PER_QUAD = 6,
    /// llvmpipe draws a pair of triangles as one rectangle, a quarter faster, only in runs that it need not split.
    QUADS_PER_RUN = 128,
    MOST_RUNS = SP_GPU_MOST_QUADS / QUADS_PER_RUN,
};

void sp_gpu_quads_deinit(sp_gpu_quads *quads)
{
    glDeleteVertexArrays(1, &quads->layout);
    glDeleteSamplers(2, quads->samplers);
    sp_gpu_buffer_deinit(&quads->corners);
    sp_gpu_buffer_deinit(&quads->indices);
    *quads = (sp_gpu_quads){0};
}

void sp_gpu_quads_bind(sp_gpu_quads *quads, unsigned slot, unsigned texture, bool smooth)
{
    GLuint *sampler = &quads->samplers[smooth];
    if (!*sampler) {
        glCreateSamplers(1, sampler);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
        glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, smooth ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST);
    }
    glBindTextureUnit(slot, texture);
    glBindSampler(slot, *sampler);
}

static void describe(GLuint layout, GLuint location, GLint count, GLenum type, size_t offset)
{
    glEnableVertexArrayAttrib(layout, location);
    glVertexArrayAttribFormat(layout, location, count, type, type != GL_FLOAT, (GLuint)offset);
    glVertexArrayAttribBinding(layout, location, 0);
}

static void make_layout(sp_gpu_quads *quads)
{
    glCreateVertexArrays(1, &quads->layout);
    describe(quads->layout, 0, 3, GL_FLOAT, offsetof(sp_gpu_corner, position));
    describe(quads->layout, 1, 2, GL_FLOAT, offsetof(sp_gpu_corner, uv));
    describe(quads->layout, 2, 4, GL_UNSIGNED_BYTE, offsetof(sp_gpu_corner, color));
    describe(quads->layout, 3, 1, GL_FLOAT, offsetof(sp_gpu_corner, slot));
}

static void make_indices(sp_gpu_quads *quads)
{
    static const int pattern[INDICES_PER_QUAD] = {0, 1, 2, 0, 2, 3};
    uint16_t indices[INDICES_PER_QUAD * QUADS_PER_RUN];
    for (int i = 0; i < (int)SP_COUNT(indices); i++) {
        indices[i] = (uint16_t)(i / INDICES_PER_QUAD * 4 + pattern[i % INDICES_PER_QUAD]);
    }
    sp_gpu_buffer_fill(&quads->indices, indices, sizeof indices);
    glVertexArrayElementBuffer(quads->layout, quads->indices.name);
}

void sp_gpu_quads_draw(sp_gpu_quads *quads, const sp_gpu_corner *corners, size_t quad_count)
{
    if (!quads->layout) {
        make_layout(quads);
        make_indices(quads);
    }
    sp_gpu_buffer_fill(&quads->corners, corners, 4 * quad_count * sizeof *corners);
    glVertexArrayVertexBuffer(quads->layout, 0, quads->corners.name, 0, sizeof *corners);
    glBindVertexArray(quads->layout);

    static const void *const from_the_start[MOST_RUNS] = {0};
    GLsizei index_counts[MOST_RUNS];
    GLint first_corners[MOST_RUNS];
    GLsizei runs = 0;
    for (size_t first = 0; first < quad_count; first += QUADS_PER_RUN, runs++) {
        size_t left = quad_count - first;
        index_counts[runs] = INDICES_PER_QUAD * (left < QUADS_PER_RUN ? (GLsizei)left : QUADS_PER_RUN);
        first_corners[runs] = (GLint)(4 * first);
    }
    glMultiDrawElementsBaseVertex(GL_TRIANGLES, index_counts, GL_UNSIGNED_SHORT, from_the_start, runs, first_corners);
}

void sp_gpu_clip(int x, int y, int width, int height)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor(x, y, width, height);
}

void sp_gpu_unclip(void)
{
    glDisable(GL_SCISSOR_TEST);
}

void sp_gpu_clear(float red, float green, float blue)
{
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){red, green, blue, 1});
}

unsigned sp_gpu_bgra_create(int width, int height)
{
    GLuint name = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &name);
    // Only a format with no stated size lets the driver take the order of the bytes from the data's.
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_BGRA, GL_UNSIGNED_BYTE, NULL);
    glTextureParameteri(name, GL_TEXTURE_MAX_LEVEL, 0);
    glClearTexImage(name, 0, GL_BGRA, GL_UNSIGNED_BYTE, NULL);
    return name;
}

void sp_gpu_bgra_write(unsigned texture, int x, int y, const sp_image *image)
{
    sp_image bgra = sp_image_blank(image->width, image->height);
    for (size_t i = 0; i < 4 * (size_t)image->width * (size_t)image->height; i += 4) {
        const uint8_t *from = image->pixels + i;
        for (size_t channel = 0; channel < 3; channel++) {
            bgra.pixels[i + 2 - channel] = (uint8_t)((from[channel] * from[3] + 127) / 255);
        }
        bgra.pixels[i + 3] = from[3];
    }
    glTextureSubImage2D(texture, 0, x, y, image->width, image->height, GL_BGRA, GL_UNSIGNED_BYTE, bgra.pixels);
    sp_image_deinit(&bgra);
}

void sp_gpu_bgra_make_mipmaps(unsigned texture)
{
    glTextureParameteri(texture, GL_TEXTURE_MAX_LEVEL, 1000);
    glGenerateTextureMipmap(texture);
}
