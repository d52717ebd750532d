/// What the operating system knows about time and this process. The simulation never calls these.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/// Seconds on a clock that never goes back.
double sp_time_now(void);
void sp_time_sleep(double seconds);

/// Writes the local time as HH:MM:SS.
void sp_time_of_day(char *out, size_t size);

/// Seconds of processor time that all of this process's threads have used.
double sp_process_cpu_seconds(void);
double sp_process_memory_mb(void);
double sp_process_peak_memory_mb(void);

/// Hands freed memory back to the system, so that what comes next starts as a new process would.
void sp_process_release_free_memory(void);

/// The calling thread keeps its share of the processor, but no longer interrupts others by waking up.
void sp_thread_work_in_background(void);

/// Bits that differ from call to call, and from machine to machine.
uint64_t sp_system_entropy(void);

bool sp_stream_is_terminal(FILE *stream);
