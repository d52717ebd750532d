#include "support/document.h"

#include "app/edit_host.h"
#include "reflect/json.h"

static sp_host host;
static sp_arena results;

sp_document *test_document_open(const char *path)
{
    test_log_capture();
    sp_edit_host table = sp_host_table(&host);
    sp_error err;
    sp_document *document = sp_document_open(&table, path, &err);
    assert_ok(document, err);
    return document;
}

sp_document *test_document(const char *scene)
{
    return test_document_open(test_format("%s/scene.json", test_project(scene)));
}

static bool run(sp_document *document, sp_request *request, const char *arguments, sp_error *err)
{
    sp_value values;
    const char *json = test_json(arguments ? arguments : "{}");
    assert_ok(sp_json_parse(json, strlen(json), &results, &values, err), *err);
    request->arguments = &values;
    bool ok = sp_document_run(document, request, err);
    request->arguments = NULL;
    return ok;
}

const char *test_try(sp_document *document, const char *name, const char *arguments, uint64_t gesture)
{
    sp_error err;
    return run(document, &(sp_request){name, .gesture = gesture}, arguments, &err) ? ""
                                                                                   : test_format("%s", err.message);
}

const sp_value *test_do(sp_document *document, const char *name, const char *arguments)
{
    sp_request *request = sp_arena_alloc(&results, sizeof *request);
    *request = (sp_request){name, .arena = &results};
    sp_error err;
    assert_ok(run(document, request, arguments, &err), err);
    return &request->result;
}

const char *test_document_text(sp_document *document)
{
    sp_arena arena = {0};
    sp_text text = {0};
    sp_value scene = sp_document_to_value(document, &arena);
    sp_json_append_file(&text, &scene);
    const char *copy = test_format("%s", text.chars);
    sp_text_deinit(&text);
    sp_arena_deinit(&arena);
    return copy;
}
