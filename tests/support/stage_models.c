#include "support/stage_models.h"

#include "core/file.h"

enum {
    UNSIGNED_SHORT = 5123,
    FLOAT = 5126,
};

static int add_accessor(test_gltf *gltf, int type, int width, const void *values, size_t elements)
{
    size_t size = elements * (size_t)width * (type == FLOAT ? sizeof(float) : sizeof(uint16_t));
    const char *comma = gltf->count > 0 ? ", " : "";
    const char *shape = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : test_format("VEC%d", width);
    sp_text_printf(&gltf->views, "%s{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu}", comma, gltf->bytes.length,
                   size);
    sp_text_printf(&gltf->accessors, "%s{'bufferView': %d, 'componentType': %d, 'count': %zu, 'type': '%s'}", comma,
                   gltf->count, type, elements, shape);
    sp_text_append_bytes(&gltf->bytes, values, size);
    sp_text_append_bytes(&gltf->bytes, "\0\0", size % 4);
    return gltf->count++;
}

int test_gltf_floats(test_gltf *gltf, int width, const float *values, size_t elements)
{
    return add_accessor(gltf, FLOAT, width, values, elements);
}

int test_gltf_shorts(test_gltf *gltf, int width, const uint16_t *values, size_t elements)
{
    return add_accessor(gltf, UNSIGNED_SHORT, width, values, elements);
}

const char *test_gltf_square(test_gltf *gltf, float x, float y, float z)
{
    static const float uv[6][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 1}, {1, 0}, {0, 0}};
    float positions[6][3];
    float normals[6][3] = {0};
    for (int i = 0; i < 6; i++) {
        positions[i][0] = x + 2 * uv[i][0] - 1;
        positions[i][1] = y + 1 - 2 * uv[i][1];
        positions[i][2] = z;
        normals[i][2] = 1;
    }
    int first = test_gltf_floats(gltf, 3, (const float *)positions, 6);
    test_gltf_floats(gltf, 3, (const float *)normals, 6);
    test_gltf_floats(gltf, 2, (const float *)uv, 6);
    return test_format("'POSITION': %d, 'NORMAL': %d, 'TEXCOORD_0': %d", first, first + 1, first + 2);
}

void test_gltf_save(test_gltf *gltf, const test_stage *stage, const char *name, const char *rest)
{
    sp_error err;
    assert_ok(sp_file_write(test_format("%s/%s.bin", stage->folder, name), gltf->bytes.chars, gltf->bytes.length, &err),
              err);
    const char *text = test_format("{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],"
                                   " 'buffers': [{'uri': '%s.bin', 'byteLength': %zu}], 'bufferViews': [%s],"
                                   " 'accessors': [%s], %s}",
                                   name, gltf->bytes.length, gltf->views.chars, gltf->accessors.chars, rest);
    test_write(stage->folder, name, test_json(text));
    sp_text_deinit(&gltf->bytes);
    sp_text_deinit(&gltf->views);
    sp_text_deinit(&gltf->accessors);
    gltf->count = 0;
}

test_stage test_stage_open_for_model(const char *sky)
{
    return test_stage_open(test_format("{%s, 'entities': ["
                                       "{'tag': 'Eye', 'Transform': {'Position': [0, 0, 6]}, 'Camera': {}},"
                                       "{'tag': 'Wall', 'Transform': {'Position': [0, 0, -1.5], 'Scale': [30, 30, 1]},"
                                       " 'Mesh': {'Color': [0, 0, 1], 'Specular': 0}},"
                                       "{'tag': 'Model', 'Mesh': {'FilePath': '', 'Specular': 0}}]}",
                                       sky));
}

sp_render_stats test_stage_show(test_stage *stage, const char *name)
{
    return test_stage_change(stage, "Model", "Mesh.FilePath", test_format("'%s'", name));
}
