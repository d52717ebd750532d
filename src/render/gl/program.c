#include "render/gl/program.h"

#include <epoxy/gl.h>

static bool attach(GLuint program, GLenum stage, const char *source, sp_error *err)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char message[sizeof err->message] = "";
        glGetShaderInfoLog(shader, sizeof message, NULL, message);
        sp_error_set(err, SP_ERR_SYNTAX, "%s", message);
    }
    glDeleteShader(shader);
    return compiled;
}

static bool link_stages(GLuint program, sp_error *err)
{
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char message[sizeof err->message] = "";
        glGetProgramInfoLog(program, sizeof message, NULL, message);
        return sp_fail(err, SP_ERR_SYNTAX, "%s", message);
    }
    return true;
}

bool sp_gpu_program_init(sp_gpu_program *program, const char *vertex_source, const char *fragment_source, sp_error *err)
{
    GLuint name = glCreateProgram();
    if (!attach(name, GL_VERTEX_SHADER, vertex_source, err) ||
        !attach(name, GL_FRAGMENT_SHADER, fragment_source, err) || !link_stages(name, err)) {
        glDeleteProgram(name);
        return false;
    }
    program->name = name;
    return true;
}

void sp_gpu_program_deinit(sp_gpu_program *program)
{
    glDeleteProgram(program->name);
    program->name = 0;
}

void sp_gpu_program_use(const sp_gpu_program *program)
{
    glUseProgram(program->name);
}
