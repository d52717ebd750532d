#include "app/program.h"

#include "app/crash_notice.h"
#include "core/crash.h"

#include <stdio.h>
#include <string.h>

int sp_program_run(const char *title, const char *reports, sp_exit (*run)(int argc, char **argv), int argc, char **argv)
{
    if (argc == 3 && strcmp(argv[1], SP_CRASH_NOTICE_OPTION) == 0) {
        sp_crash_notice_show(argv[2]);
        return SP_EXIT_DONE;
    }
    sp_crash_watch_begin(reports, title, argc, argv);
    sp_exit status = run(argc, argv);
    sp_crash_watch_end();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("sprawl: cannot write the results");
        return SP_EXIT_FAILED;
    }
    return (int)status;
}
