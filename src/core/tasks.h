/// Work that runs in the background, in the order posted. Threads start only when there is some.
/// Every call here is for the thread that made the queue.
#pragma once

#include <stdbool.h>

typedef struct sp_tasks sp_tasks;

/// The first member of whatever the work needs. It must stay in place until it is done, or the queue is destroyed.
typedef struct sp_task {
    void (*run)(struct sp_task *task);
    struct sp_task *previous, *next; ///< These and the rest are the queue's.
    bool started, done;
} sp_task;

sp_tasks *sp_tasks_create(void);

/// The same for work that goes on throughout play. It leaves a core free, or it would keep taking the game's.
sp_tasks *sp_tasks_create_beside_play(void);

/// Waits for the tasks that have started, and drops the rest.
void sp_tasks_destroy(sp_tasks *tasks);

void sp_tasks_post(sp_tasks *tasks, sp_task *task);
bool sp_tasks_is_done(sp_tasks *tasks, const sp_task *task);

/// Returns once the task is done. If no thread has taken it yet, the caller runs it.
void sp_tasks_finish(sp_tasks *tasks, sp_task *task);

/// The caller takes part until every task has been started.
void sp_tasks_help(sp_tasks *tasks);
