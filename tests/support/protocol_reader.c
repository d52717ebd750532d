// Lines of the protocol, run in a session on the scratch project.
#include "support/readers.h"

#include "app/edit_host.h"
#include "app/reference/reference.h"
#include "reflect/json.h"
#include "remote/session.h"
#include "support/scratch_project.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/// A client may name any file that its user can, and the fuzzer must touch none outside its own folder. So no text may
/// be a path that leads out, nor run a script that could make one up. Cities and pictures only take too long.
static bool is_harmless(const sp_value *value)
{
    static const char *const commands[] = {"script.run", "script.write", "city.generate", "view.screenshot"};
    bool ok = true;
    for (uint32_t i = 0; sp_value_has_children(value) && i < value->count; i++) {
        ok = ok && is_harmless(&value->items[i]);
    }
    if (value->kind != SP_VALUE_TEXT) {
        return ok;
    }
    for (size_t i = 0; i < SP_COUNT(commands); i++) {
        ok = ok && !sp_same_name(value->text, commands[i]);
    }
    return ok && strspn(value->text, "/\\~ ") == 0 && !strstr(value->text, "..");
}

static void take_line(sp_session *session, const char *text, size_t length)
{
    sp_arena arena = {0};
    sp_value line;
    size_t mark = length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    const char *json = sp_arena_strndup(&arena, text + mark, length - mark);
    if (!sp_json_parse(json, length - mark, &arena, &line, NULL) || is_harmless(&line)) {
        sp_session_take_line(session, text, length);
        sp_session_follow_edits(session);
        sp_document_settle(session->document);
    }
    sp_arena_deinit(&arena);
}

static void take_lines(sp_session *session, const char *text, size_t size)
{
    for (size_t start = 0; start < size;) {
        const char *end = memchr(text + start, '\n', size - start);
        size_t length = end ? (size_t)(end - text) - start : size - start;
        take_line(session, text + start, length);
        start += length + 1;
    }
}

bool test_read_protocol(const uint8_t *bytes, size_t size, sp_error *err)
{
    static const char scene[] = "{\"cutscenes\": [{\"Name\": \"Intro\", \"Tracks\": [{\"Keys\": [{\"Time\": 1}]}]}],"
                                "\"entities\": [{\"id\": \"1\", \"Mesh\": {}}, {\"id\": \"2\", \"parent\": \"1\"},"
                                "{\"id\": \"3\", \"Road\": {\"Points\": [[0, 0, 0], [20, 0, 0]]}},"
                                "{\"id\": \"4\", \"Terrain\": {\"Size\": 9}}, {\"id\": \"5\", \"NPC\": {}}]}";
    test_scratch_put("scenes/main.json", scene, strlen(scene));
    int before = open(".", O_RDONLY);
    int nowhere = open("/dev/null", O_WRONLY);
    test_require(chdir(test_scratch_root()) == 0, "relative paths stay in the scratch project");
    sp_host host = {0};
    sp_edit_host table = sp_host_table(&host);
    sp_session session = {
        .desc = {.host = &table, .schema = sp_reference_object_schema},
        .document = sp_document_open(&table, test_scratch_root(), err),
        .out = sp_outbox_create(nowhere),
        .subscription = {.tree = true, .changes = true},
    };
    test_require(session.document != NULL, "the scratch project opens");
    sp_small_ids_reset(&session.ids, session.document->world);
    sp_document_listen(session.document, (sp_document_listener){sp_news_hear, &session});
    take_lines(&session, (const char *)bytes, size);
    bool ok = session.err.status == SP_OK || sp_fail(err, session.err.status, "%s", session.err.message);
    sp_document_close(session.document);
    sp_small_ids_deinit(&session.ids);
    sp_news_deinit(&session.news);
    sp_arena_deinit(&session.arena);
    sp_outbox_destroy(session.out);
    sp_host_deinit(&host);
    test_require(fchdir(before) == 0, "the working folder is as it was");
    close(nowhere);
    close(before);
    return ok;
}
