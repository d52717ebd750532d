// RenderWare's and L-SIM's files, against what other readers have found in them.
#include "core/file.h"
#include "core/path.h"
#include "formats/lsim/lsim.h"
#include "formats/renderware/col.h"
#include "formats/renderware/ide.h"
#include "formats/renderware/ifp.h"
#include "formats/renderware/img.h"
#include "formats/renderware/ipl.h"
#include "formats/renderware/txd.h"
#include "reflect/json.h"
#include "support/readers.h"
#include "support/test.h"

#include <stdlib.h>

static sp_arena arena;

typedef struct sample {
    const char *name;
    const uint8_t *bytes;
    size_t size;
    const sp_value *truth;
} sample;

static sample load(const char *name)
{
    sp_text text = {0};
    sp_error err;
    assert_ok(sp_file_read(test_data(name), 1 << 20, &text, &err), err);
    sample s = {name, memcpy(sp_arena_alloc(&arena, text.length), text.chars, text.length), text.length};
    sp_text_deinit(&text);
    return s;
}

/// Fails unless there are that many files with the extension.
static void each_sample(const char *extension, int count, void (*check)(const sample *s))
{
    sp_value truth;
    sp_error err;
    assert_ok(sp_json_load(test_data("truth.json"), &arena, &truth, &err), err);
    const sp_value *files = sp_value_find(&truth, "files");
    for (const sp_value *file = files->items; file < files->items + files->count; file++) {
        if (sp_path_has_extension(file->key, extension)) {
            sample s = load(file->key);
            s.truth = file;
            check(&s);
            count--;
        }
    }
    assert_int_equal(count, 0);
    sp_arena_deinit(&arena);
}

static const sp_value *at(const sp_value *table, const char *key)
{
    const sp_value *found = sp_value_find(table, key);
    assert_present(found);
    return found;
}

/// The text formats' numbers are given as text.
static double number(const sp_value *table, const char *key)
{
    const sp_value *value = at(table, key);
    return value->kind == SP_VALUE_TEXT ? strtod(value->text, NULL) : sp_value_as_number(value);
}

static void assert_floats(const void *floats, const sp_value *list, double tolerance)
{
    for (uint32_t i = 0; i < list->count; i++) {
        assert_near(((const float *)floats)[i], sp_value_as_number(&list->items[i]), tolerance);
    }
}

static void assert_bytes(const void *bytes, const sp_value *list, double tolerance)
{
    for (uint32_t i = 0; i < list->count; i++) {
        assert_near(((const uint8_t *)bytes)[i], sp_value_as_number(&list->items[i]), tolerance);
    }
}

typedef struct survey {
    const sp_rw_clump *clump;
    const sp_rw_atomic *atomic;
    double triangles, area, volume;
    float min[3], max[3];
} survey;

static sp_vec3 in_world(const survey *s, uint32_t vertex)
{
    sp_rw_vec p = s->clump->geometries[s->atomic->geometry].morphs[0].positions[vertex];
    for (int32_t number = (int32_t)s->atomic->frame; number >= 0; number = s->clump->frames[number].parent) {
        const sp_rw_frame *f = &s->clump->frames[number];
        p = (sp_rw_vec){p.x * f->right.x + p.y * f->up.x + p.z * f->at.x + f->position.x,
                        p.x * f->right.y + p.y * f->up.y + p.z * f->at.y + f->position.y,
                        p.x * f->right.z + p.y * f->up.z + p.z * f->at.z + f->position.z};
    }
    return (sp_vec3){p.x, p.y, p.z};
}

static void survey_face(void *context, uint32_t material, const uint32_t corners[3])
{
    (void)material;
    survey *s = context;
    sp_vec3 p[3];
    for (int i = 0; i < 3; i++) {
        p[i] = in_world(s, corners[i]);
        const float axes[] = {(float)p[i].x, (float)p[i].y, (float)p[i].z};
        for (int axis = 0; axis < 3; axis++) {
            s->min[axis] = fminf(s->min[axis], axes[axis]);
            s->max[axis] = fmaxf(s->max[axis], axes[axis]);
        }
    }
    s->triangles++;
    s->area += sp_vec3_length(sp_vec3_cross(sp_vec3_sub(p[1], p[0]), sp_vec3_sub(p[2], p[0]))) / 2;
    s->volume += sp_vec3_dot(p[0], sp_vec3_cross(p[1], p[2])) / 6;
}

