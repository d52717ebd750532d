#include "render/gl/program.h"

#include <epoxy/gl.h>
#include <math.h>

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

bool sp_gpu_program_replace(sp_gpu_program *program, const char *const sources[SP_GPU_STAGE_COUNT],
                            sp_gpu_stage *at_fault, sp_error *err)
{
    static const GLenum stages[] = {GL_VERTEX_SHADER, GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER};
    GLuint name = glCreateProgram();
    bool ok = true;
    for (sp_gpu_stage stage = 0; ok && stage < SP_GPU_STAGE_COUNT; stage++) {
        ok = !sources[stage] || attach(name, stages[stage], sources[stage], err);
        *at_fault = ok ? *at_fault : stage;
    }
    ok = ok && link_stages(name, err);
    glDeleteProgram(ok ? program->name : name);
    program->name = ok ? name : program->name;
    return ok;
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

static size_t numbers_in(GLint type)
{
    switch (type) {
    case GL_FLOAT:
    case GL_INT:
    case GL_BOOL:
    case GL_SAMPLER_2D:
        return 1;
    case GL_FLOAT_VEC2:
        return 2;
    case GL_FLOAT_VEC3:
        return 3;
    case GL_FLOAT_VEC4:
        return 4;
    case GL_FLOAT_MAT3:
        return 9;
    case GL_FLOAT_MAT4:
        return 16;
    default:
        return 0;
    }
}

bool sp_gpu_program_set(const sp_gpu_program *program, const char *name, const float *numbers, size_t count)
{
    GLuint index = glGetProgramResourceIndex(program->name, GL_UNIFORM, name);
    if (index == GL_INVALID_INDEX) {
        return false;
    }
    GLint facts[2] = {0};
    glGetProgramResourceiv(program->name, GL_UNIFORM, index, 2, (GLenum[]){GL_TYPE, GL_LOCATION}, 2, NULL, facts);
    GLint type = facts[0];
    GLint location = facts[1];
    if (location < 0 || count == 0 || count != numbers_in(type)) {
        return false;
    }
    if (type == GL_INT || type == GL_SAMPLER_2D) {
        glProgramUniform1i(program->name, location, (GLint)lrintf(numbers[0]));
    } else if (count > 4) {
        (count == 9 ? glProgramUniformMatrix3fv : glProgramUniformMatrix4fv)(program->name, location, 1, GL_FALSE,
                                                                             numbers);
    } else {
        const PFNGLPROGRAMUNIFORM1FVPROC setters[] = {glProgramUniform1fv, glProgramUniform2fv, glProgramUniform3fv,
                                                      glProgramUniform4fv};
        setters[count - 1](program->name, location, 1, numbers);
    }
    return true;
}
