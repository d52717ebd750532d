/// Spreading a loop over threads. Chunks depend only on the count and the chunk size, never on the threads,
/// so work that writes one result per item or per chunk gives the same answer on any machine.
#pragma once

#include <stddef.h>

enum {
    SP_MAX_THREADS = 256,
};

typedef struct sp_jobs sp_jobs;

/// Does items [first, end). Its chunk number is first / chunk_size.
typedef void sp_job_fn(void *context, size_t first, size_t end);

/// `thread_count` includes the caller's thread; 0 means one for each core.
sp_jobs *sp_jobs_create(int thread_count);
void sp_jobs_destroy(sp_jobs *jobs);

int sp_jobs_thread_count(const sp_jobs *jobs);

/// Runs `job` over [0, count) and returns when all of it is done. The caller takes part.
/// With NULL `jobs`, or from inside another job, the chunks run in order on the caller's thread.
void sp_jobs_for(sp_jobs *jobs, size_t count, size_t chunk_size, sp_job_fn *job, void *context);
