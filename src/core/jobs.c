#include "core/jobs.h"

#include "core/array.h"
#include "core/memory.h"

#include <SDL_cpuinfo.h>
#include <SDL_mutex.h>
#include <SDL_thread.h>
#include <assert.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct batch {
    sp_job_fn *job;
    void *context;
    size_t count, chunk_size;
    atomic_size_t next;
} batch;

struct sp_jobs {
    SP_ARRAY(SDL_Thread *) workers;
    atomic_bool busy;

    SDL_mutex *lock; // Guards the rest.
    SDL_cond *posted, *drained;
    batch *current;
    unsigned batches_posted;
    int workers_inside;
    bool stopping;
};

static void run_chunks(batch *work)
{
    for (size_t first; (first = atomic_fetch_add(&work->next, work->chunk_size)) < work->count;) {
        size_t left = work->count - first;
        work->job(work->context, first, first + (left < work->chunk_size ? left : work->chunk_size));
    }
}

static int run_worker(void *argument)
{
    sp_jobs *jobs = argument;
    unsigned batches_seen = 0;
    SDL_LockMutex(jobs->lock);
    while (!jobs->stopping) {
        if (!jobs->current || batches_seen == jobs->batches_posted) {
            SDL_CondWait(jobs->posted, jobs->lock);
            continue;
        }
        batch *work = jobs->current;
        batches_seen = jobs->batches_posted;
        jobs->workers_inside++;
        SDL_UnlockMutex(jobs->lock);
        run_chunks(work);
        SDL_LockMutex(jobs->lock);
        if (--jobs->workers_inside == 0) {
            SDL_CondSignal(jobs->drained);
        }
    }
    SDL_UnlockMutex(jobs->lock);
    return 0;
}

sp_jobs *sp_jobs_create(int thread_count)
{
    sp_jobs *jobs = sp_new(sp_jobs);
    jobs->lock = SDL_CreateMutex();
    jobs->posted = SDL_CreateCond();
    jobs->drained = SDL_CreateCond();
    int wanted = thread_count > 0 ? thread_count : SDL_GetCPUCount();
    for (int i = 1; i < wanted && i < SP_MAX_THREADS; i++) {
        SDL_Thread *worker = SDL_CreateThread(run_worker, "sprawl job", jobs);
        if (!worker) {
            break; // Fewer threads give the same results, only later.
        }
        sp_array_push(&jobs->workers, worker);
    }
    return jobs;
}

void sp_jobs_destroy(sp_jobs *jobs)
{
    if (!jobs) {
        return;
    }
    SDL_LockMutex(jobs->lock);
    jobs->stopping = true;
    SDL_CondBroadcast(jobs->posted);
    SDL_UnlockMutex(jobs->lock);
    SP_EACH (SDL_Thread *, worker, &jobs->workers) {
        SDL_WaitThread(*worker, NULL);
    }
    sp_array_deinit(&jobs->workers);
    SDL_DestroyCond(jobs->drained);
    SDL_DestroyCond(jobs->posted);
    SDL_DestroyMutex(jobs->lock);
    free(jobs);
}

int sp_jobs_thread_count(const sp_jobs *jobs)
{
    return jobs ? (int)jobs->workers.count + 1 : 1;
}

void sp_jobs_for(sp_jobs *jobs, size_t count, size_t chunk_size, sp_job_fn *job, void *context)
{
    assert(chunk_size > 0);
    batch work = {.job = job, .context = context, .count = count, .chunk_size = chunk_size};
    if (count <= chunk_size || sp_jobs_thread_count(jobs) == 1 || atomic_exchange(&jobs->busy, true)) {
        run_chunks(&work);
        return;
    }
    SDL_LockMutex(jobs->lock);
    jobs->current = &work;
    jobs->batches_posted++;
    SDL_CondBroadcast(jobs->posted);
    SDL_UnlockMutex(jobs->lock);

    run_chunks(&work);

    SDL_LockMutex(jobs->lock);
    jobs->current = NULL;
    while (jobs->workers_inside > 0) {
        SDL_CondWait(jobs->drained, jobs->lock);
    }
    SDL_UnlockMutex(jobs->lock);
    atomic_store(&jobs->busy, false);
}
