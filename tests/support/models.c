#include "support/models.h"

#include "core/file.h"

typedef struct kept_model {
    sp_loose_model loose;
    struct kept_model *next;
} kept_model;

static kept_model *kept;

const sp_loose_model *test_load_loose(const char *path)
{
    kept_model *model = sp_new(kept_model);
    model->next = kept;
    kept = model;
    sp_error err;
    assert_ok(sp_loose_model_load(&model->loose, path, &err), err);
    return &model->loose;
}

const sp_model *test_load_model(const char *path)
{
    return &test_load_loose(path)->model;
}

const char *test_model_refusal(const char *path)
{
    sp_loose_model loose;
    sp_error err;
    assert_false(sp_loose_model_load(&loose, path, &err));
    sp_loose_model_deinit(&loose);
    assert_contains(err.message, path);
    return test_format("%s", err.message);
}

const char *test_assimp_model(const char *name)
{
    const char *path = test_format(TEST_ASSIMP_MODELS "%s", name);
    if (sp_file_kind_of(path) == SP_FILE_MISSING) {
        skip();
    }
    return path;
}

const char *test_path(const char *name)
{
    return test_format("%s/%s", test_folder(), name);
}

const char *test_write_gltf(const char *folder, const char *name, const char *members)
{
    static const float numbers[] = {
        0, 0, 0, 2, 0, 0,     0, 1,     0, // Corners.
        0, 1, 1, 1, 0, 0,                  // Texture coordinates.
        0, 1,                              // Times.
        0, 0, 0, 1, 0, -0.6F, 0, -0.8F,
    };
    sp_error err;
    assert_ok(sp_file_write_under(folder, "my data.bin", numbers, sizeof numbers, &err), err);
    return test_write(folder, name,
                      test_json(test_format(
                          "{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'my%%20data.bin', 'byteLength': 100}],"
                          "'bufferViews': [{'buffer': 0, 'byteLength': 100}], 'accessors': ["
                          "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
                          "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC2'},"
                          "{'bufferView': 0, 'byteOffset': 60, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'},"
                          "{'bufferView': 0, 'byteOffset': 68, 'componentType': 5126, 'count': 2, 'type': 'VEC4'}"
                          "], %s}",
                          members)));
}

size_t test_count_indices(const sp_model *model, sp_topology topology)
{
    size_t count = 0;
    SP_EACH (const sp_part, part, &model->parts) {
        SP_EACH (const sp_section, section, &model->geometries.items[part->geometry].sections) {
            count += section->topology == topology ? section->levels[0].index_count : 0;
        }
    }
    return count;
}

test_points test_pose_model(const sp_model *model, const sp_clip *clip, double seconds)
{
    sp_trs *local = sp_alloc(model->frames.count, sizeof *local);
    sp_affine *placed = sp_alloc(model->frames.count, sizeof *placed);
    float *weights = sp_alloc(model->weights.count, sizeof *weights);
    for (size_t i = 0; i < model->frames.count; i++) {
        local[i] = model->frames.items[i].rest;
    }
    for (size_t i = 0; i < model->weights.count; i++) {
        weights[i] = model->weights.items[i];
    }
    if (clip) {
        sp_clip_sample(clip, seconds, local);
        SP_EACH (const sp_channel, channel, &clip->channels) {
            if (channel->kind == SP_CHANNEL_WEIGHTS) {
                sp_clip_sample_channel(clip, channel, seconds,
                                       weights + model->parts.items[channel->target].first_weight);
            }
        }
    }
    sp_model_place_frames(model, local, placed);
    test_points points = {0};
    SP_EACH (const sp_part, part, &model->parts) {
        for (size_t i = 0; i < model->geometries.items[part->geometry].vertices.count; i++) {
            sp_array_push(&points, sp_model_place_vertex(model, part, i, placed, weights));
        }
    }
    free(weights);
    free(placed);
    free(local);
    return points;
}

static double gap_from(const test_points *from, const test_points *to)
{
    double furthest = 0;
    SP_EACH (const sp_vec3, point, from) {
        double nearest = INFINITY;
        for (size_t i = 0; i < to->count && nearest > furthest; i++) {
            nearest = sp_lesser(nearest, sp_vec3_distance(*point, to->items[i]));
        }
        furthest = sp_greater(furthest, nearest);
    }
    return furthest;
}

double test_points_gap(const test_points *a, const test_points *b)
{
    return sp_greater(gap_from(a, b), gap_from(b, a));
}
