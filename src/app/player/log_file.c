#include "app/player/log_file.h"

#include "core/file.h"
#include "core/log.h"
#include "core/memory.h"
#include "core/path.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_LOG = 16 << 20, ///< A script that logs in every tick must not fill a player's disk.
};

struct sp_log_file {
    FILE *file;
    size_t size;
};

static void write_line(void *user, const sp_log_line *line)
{
    sp_log_file *log = user;
    fprintf(stderr, "%s\n", line->text);
    if (log->size < LONGEST_LOG) {
        log->size += strlen(line->text) + 1;
        fprintf(log->file, "%s\n%s", line->text, log->size < LONGEST_LOG ? "" : "The log is full.\n");
        fflush(log->file);
    }
}

static FILE *start_file(const char *path)
{
    char *folder = sp_path_parent(path);
    char *previous = sp_path_join(folder, "log.previous.txt");
    sp_folder_create(folder, NULL);
    sp_file_rename_over(path, previous, NULL);
    free(previous);
    free(folder);
    return fopen(path, "w");
}

sp_log_file *sp_log_file_open(const char *path)
{
    FILE *file = path ? start_file(path) : NULL;
    if (!file) {
        return NULL;
    }
    fprintf(file, "Sprawl %s\n", sp_version());
    fflush(file);
    sp_log_file *log = sp_new(sp_log_file);
    log->file = file;
    sp_log_set_sink(write_line, log);
    return log;
}

void sp_log_file_close(sp_log_file *log)
{
    if (log) {
        sp_log_set_sink(NULL, NULL);
        fclose(log->file);
        free(log);
    }
}
