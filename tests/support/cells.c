#include "support/cells.h"

#include "scene/transform.h"

const char *test_cells(const char *scene)
{
    const char *root = test_folder();
    sp_world *world = test_world_load(scene);
    sp_error err;
    assert_ok(sp_stream_save(world, test_format("%s/scene.json", root), &err), err);
    sp_world_destroy(world);
    return root;
}

static void describe_cell(sp_text *text, int n)
{
    int x = 250 * n + 125;
    sp_text_printf(text,
                   "{'id': 'f%02d', 'tag': 'Floor%d', 'Streamed': {}, 'Transform': {'Position': [%d, -1, 125]},"
                   " 'BoxCollider': {'Size': [125, 1, 125]}},",
                   n, n, x);
    sp_text_printf(text,
                   "{'id': 'a%02d', 'tag': 'Tower%d', 'parent': 'f%02d', 'Mesh': {'FilePath': 'builtin:cube'},"
                   " 'Transform': {'Position': [0, 21, -80], 'Scale': [20, 40, 20]}},",
                   n, n, n);
    sp_text_printf(text,
                   "{'id': 'c%02d', 'tag': 'Crate%d', 'Streamed': {}, 'Transform': {'Position': [%d, 0.5, 140]},"
                   " 'Mesh': {'FilePath': 'builtin:cube'}, 'RigidBody': {}, 'BoxCollider': {}},",
                   n, n, x);
    sp_text_printf(text,
                   "{'id': 'd%02d', 'tag': 'Car%d', 'Streamed': {}, 'Transform': {'Position': [%d, 0.9, 150],"
                   " 'Rotation': [0, 90, 0]}, 'Vehicle': {}},",
                   n, n, x);
}

const char *test_strip(const char *sections, const char *own)
{
    sp_text text = {0};
    sp_text_printf(&text, "{%s 'entities': [%s", sections, own);
    for (int n = 0; n < TEST_STRIP_CELLS; n++) {
        describe_cell(&text, n);
    }
    sp_text_append(&text, "{'tag': 'Eye', 'Camera': {}, 'Transform': {'Position': [125, 5, 125]}}]}");
    const char *root = test_cells(text.chars);
    sp_text_deinit(&text);
    return root;
}

bool test_is_loaded(const sp_world *world, const char *tag)
{
    return !sp_entity_is_null(sp_node_find_tag(world, tag));
}

void test_jump(sp_game *game, double x)
{
    sp_transform_set_world_position(game->world, test_entity(game->world, "Eye"), (sp_vec3){x, 5, 125});
    sp_game_step(game);
}

void test_fly(sp_game *game, double x)
{
    const double stride = 250 / 3.6 * SP_TICK_SECONDS;
    double at = sp_transform_world_position(game->world, test_entity(game->world, "Eye")).x;
    while (at != x) {
        at = fabs(x - at) <= stride ? x : at + copysign(stride, x - at);
        test_jump(game, at);
    }
    test_game_step(game, 90);
}