static void check_geometry(const sp_rw_geometry *geometry, const sp_value *truth)
{
    assert_int_equal(geometry->format, strtoul(at(truth, "flags")->text, NULL, 16));
    assert_int_equal(geometry->vertex_count, number(truth, "vertices"));
    assert_int_equal(sp_rw_uv_set_count(geometry->format), number(truth, "uv_sets"));
    assert_floats(geometry->morphs[0].positions, at(truth, "first_vertex"), 1e-4);
    const sp_value *materials = at(truth, "materials");
    assert_int_equal(geometry->material_count, materials->count);
    for (uint32_t i = 0; i < materials->count; i++) {
        const sp_value *texture = at(&materials->items[i], "texture");
        assert_bytes(&geometry->materials[i].color, at(&materials->items[i], "rgba"), 0);
        assert_string_equal(geometry->materials[i].texture ? geometry->materials[i].texture->name : "",
                            texture->kind == SP_VALUE_TEXT ? texture->text : "");
    }
}

static void check_clump(const sp_rw_clump *clump, const sp_value *truth)
{
    assert_int_equal(clump->version, strtoul(at(truth, "rw_version")->text, NULL, 16));
    assert_true(clump->frame_count == number(truth, "frames") && clump->atomic_count == number(truth, "atomics"));
    assert_true(clump->light_count == number(truth, "lights") && clump->camera_count == number(truth, "cameras"));
    for (size_t i = 0; i < clump->frame_count; i++) {
        const sp_value *name = &at(truth, "frame_names")->items[i];
        assert_int_equal(clump->frames[i].parent, at(truth, "frame_parents")->items[i].integer);
        assert_string_equal(sp_or_empty(clump->frames[i].name), name->kind == SP_VALUE_TEXT ? name->text : "");
    }
    survey s = {clump, .min = {INFINITY, INFINITY, INFINITY}, .max = {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < clump->atomic_count; i++) {
        s.atomic = &clump->atomics[i];
        const sp_rw_geometry *geometry = &clump->geometries[s.atomic->geometry];
        assert_int_equal(s.atomic->geometry, at(truth, "atomic_frame_geometry")->items[i].items[1].integer);
        assert_int_equal(geometry->morph_count, number(truth, "morph_targets"));
        assert_int_equal(geometry->skin ? geometry->skin->bone_count : 0, number(truth, "skin_bones"));
        check_geometry(geometry, &at(truth, "geometries")->items[i]);
        sp_rw_each_face(geometry, survey_face, &s);
    }
    assert_near(s.triangles, number(truth, "triangles"), 0);
    assert_near(s.area, number(truth, "world_area"), 1e-3);
    assert_near(s.volume, number(truth, "world_signed_volume"), 1e-3);
    assert_floats(s.min, at(truth, "world_min"), 1e-4);
    assert_floats(s.max, at(truth, "world_max"), 1e-4);
}

static void check_dff(const sample *s)
{
    sp_dff dff;
    sp_error err;
    assert_ok(sp_dff_read(s->bytes, s->size, &arena, &dff, &err), err);
    check_clump(dff.clumps, s->truth);
    sp_text written = {0};
    sp_dff_write(&dff, &written);
    assert_int_equal(written.length, s->size);
    assert_ok(sp_dff_read(written.chars, written.length, &arena, &dff, &err), err);
    check_clump(dff.clumps, s->truth);
    sp_text_deinit(&written);
}

TEST(each_dff_matches_and_still_does_when_it_is_written_again)
{
    each_sample(".dff", 10, check_dff);
}

TEST(unknown_chunks_survive_a_rewrite_and_console_geometry_is_named)
{
    sample s = load("generated-rw/hierarchy_36003.dff");
    sp_dff dff;
    assert_true(sp_dff_read(s.bytes, s.size, &arena, &dff, NULL));
    sp_rw_kept odd[3] = {{0xBEEF, 7, (const uint8_t *)"frame", 5},
                         {0xBEEF, 7, (const uint8_t *)"first", 5},
                         {SP_RW_NATIVE_DATA, 7, (const uint8_t *)"\1\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0", 16}};
    dff.clumps->frames[1].extras = (sp_rw_extras){&odd[0]};
    dff.clumps->before = (sp_rw_extras){&odd[1]};
    sp_text written = {0};
    sp_dff_write(&dff, &written);
    assert_true(sp_dff_read(written.chars, written.length, &arena, &dff, NULL));
    assert_memory_equal(sp_rw_find_kept(&dff.clumps->frames[1].extras, 0xBEEF)->bytes, "frame", 5);
    assert_memory_equal(dff.clumps->before.first->bytes, "first", 5);

    dff.clumps->geometries->format |= SP_RW_NATIVE;
    dff.clumps->geometries->extras = (sp_rw_extras){&odd[2]};
    sp_text_clear(&written);
    sp_dff_write(&dff, &written);
    sp_error err;
    assert_false(sp_dff_read(written.chars, written.length, &arena, &dff, &err));
    assert_contains(err.message, "pre-instanced for PlayStation 2");
    sp_text_deinit(&written);
    sp_arena_deinit(&arena);
}

static void check_pixels(const sp_txd_texture *texture, const sp_value *truth, double tolerance)
{
    sp_image image = sp_txd_decode(texture, 0);
    assert_true(image.width == number(truth, "width") && image.height == number(truth, "height"));
    assert_bytes(image.pixels, at(truth, "first_pixel_rgba"), tolerance);
    assert_bytes(sp_image_pixel(&image, image.width - 1, image.height - 1), at(truth, "last_pixel_rgba"), tolerance);
    double sums[4] = {0};
    for (int i = 0; i < 4 * image.width * image.height; i++) {
        sums[i % 4] += image.pixels[i];
    }
    for (int channel = 0; channel < 4; channel++) {
        assert_near(sums[channel] / image.width / image.height,
                    sp_value_as_number(&at(truth, "mean_rgba")->items[channel]), 2);
    }
    sp_image_deinit(&image);
}

/// Through a file, and so through the reader's checks.
static sp_txd_texture encode_again(const sp_txd_texture *texture, sp_txd_encoding encoding)
{
    sp_image image = sp_txd_decode(texture, 0);
    sp_txd_texture encoded = sp_txd_encode(texture->name, &image, encoding, &arena);
    sp_text written = {0};
    sp_txd txd = {SP_RW_USUAL_VERSION, .textures = &encoded, .count = 1};
    sp_txd_write(&txd, &written);
    assert_true(sp_txd_read(written.chars, written.length, &arena, &txd, NULL));
    sp_text_deinit(&written);
    sp_image_deinit(&image);
    return *txd.textures;
}

static void check_txd(const sample *s)
{
    sp_txd txd;
    sp_error err;
    assert_ok(sp_txd_read(s->bytes, s->size, &arena, &txd, &err), err);
    const sp_value *textures = at(s->truth, "textures");
    assert_int_equal(txd.count, textures->count);
    for (const sp_value *truth = textures->items; truth < textures->items + textures->count; truth++) {
        const sp_txd_texture *texture = sp_txd_find(&txd, at(truth, "name")->text);
        assert_present(texture);
        assert_true(texture->platform == number(truth, "platform") && texture->level_count == number(truth, "levels"));
        check_pixels(texture, truth, 2);
        sp_txd_texture plain = encode_again(texture, (sp_txd_encoding){17 - texture->platform});
        check_pixels(&plain, truth, 2);
        if (texture->width >= 128) {
            sp_txd_texture packed = encode_again(texture, (sp_txd_encoding){17 - texture->platform, true, true});
            assert_true(sp_txd_dxt_of(&packed) && 1 << (packed.level_count - 1) == texture->width);
            check_pixels(&packed, truth, 24);
        }
    }
    sp_text written = {0};
    sp_txd_write(&txd, &written);
    assert_int_equal(written.length, s->size);
    sp_text_deinit(&written);
}

TEST(each_txd_decodes_and_encodes_again)
{
    each_sample(".txd", 5, check_txd);
}

static void check_col(const sample *s)
{
    sp_col col;
    sp_error err;
    assert_ok(sp_col_read(s->bytes, s->size, &arena, &col, &err), err);
    const sp_value *first = at(s->truth, "first");
    const sp_col_model *model = sp_col_find(&col, at(first, "name")->text);
    assert_present(model);
    assert_true(col.count == 1 && model->id == number(first, "id"));
    assert_true(model->sphere_count == number(s->truth, "spheres") && model->box_count == number(s->truth, "boxes"));
    assert_true(model->vertex_count == number(s->truth, "vertices") && model->face_count == number(s->truth, "faces"));
    assert_int_equal(model->face_group_count, number(s->truth, "face_groups"));
    assert_int_equal(model->shadow_face_count, number(s->truth, "shadow_faces"));
    assert_floats(&model->min, at(first, "min"), 1e-4);
    assert_floats(&model->max, at(first, "max"), 1e-4);
    assert_near(model->radius, number(first, "radius"), 1e-4);
    for (size_t i = 0; i < model->vertex_count; i++) {
        assert_between(model->vertices[i].z, model->min.z - 0.01, model->max.z + 0.01);
    }
}

TEST(each_col_matches)
{
    each_sample(".col", 4, check_col);
}

static void check_track(const sp_ifp_track *track, const sp_value *truth)
{
    const sp_value *keys = at(truth, "keys");
    assert_string_equal(track->name, at(truth, "name")->text);
    assert_true(track->bone_id == number(truth, "bone_id") && track->key_count == keys->count);
    for (uint32_t i = 0; i < keys->count; i++) {
        assert_near(track->keys[i].seconds, number(&keys->items[i], "seconds"), 1e-4);
        assert_floats(track->keys[i].rotation, at(&keys->items[i], "quat_xyzw"), 1e-4);
        assert_int_equal(track->has_position, sp_value_find(&keys->items[i], "pos") != NULL);
        if (track->has_position) {
            assert_floats(&track->keys[i].position, at(&keys->items[i], "pos"), 1e-4);
        }
    }
}

static void check_ifp(const sample *s)
{
    sp_ifp ifp;
    sp_error err;
    assert_ok(sp_ifp_read(s->bytes, s->size, &arena, &ifp, &err), err);
    const sp_value *animations = at(s->truth, "animations");
    assert_string_equal(ifp.name, at(s->truth, "name")->text);
    assert_int_equal(ifp.count, animations->count);
    for (uint32_t i = 0; i < animations->count; i++) {
        const sp_value *tracks = at(&animations->items[i], "tracks");
        assert_string_equal(ifp.animations[i].name, at(&animations->items[i], "name")->text);
        assert_int_equal(ifp.animations[i].track_count, tracks->count);
        for (uint32_t track = 0; track < tracks->count; track++) {
            check_track(&ifp.animations[i].tracks[track], &tracks->items[track]);
        }
    }
}

TEST(each_ifp_matches)
{
    each_sample(".ifp", 2, check_ifp);
}

static void check_img(const sample *s)
{
    sample directory = sp_img_directory_size(s->bytes, s->size) ? *s : load("generated-rw/pack_v1.dir");
    sp_img img;
    sp_error err;
    assert_ok(sp_img_read(directory.bytes, directory.size, s->size, &arena, &img, &err), err);
    const sp_value *entries = at(s->truth, "entries");
    assert_int_equal(img.count, entries->count);
    for (uint32_t i = 0; i < entries->count; i++) {
        assert_string_equal(img.entries[i].name, at(&entries->items[i], "name")->text);
        assert_int_equal(img.entries[i].offset, SP_IMG_SECTOR * number(&entries->items[i], "sector"));
        assert_int_equal(img.entries[i].size, SP_IMG_SECTOR * number(&entries->items[i], "sectors"));
        const test_reader *reader = test_reader_named(strchr(img.entries[i].name, '.') + 1);
        assert_ok(reader->read(s->bytes + img.entries[i].offset, img.entries[i].size, &err), err);
    }
}

TEST(each_img_matches_and_a_name_that_leads_out_is_left_out)
{
    each_sample(".img", 2, check_img);
    static const char *const names[] = {"../up.dff", "a\\b.dff", "..", "C:x.dff", "", "fine.dff"};
    sp_text directory = {0};
    for (size_t i = 0; i < SP_COUNT(names); i++) {
        sp_put_bytes(&directory, NULL, 8);
        sp_put_name(&directory, names[i], 24);
    }
    sp_img img;
    assert_true(sp_img_read(directory.chars, directory.length, 0, &arena, &img, NULL));
    assert_true(img.count == 1 && img.skipped == 5);
    sp_text_deinit(&directory);
    sp_arena_deinit(&arena);
}

static void check_ide(const sample *s)
{
    sp_ide ide = {0};
    sp_error err;
    assert_ok(sp_ide_read(s->bytes, s->size, &arena, &ide, &err), err);
    const sp_value *sections = at(s->truth, "sections");
    const sp_ide_object *object = ide.objects.items;
    for (const sp_value *section = sections->items; section < sections->items + sections->count; section++) {
        for (const sp_value *row = section->items; row < section->items + section->count; row++, object++) {
            assert_true(object->id == number(row, "id") && object->flags == number(row, "flags"));
            assert_string_equal(object->model, at(row, "modelName")->text);
            assert_string_equal(object->textures, at(row, "txdName")->text);
            assert_near(object->draw_distances[object->draw_distance_count - 1],
                        number(row, object->draw_distance_count == 2 ? "drawDistance2" : "drawDistance"), 0);
            assert_int_equal(object->hour_off, strcmp(section->key, "tobj") == 0 ? number(row, "timeOff") : 0);
        }
    }
    assert_int_equal(object - ide.objects.items, ide.objects.count);
    sp_ide_deinit(&ide);
}

static void check_ipl(const sample *s)
{
    sp_ipl ipl = {0};
    sp_error err;
    assert_ok(sp_ipl_read(s->bytes, s->size, &arena, &ipl, &err), err);
    const sp_value *rows = at(at(s->truth, "sections"), "inst");
    assert_int_equal(ipl.instances.count, rows->count);
    for (uint32_t i = 0; i < rows->count; i++) {
        const sp_value *row = &rows->items[i];
        const sp_ipl_instance *instance = &ipl.instances.items[i];
        assert_true(instance->id == number(row, "id") && instance->position.x == number(row, "posX"));
        assert_near(instance->position.z, number(row, "posZ"), 1e-6);
        assert_near(instance->rotation[2], number(row, "rotZ"), 1e-6);
        assert_int_equal(instance->interior, sp_value_find(row, "interior") ? number(row, "interior") : 0);
        assert_near(instance->lod, sp_value_find(row, "lod") ? number(row, "lod") : -1, 0);
    }
    assert_int_equal(ipl.zones.count, sp_value_find(at(s->truth, "sections"), "zone") != NULL);
    sp_ipl_deinit(&ipl);
}

TEST(each_ide_and_ipl_matches)
{
    each_sample(".ide", 2, check_ide);
    each_sample(".ipl", 4, check_ipl);
}

TEST(an_ipl_as_people_type_it_reads_as_a_clean_one_and_a_fault_has_its_line)
{
    static const char typed[] =
        "\xef\xbb\xbf# caf\xc3\xa9\r\n\r\n  INST  \r\n7 ,Hut\t0,1.5 -2 , 3e0,0,0,0,1,-1, # near\r"
        "\"8\",\"Shed\",0,0,0,0,0,0,0,1,0\n\n End\ncull\n1 2\nend\nzone\nA,0,0,0,0,1,1,1,1\n\x1a junk";
    sp_ipl ipl = {0};
    sp_error err;
    assert_ok(sp_ipl_read(typed, sizeof typed - 1, &arena, &ipl, &err), err);
    assert_true(ipl.instances.count == 2 && ipl.zones.count == 1 && ipl.instances.items[0].position.y == -2);
    assert_string_equal(ipl.instances.items[1].model, "Shed");
    static const char old[] = "# caf\xe9\ninst\n7,a,0,0,0,0,0,0,0,1,-1\n7,a,0,1.2.3,0,0,0,0,0,1,-1\n";
    assert_false(sp_ipl_read(old, sizeof old - 1, &arena, &ipl, &err));
    assert_int_equal(err.line, 4);
    assert_contains(err.message, "field 4 is \"1.2.3\"");
    sp_ipl_deinit(&ipl);
    sp_arena_deinit(&arena);
}

static void check_lsim(const sample *s)
{
    sp_lsim scene;
    sp_error err;
    assert_ok(sp_lsim_read(s->bytes, s->size, &arena, &scene, &err), err);
    assert_string_equal(scene.version, at(s->truth, "version")->text);
    const sp_value *truth = at(s->truth, "meshes")->items;
    for (const sp_lsim_object *object = scene.objects; object < scene.objects + scene.object_count; object++) {
        for (const sp_lsim_mesh *mesh = object->meshes; mesh < object->meshes + object->mesh_count; mesh++, truth++) {
            assert_string_equal(mesh->name, at(truth, "name")->text);
            assert_string_equal(mesh->texture, at(truth, "texture")->text);
            assert_true(mesh->vertex_count == number(truth, "vertices") &&
                        mesh->index_count == 3 * number(truth, "triangles"));
            assert_true(mesh->id == number(truth, "mesh_id") && mesh->parent == number(truth, "parent_id"));
            assert_floats(mesh->color, at(truth, "color"), 1e-5);
            assert_floats(mesh->rotation_deg, at(truth, "rotation"), 1e-4);
            assert_floats(mesh->matrix, at(truth, "model_matrix"), 1e-4);
        }
    }
    assert_int_equal(truth - at(s->truth, "meshes")->items, at(s->truth, "meshes")->count);
    assert_int_equal(scene.light_count, at(s->truth, "lights")->count);
    for (size_t i = 0; i < scene.light_count; i++) {
        assert_floats(scene.lights[i].position, at(&at(s->truth, "lights")->items[i], "position"), 1e-5);
        assert_near(scene.lights[i].attenuation_scale, number(&at(s->truth, "lights")->items[i], "attenuation_scale"),
                    1e-5);
    }
    assert_true(test_reader_named("lsim")->read(s->bytes, s->size, NULL)); // It compares what it writes.
}

TEST(each_lsim_matches_and_is_written_with_the_same_bytes)
{
    each_sample(".lsim", 4, check_lsim);
}

/// Each piece is copied, so that the sanitizer sees a read beyond its end.
static void cut_and_spoil(const sample *s)
{
    const test_reader *reader = test_reader_named(strrchr(s->name, '.') + 1);
    for (size_t size = 0; size < s->size && s->size < 5000; size++) {
        sp_error err = {0};
        uint8_t *piece = memcpy(malloc(size + !size), s->bytes, size);
        assert_true(reader->read(piece, size, &err) || err.message[0]);
        free(piece);
    }
    uint8_t *spoilt = malloc(s->size);
    for (size_t word = 0; word + 4 <= s->size && s->size < 5000; word += 4) {
        memset(memcpy(spoilt, s->bytes, s->size) + word, word % 8 ? 0xFF : 0x7F, 4);
        reader->read(spoilt, s->size, NULL);
    }
    free(spoilt);
}

TEST(each_small_file_cut_at_any_length_or_with_a_count_that_lies_is_refused_or_read)
{
    static const struct {
        const char *extension;
        int count;
    } kinds[] = {{".dff", 10}, {".txd", 5}, {".col", 4}, {".ifp", 2}, {".ide", 2}, {".ipl", 4}, {".lsim", 4}};
    for (size_t i = 0; i < SP_COUNT(kinds); i++) {
        each_sample(kinds[i].extension, kinds[i].count, cut_and_spoil);
    }
    sample archive = load("generated-rw/pack_v2.img");
    archive.size = SP_IMG_SECTOR;
    cut_and_spoil(&archive);
    sp_arena_deinit(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_dff_matches_and_still_does_when_it_is_written_again),
        cmocka_unit_test(unknown_chunks_survive_a_rewrite_and_console_geometry_is_named),
        cmocka_unit_test(each_txd_decodes_and_encodes_again),
        cmocka_unit_test(each_col_matches),
        cmocka_unit_test(each_ifp_matches),
        cmocka_unit_test(each_img_matches_and_a_name_that_leads_out_is_left_out),
        cmocka_unit_test(each_ide_and_ipl_matches),
        cmocka_unit_test(an_ipl_as_people_type_it_reads_as_a_clean_one_and_a_fault_has_its_line),
        cmocka_unit_test(each_lsim_matches_and_is_written_with_the_same_bytes),
        cmocka_unit_test(each_small_file_cut_at_any_length_or_with_a_count_that_lies_is_refused_or_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
