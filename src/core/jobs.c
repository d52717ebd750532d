#include "core/jobs.h"

#include "core/array.h"
#include "core/host.h"
#include "core/memory.h"

#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct batch {
    sp_job_fn *job;
    void *context;
    size_t count, chunk_size;
    atomic_size_t next;
} batch;

struct sp_jobs {
    SP_ARRAY(pthread_t) workers;
    atomic_bool busy;

    pthread_mutex_t lock; // Guards the rest.
    pthread_cond_t posted, drained;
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

static void *run_worker(void *argument)
{
    sp_jobs *jobs = argument;
    unsigned batches_seen = 0;
    pthread_mutex_lock(&jobs->lock);
    while (!jobs->stopping) {
        if (!jobs->current || batches_seen == jobs->batches_posted) {
            pthread_cond_wait(&jobs->posted, &jobs->lock);
            continue;
        }
        batch *work = jobs->current;
        batches_seen = jobs->batches_posted;
        jobs->workers_inside++;
        pthread_mutex_unlock(&jobs->lock);
        run_chunks(work);
        pthread_mutex_lock(&jobs->lock);
        if (--jobs->workers_inside == 0) {
            pthread_cond_signal(&jobs->drained);
        }
    }
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

sp_jobs *sp_jobs_create(int thread_count)
{
    sp_jobs *jobs = sp_new(sp_jobs);
    pthread_mutex_init(&jobs->lock, NULL);
    pthread_cond_init(&jobs->posted, NULL);
    pthread_cond_init(&jobs->drained, NULL);
    int wanted = thread_count > 0 ? thread_count : sp_host_processor_count();
    for (int i = 1; i < wanted && i < SP_MAX_THREADS; i++) {
        pthread_t worker;
        if (pthread_create(&worker, NULL, run_worker, jobs) != 0) {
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
    pthread_mutex_lock(&jobs->lock);
    jobs->stopping = true;
    pthread_cond_broadcast(&jobs->posted);
    pthread_mutex_unlock(&jobs->lock);
    SP_EACH (pthread_t, worker, &jobs->workers) {
        pthread_join(*worker, NULL);
    }
    sp_array_deinit(&jobs->workers);
    pthread_cond_destroy(&jobs->drained);
    pthread_cond_destroy(&jobs->posted);
    pthread_mutex_destroy(&jobs->lock);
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
    pthread_mutex_lock(&jobs->lock);
    jobs->current = &work;
    jobs->batches_posted++;
    pthread_cond_broadcast(&jobs->posted);
    pthread_mutex_unlock(&jobs->lock);

    run_chunks(&work);

    pthread_mutex_lock(&jobs->lock);
    jobs->current = NULL;
    while (jobs->workers_inside > 0) {
        pthread_cond_wait(&jobs->drained, &jobs->lock);
    }
    pthread_mutex_unlock(&jobs->lock);
    atomic_store(&jobs->busy, false);
}
