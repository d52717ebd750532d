#include "render/gl/target.h"

#include "render/gl/quads.h"

#include <epoxy/gl.h>
#include <string.h>

void sp_gpu_layer_fit(sp_gpu_layer *layer, int width, int height, sp_gpu_layer_format format)
{
    static const GLenum formats[] = {GL_RGBA8, GL_RGBA16F, GL_DEPTH_COMPONENT32F};
    if (layer->width == width && layer->height == height) {
        return;
    }
    sp_gpu_layer_deinit(layer);
    *layer = (sp_gpu_layer){width, height};
    if (format == SP_GPU_BGRA) {
        layer->texture = sp_gpu_bgra_create(width, height);
    } else {
        glCreateTextures(GL_TEXTURE_2D, 1, &layer->texture);
        glTextureStorage2D(layer->texture, 1, formats[format], width, height);
    }
    glTextureParameteri(layer->texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(layer->texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(layer->texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glCreateFramebuffers(1, &layer->framebuffer);
    GLenum point = format == SP_GPU_DEPTH ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
    glNamedFramebufferTexture(layer->framebuffer, point, layer->texture, 0);
}

void sp_gpu_layer_deinit(sp_gpu_layer *layer)
{
    glDeleteFramebuffers(1, &layer->framebuffer);
    glDeleteTextures(1, &layer->texture);
    *layer = (sp_gpu_layer){0};
}

void sp_gpu_layer_draw_into(const sp_gpu_layer *layer)
{
    glBindFramebuffer(GL_FRAMEBUFFER, layer->framebuffer);
    glViewport(0, 0, layer->width, layer->height);
}

void sp_gpu_layer_bind(const sp_gpu_layer *layer, unsigned unit)
{
    glBindTextureUnit(unit, layer->texture);
    glBindSampler(unit, 0);
}

void sp_gpu_layer_make_opaque(const sp_gpu_layer *layer)
{
    glTextureParameteri(layer->texture, GL_TEXTURE_SWIZZLE_A, GL_ONE);
}

void sp_gpu_layer_stretch(const sp_gpu_layer *layer, const sp_gpu_layer *over, int width, int height)
{
    GLuint framebuffer = over ? over->framebuffer : 0;
    GLenum filter = width == layer->width && height == layer->height ? GL_NEAREST : GL_LINEAR;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBlitNamedFramebuffer(layer->framebuffer, framebuffer, 0, 0, layer->width, layer->height, 0, 0, width, height,
                           GL_COLOR_BUFFER_BIT, filter);
}

sp_image sp_gpu_layer_read(const sp_gpu_layer *layer)
{
    sp_image from_bottom = sp_image_blank(layer->width, layer->height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, layer->framebuffer);
    glReadPixels(0, 0, layer->width, layer->height, GL_RGBA, GL_UNSIGNED_BYTE, from_bottom.pixels);
    sp_image image = sp_image_blank(layer->width, layer->height);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            uint8_t *pixel =
                memcpy(sp_image_pixel(&image, x, y), sp_image_pixel(&from_bottom, x, image.height - 1 - y), 3);
            pixel[3] = UINT8_MAX;
        }
    }
    sp_image_deinit(&from_bottom);
    return image;
}

static GLuint attach(const sp_gpu_target *target, GLenum point, GLenum format, int samples)
{
    GLuint name = 0;
    glCreateRenderbuffers(1, &name);
    glNamedRenderbufferStorageMultisample(name, samples, format, target->picture.width, target->picture.height);
    glNamedFramebufferRenderbuffer(target->framebuffer, point, GL_RENDERBUFFER, name);
    return name;
}

static bool is_complete(GLuint framebuffer)
{
    return glCheckNamedFramebufferStatus(framebuffer, GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool sp_gpu_target_init(sp_gpu_target *target, int width, int height, int samples, sp_error *err)
{
    sp_gpu_target made = {0};
    sp_gpu_layer_fit(&made.picture, width, height, SP_GPU_BYTES);
    glCreateFramebuffers(1, &made.framebuffer);
    sp_gpu_layer_fit(&made.depths, width, height, SP_GPU_DEPTH);
    if (samples > 1) {
        made.color_samples = attach(&made, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
        made.depth_samples = attach(&made, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, samples);
    } else {
        glNamedFramebufferTexture(made.framebuffer, GL_COLOR_ATTACHMENT0, made.picture.texture, 0);
        glNamedFramebufferTexture(made.framebuffer, GL_DEPTH_ATTACHMENT, made.depths.texture, 0);
    }
    if (!is_complete(made.framebuffer) || !is_complete(made.picture.framebuffer)) {
        sp_gpu_target_deinit(&made);
        return sp_fail(err, SP_ERR_LIMIT, "the graphics driver cannot make a picture of %d x %d", width, height);
    }
    *target = made;
    return true;
}

void sp_gpu_target_deinit(sp_gpu_target *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(2, (GLuint[]){target->depth_samples, target->color_samples});
    sp_gpu_layer_deinit(&target->depths);
    sp_gpu_layer_deinit(&target->picture);
    *target = (sp_gpu_target){0};
}

void sp_gpu_target_resume(const sp_gpu_target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->picture.width, target->picture.height);
}

void sp_gpu_target_begin(const sp_gpu_target *target)
{
    sp_gpu_target_resume(target);
    glDepthMask(GL_TRUE);
    glClearNamedFramebufferfv(target->framebuffer, GL_DEPTH, 0, &(GLfloat){0});
}

static void resolve(const sp_gpu_target *target, const sp_gpu_layer *into, GLbitfield what)
{
    glBlitNamedFramebuffer(target->framebuffer, into->framebuffer, 0, 0, into->width, into->height, 0, 0, into->width,
                           into->height, what, GL_NEAREST);
}

void sp_gpu_target_end(const sp_gpu_target *target)
{
    if (target->color_samples) {
        resolve(target, &target->picture, GL_COLOR_BUFFER_BIT);
    }
}

/// With one sample they are read in place, since a copy would make a software rasteriser finish all that it has begun.
const sp_gpu_layer *sp_gpu_target_read_depths(const sp_gpu_target *target)
{
    if (target->depth_samples) {
        resolve(target, &target->depths, GL_DEPTH_BUFFER_BIT);
    } else {
        glTextureBarrier();
    }
    return &target->depths;
}
