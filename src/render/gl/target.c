#include "render/gl/target.h"

#include <epoxy/gl.h>
#include <string.h>

static GLuint attach(GLuint framebuffer, GLenum point, GLenum format, int width, int height, int samples)
{
    GLuint name = 0;
    glCreateRenderbuffers(1, &name);
    glNamedRenderbufferStorageMultisample(name, samples > 1 ? samples : 0, format, width, height);
    glNamedFramebufferRenderbuffer(framebuffer, point, GL_RENDERBUFFER, name);
    return name;
}

static bool is_complete(GLuint framebuffer)
{
    return glCheckNamedFramebufferStatus(framebuffer, GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static GLuint finished_framebuffer(const sp_gpu_target *target)
{
    return target->resolved_framebuffer ? target->resolved_framebuffer : target->framebuffer;
}

bool sp_gpu_target_init(sp_gpu_target *target, int width, int height, int samples, sp_error *err)
{
    sp_gpu_target made = {.width = width, .height = height};
    glCreateFramebuffers(1, &made.framebuffer);
    made.color = attach(made.framebuffer, GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height, samples);
    made.depth = attach(made.framebuffer, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, width, height, samples);
    if (samples > 1) {
        glCreateFramebuffers(1, &made.resolved_framebuffer);
        made.resolved_color = attach(made.resolved_framebuffer, GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height, 1);
    }
    if (!is_complete(made.framebuffer) || !is_complete(finished_framebuffer(&made))) {
        sp_gpu_target_deinit(&made);
        return sp_fail(err, SP_ERR_LIMIT, "the graphics driver cannot make a picture of %d x %d", width, height);
    }
    *target = made;
    return true;
}

void sp_gpu_target_deinit(sp_gpu_target *target)
{
    glDeleteFramebuffers(2, (GLuint[]){target->framebuffer, target->resolved_framebuffer});
    glDeleteRenderbuffers(3, (GLuint[]){target->color, target->depth, target->resolved_color});
    *target = (sp_gpu_target){0};
}

void sp_gpu_target_begin(const sp_gpu_target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
    glDepthMask(GL_TRUE);
    glClearNamedFramebufferfv(target->framebuffer, GL_DEPTH, 0, &(GLfloat){0});
}

void sp_gpu_target_end(const sp_gpu_target *target)
{
    if (target->resolved_framebuffer) {
        glBlitNamedFramebuffer(target->framebuffer, target->resolved_framebuffer, 0, 0, target->width, target->height,
                               0, 0, target->width, target->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
}

void sp_gpu_target_present(const sp_gpu_target *target, int width, int height)
{
    GLenum filter = width == target->width && height == target->height ? GL_NEAREST : GL_LINEAR;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glBlitNamedFramebuffer(finished_framebuffer(target), 0, 0, 0, target->width, target->height, 0, 0, width, height,
                           GL_COLOR_BUFFER_BIT, filter);
}

sp_image sp_gpu_target_read(const sp_gpu_target *target)
{
    sp_image from_bottom = sp_image_blank(target->width, target->height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, finished_framebuffer(target));
    glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, from_bottom.pixels);
    sp_image image = sp_image_blank(target->width, target->height);
    for (int y = 0; y < image.height; y++) {
        memcpy(sp_image_pixel(&image, 0, y), sp_image_pixel(&from_bottom, 0, image.height - 1 - y),
               4 * (size_t)image.width);
    }
    sp_image_deinit(&from_bottom);
    return image;
}
