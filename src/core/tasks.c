#include "core/tasks.h"

#include "core/array.h"
#include "core/memory.h"
#include "core/system.h"

#include <SDL_cpuinfo.h>
#include <SDL_mutex.h>
#include <SDL_thread.h>

enum {
    MAX_WORKERS = 8,
};

struct sp_tasks {
    SP_ARRAY(SDL_Thread *) workers;
    int most_workers;

    SDL_mutex *lock; // Guards the rest, and every task's own bookkeeping.
    SDL_cond *posted, *finished;
    sp_task ring; // The oldest that waits is next, and the newest previous.
    size_t waiting, idle_workers;
    bool stopping;
};

/// Called with the lock held, which it lets go meanwhile.
static void take_and_run(sp_tasks *tasks, sp_task *task)
{
    task->previous->next = task->next;
    task->next->previous = task->previous;
    task->started = true;
    tasks->waiting--;
    SDL_UnlockMutex(tasks->lock);
    task->run(task);
    SDL_LockMutex(tasks->lock);
    task->done = true;
    SDL_CondSignal(tasks->finished);
}

static int run_worker(void *argument)
{
    sp_tasks *tasks = argument;
    sp_thread_work_in_background(); // Or posting a task can cost the tick a whole time slice.
    SDL_LockMutex(tasks->lock);
    while (!tasks->stopping) {
        if (tasks->waiting > 0) {
            take_and_run(tasks, tasks->ring.next);
            continue;
        }
        tasks->idle_workers++;
        SDL_CondWait(tasks->posted, tasks->lock);
        tasks->idle_workers--;
    }
    SDL_UnlockMutex(tasks->lock);
    return 0;
}

sp_tasks *sp_tasks_create(void)
{
    sp_tasks *tasks = sp_new(sp_tasks);
    tasks->most_workers = SDL_GetCPUCount() < MAX_WORKERS ? SDL_GetCPUCount() : MAX_WORKERS;
    tasks->lock = SDL_CreateMutex();
    tasks->posted = SDL_CreateCond();
    tasks->finished = SDL_CreateCond();
    tasks->ring.next = tasks->ring.previous = &tasks->ring;
    return tasks;
}

sp_tasks *sp_tasks_create_beside_play(void)
{
    sp_tasks *tasks = sp_tasks_create();
    tasks->most_workers -= tasks->most_workers > 1;
    return tasks;
}

void sp_tasks_destroy(sp_tasks *tasks)
{
    SDL_LockMutex(tasks->lock);
    tasks->stopping = true;
    SDL_CondBroadcast(tasks->posted);
    SDL_UnlockMutex(tasks->lock);
    SP_EACH (SDL_Thread *, worker, &tasks->workers) {
        SDL_WaitThread(*worker, NULL);
    }
    sp_array_deinit(&tasks->workers);
    SDL_DestroyCond(tasks->finished);
    SDL_DestroyCond(tasks->posted);
    SDL_DestroyMutex(tasks->lock);
    free(tasks);
}

void sp_tasks_post(sp_tasks *tasks, sp_task *task)
{
    SDL_LockMutex(tasks->lock);
    *task = (sp_task){.run = task->run, .previous = tasks->ring.previous, .next = &tasks->ring};
    task->previous->next = task;
    tasks->ring.previous = task;
    bool short_of_workers = ++tasks->waiting > tasks->idle_workers;
    SDL_CondSignal(tasks->posted);
    SDL_UnlockMutex(tasks->lock);
    if (short_of_workers && (int)tasks->workers.count < tasks->most_workers) {
        SDL_Thread *worker = SDL_CreateThread(run_worker, "sprawl task", tasks);
        if (worker) {
            sp_array_push(&tasks->workers, worker);
        }
    }
}

bool sp_tasks_is_done(sp_tasks *tasks, const sp_task *task)
{
    SDL_LockMutex(tasks->lock);
    bool done = task->done;
    SDL_UnlockMutex(tasks->lock);
    return done;
}

void sp_tasks_finish(sp_tasks *tasks, sp_task *task)
{
    SDL_LockMutex(tasks->lock);
    if (!task->started) {
        take_and_run(tasks, task);
    }
    while (!task->done) {
        SDL_CondWait(tasks->finished, tasks->lock);
    }
    SDL_UnlockMutex(tasks->lock);
}

void sp_tasks_help(sp_tasks *tasks)
{
    SDL_LockMutex(tasks->lock);
    while (tasks->waiting > 0) {
        take_and_run(tasks, tasks->ring.next);
    }
    SDL_UnlockMutex(tasks->lock);
}
