#include "support/readers.h"

#include "formats/lsim/lsim.h"
#include "formats/renderware/col.h"
#include "formats/renderware/ide.h"
#include "formats/renderware/ifp.h"
#include "formats/renderware/img.h"
#include "formats/renderware/ipl.h"
#include "formats/renderware/models/export.h"
#include "formats/renderware/models/import.h"
#include "formats/renderware/txd.h"
#include "model/check.h"

#include <stdlib.h>
#include <string.h>

typedef struct scratch {
    sp_arena arena;
    sp_text written;
} scratch;

static bool finish(scratch *s, bool ok)
{
    sp_arena_deinit(&s->arena);
    sp_text_deinit(&s->written);
    return ok;
}

static void require(bool holds)
{
    if (!holds) {
        abort();
    }
}

static void check_face(void *context, uint32_t material, const uint32_t corners[3])
{
    const sp_rw_geometry *geometry = context;
    require(material == 0 || material < geometry->material_count);
    require(corners[0] < geometry->vertex_count && corners[1] < geometry->vertex_count &&
            corners[2] < geometry->vertex_count);
}

static void export_again(const sp_model *model, scratch *s)
{
    const char **names = sp_arena_alloc(&s->arena, model->textures.count * sizeof *names);
    sp_dff dff;
    if (sp_dff_export(model, names, &s->arena, &dff, NULL, NULL)) {
        sp_dff_write(&dff, &s->written);
    }
}

/// All that the engine goes on to do with a file that its reader has taken.
static void use_as_model(bool (*import)(sp_model_source *, sp_model *, sp_error *), const uint8_t *bytes, size_t size)
{
    scratch s = {0};
    sp_model model = {0};
    sp_model_source source = {.path = "file", .bytes = (const char *)bytes, .size = size};
    if (import(&source, &model, NULL) && sp_model_check(&model, NULL)) {
        sp_model_measure(&model);
        if (sp_model_check_measures(&model, NULL)) {
            export_again(&model, &s);
            sp_dff_choose_clumps(&model, NULL, 0, NULL);
            sp_dff_dress(&model);
        }
    }
    sp_model_deinit(&model);
    finish(&s, true);
}

static bool read_dff(const uint8_t *bytes, size_t size, sp_error *err)
{
    scratch s = {0};
    sp_dff dff;
    if (!sp_dff_read(bytes, size, &s.arena, &dff, err)) {
        return finish(&s, false);
    }
    for (sp_rw_clump *clump = dff.clumps; clump < dff.clumps + dff.clump_count; clump++) {
        for (size_t i = 0; i < clump->geometry_count; i++) {
            sp_rw_each_face(&clump->geometries[i], check_face, &clump->geometries[i]);
        }
    }
    use_as_model(sp_dff_import, bytes, size);
    sp_dff_write(&dff, &s.written);
    sp_dff_read(s.written.chars, s.written.length, &s.arena, &dff, NULL);
    return finish(&s, true);
}

static bool read_txd(const uint8_t *bytes, size_t size, sp_error *err)
{
    scratch s = {0};
    sp_txd txd;
    if (!sp_txd_read(bytes, size, &s.arena, &txd, err)) {
        return finish(&s, false);
    }
    for (size_t i = 0; i < txd.count; i++) {
        for (size_t level = 0; level < txd.textures[i].level_count; level++) {
            sp_image image = sp_txd_decode(&txd.textures[i], level);
            require(level > 0 || image.pixels);
            sp_image_deinit(&image);
        }
    }
    sp_txd_write(&txd, &s.written);
    return finish(&s, true);
}

static bool read_col(const uint8_t *bytes, size_t size, sp_error *err)
{
    scratch s = {0};
    sp_col col;
    bool ok = sp_col_read(bytes, size, &s.arena, &col, err);
    for (const sp_col_model *model = col.models; ok && model < col.models + col.count; model++) {
        for (size_t i = 0; i < 3 * model->face_count; i++) {
            require(model->faces[i / 3].corners[i % 3] < model->vertex_count);
        }
    }
    use_as_model(sp_col_import, bytes, size);
    return finish(&s, ok);
}

static bool read_ifp(const uint8_t *bytes, size_t size, sp_error *err)
{
    scratch s = {0};
    use_as_model(sp_ifp_import, bytes, size);
    return finish(&s, sp_ifp_read(bytes, size, &s.arena, &(sp_ifp){0}, err));
}

static bool read_img(const uint8_t *bytes, size_t size, sp_error *err)
{
    scratch s = {0};
    sp_img img;
    bool ok = sp_img_read(bytes, size, size, &s.arena, &img, err);
    for (size_t i = 0; ok && i < img.count; i++) {
        require(img.entries[i].offset + img.entries[i].size <= size && !strpbrk(img.entries[i].name, "/\\"));
    }
    return finish(&s, ok);
}

static bool read_ide(const uint8_t *bytes, size_t size, sp_error *err)
{
    scratch s = {0};
    sp_ide ide = {0};
    bool ok = sp_ide_read(bytes, size, &s.arena, &ide, err);
    sp_ide_deinit(&ide);
    return finish(&s, ok);
}

static bool read_ipl(const uint8_t *bytes, size_t size, sp_error *err)
{
    scratch s = {0};
    sp_ipl ipl = {0};
    bool ok = sp_ipl_read(bytes, size, &s.arena, &ipl, err);
    sp_ipl_deinit(&ipl);
    return finish(&s, ok);
}

static bool read_lsim(const uint8_t *bytes, size_t size, sp_error *err)
{
    scratch s = {0};
    sp_lsim scene;
    if (!sp_lsim_read(bytes, size, &s.arena, &scene, err)) {
        return finish(&s, false);
    }
    sp_lsim_write(&scene, &s.written);
    require(s.written.length == size && memcmp(s.written.chars, bytes, size) == 0);
    return finish(&s, true);
}

// One to a line, so that two changes to the list merge.
// clang-format off
const test_reader test_readers[] = {
    {"dff", read_dff},
    {"txd", read_txd},
    {"col", read_col},
    {"ifp", read_ifp},
    {"img", read_img},
    {"ide", read_ide},
    {"ipl", read_ipl},
    {"lsim", read_lsim},
    {0},
};
// clang-format on

static const test_reader *find_in(const test_reader *reader, const char *name)
{
    while (reader->name && strcmp(reader->name, name) != 0) {
        reader++;
    }
    return reader->name ? reader : NULL;
}

const test_reader *test_reader_named(const char *name)
{
    const test_reader *reader = find_in(test_readers, name);
    return reader ? reader : find_in(test_project_readers, name);
}
