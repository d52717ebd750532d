#include "core/tasks.h"

#include "core/array.h"
#include "core/host.h"
#include "core/memory.h"
#include "core/system.h"

#include <pthread.h>

enum {
    MAX_WORKERS = 8,
};

struct sp_tasks {
    SP_ARRAY(pthread_t) workers;
    int most_workers;

    pthread_mutex_t lock; // Guards the rest, and every task's own bookkeeping.
    pthread_cond_t posted, finished;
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
    pthread_mutex_unlock(&tasks->lock);
    task->run(task);
    pthread_mutex_lock(&tasks->lock);
    task->done = true;
    pthread_cond_signal(&tasks->finished);
}

static void *run_worker(void *argument)
{
    sp_tasks *tasks = argument;
    sp_thread_work_in_background(); // Or posting a task can cost the tick a whole time slice.
    pthread_mutex_lock(&tasks->lock);
    while (!tasks->stopping) {
        if (tasks->waiting > 0) {
            take_and_run(tasks, tasks->ring.next);
            continue;
        }
        tasks->idle_workers++;
        pthread_cond_wait(&tasks->posted, &tasks->lock);
        tasks->idle_workers--;
    }
    pthread_mutex_unlock(&tasks->lock);
    return NULL;
}

sp_tasks *sp_tasks_create(void)
{
    sp_tasks *tasks = sp_new(sp_tasks);
    tasks->most_workers = sp_host_processor_count() < MAX_WORKERS ? sp_host_processor_count() : MAX_WORKERS;
    pthread_mutex_init(&tasks->lock, NULL);
    pthread_cond_init(&tasks->posted, NULL);
    pthread_cond_init(&tasks->finished, NULL);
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
    pthread_mutex_lock(&tasks->lock);
    tasks->stopping = true;
    pthread_cond_broadcast(&tasks->posted);
    pthread_mutex_unlock(&tasks->lock);
    SP_EACH (pthread_t, worker, &tasks->workers) {
        pthread_join(*worker, NULL);
    }
    sp_array_deinit(&tasks->workers);
    pthread_cond_destroy(&tasks->finished);
    pthread_cond_destroy(&tasks->posted);
    pthread_mutex_destroy(&tasks->lock);
    free(tasks);
}

void sp_tasks_post(sp_tasks *tasks, sp_task *task)
{
    pthread_mutex_lock(&tasks->lock);
    *task = (sp_task){.run = task->run, .previous = tasks->ring.previous, .next = &tasks->ring};
    task->previous->next = task;
    tasks->ring.previous = task;
    bool short_of_workers = ++tasks->waiting > tasks->idle_workers;
    pthread_cond_signal(&tasks->posted);
    pthread_mutex_unlock(&tasks->lock);
    if (short_of_workers && (int)tasks->workers.count < tasks->most_workers) {
        pthread_t worker;
        if (pthread_create(&worker, NULL, run_worker, tasks) == 0) {
            sp_array_push(&tasks->workers, worker);
        }
    }
}

bool sp_tasks_is_done(sp_tasks *tasks, const sp_task *task)
{
    pthread_mutex_lock(&tasks->lock);
    bool done = task->done;
    pthread_mutex_unlock(&tasks->lock);
    return done;
}

void sp_tasks_finish(sp_tasks *tasks, sp_task *task)
{
    pthread_mutex_lock(&tasks->lock);
    if (!task->started) {
        take_and_run(tasks, task);
    }
    while (!task->done) {
        pthread_cond_wait(&tasks->finished, &tasks->lock);
    }
    pthread_mutex_unlock(&tasks->lock);
}

void sp_tasks_help(sp_tasks *tasks)
{
    pthread_mutex_lock(&tasks->lock);
    while (tasks->waiting > 0) {
        take_and_run(tasks, tasks->ring.next);
    }
    pthread_mutex_unlock(&tasks->lock);
}
