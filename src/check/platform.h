// All that the checker needs of the system it runs on. A port replaces platform.c, and nothing
// else.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// By a clock that never goes back.
double qs_clock_seconds(void);

// A job that is kept apart from its caller, so that it may use global state and be ended at any
// moment. It starts with a copy of the caller's memory, and answers with a stream of bytes.
typedef struct Job {
    int process, channel;
} Job;

// `work` must end with qs_end_job. Whatever happens to the caller, it is ended after that long.
// False if no job can be started.
bool qs_start_job(Job *job, void work(Job *job, void *context), void *context, double seconds);

// Within the job.
void qs_send_from_job(Job *job, const void *bytes, size_t size);
_Noreturn void qs_end_job(void);

// Waits a few milliseconds at most. Gives how many bytes came, or -1 if no more will.
long qs_receive_from_job(Job *job, void *bytes, size_t size);
void qs_close_job(Job *job);
