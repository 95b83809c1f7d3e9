// For POSIX: a job is a child process, with a pipe.
#include "check/platform.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 20, LONGEST_ALARM = 1000000000, SECONDS_OF_GRACE = 2 };

double qs_clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool qs_start_job(Job *job, void work(Job *job, void *context), void *context, double seconds) {
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        signal(SIGINT, SIG_IGN); // the caller decides
        alarm((unsigned)(seconds < LONGEST_ALARM ? seconds : LONGEST_ALARM) + SECONDS_OF_GRACE);
        *job = (Job){0, ends[1]};
        work(job, context);
        qs_end_job();
    }
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
    }
    *job = (Job){child, ends[0]};
    return child > 0;
}

void qs_send_from_job(Job *job, const void *bytes, size_t size) {
    for (const char *at = bytes; size > 0;) {
        ssize_t sent = write(job->channel, at, size);
        if (sent < 0) {
            _exit(1);
        }
        at += sent;
        size -= (size_t)sent;
    }
}

_Noreturn void qs_end_job(void) {
    _exit(0);
}

long qs_receive_from_job(Job *job, void *bytes, size_t size) {
    if (poll(&(struct pollfd){.fd = job->channel, .events = POLLIN}, 1, POLL_MILLISECONDS) <= 0) {
        return 0;
    }
    ssize_t got = read(job->channel, bytes, size);
    if (got < 0 && errno == EINTR) {
        return 0;
    }
    return got > 0 ? got : -1;
}

void qs_close_job(Job *job) {
    close(job->channel);
    kill(job->process, SIGKILL);
    while (waitpid(job->process, NULL, 0) < 0 && errno == EINTR) {
    }
}
