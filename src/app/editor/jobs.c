#include "app/editor/jobs.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

#define PENDING "{\"pending\":true"

// A command's name, and then its flags.
static const char *const commands[][6] = {
    [JOB_CHECK] = {"check", "--json", "--time", "20"},
    [JOB_BALANCE] = {"balance", "--progress", "--time", "10", "--days", "30"},
    [JOB_TEST] = {"test", "--json"},
};

JobKind find_job(const char *name) {
    JobKind kind = 0;
    while (kind < JOB_KIND_COUNT && strcmp(commands[kind][0], name) != 0) {
        kind++;
    }
    return kind;
}

// In a process group of its own, so that ending it ends its children. `output` may be -1. Gives 0
// on failure.
static pid_t start(const char *program, const char *const *words, int output) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
    }
    if (output >= 0) {
        posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    }
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    pid_t child = 0;
    int fault = posix_spawnp(&child, program, &files, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return fault ? 0 : child;
}

static void end_job(Job *job) {
    if (job->child) {
        kill(-job->child, SIGKILL);
        waitpid(job->child, NULL, 0);
    }
    if (job->output) {
        fclose(job->output);
    }
    *job = (Job){0};
}

// Its output goes to a file, so nobody has to keep reading.
static void start_job(Job *job, JobKind kind, const char *main_file, uint64_t revision) {
    const char *words[COUNT_OF(commands[kind]) + 3] = {"questsmith", commands[kind][0], main_file};
    for (size_t i = 1; i < COUNT_OF(commands[kind]); i++) {
        words[i + 2] = commands[kind][i];
    }
    *job = (Job){.output = tmpfile(), .revision = revision};
    if (job->output) {
        fcntl(fileno(job->output), F_SETFD, FD_CLOEXEC);
        job->child = start("/proc/self/exe", words, fileno(job->output));
    }
}

// The last that is whole, or "".
static const char *last_line(Arena *arena, FILE *file) {
    Buffer text = {.allocator = &arena->allocator};
    char piece[16384];
    for (ssize_t got; (got = pread(fileno(file), piece, sizeof piece, text.bytes.count)) > 0;) {
        qs_append(&text, (Slice){piece, (size_t)got});
    }
    Slice last = slice_of("");
    for (Slice rest = buffer_slice(&text); rest.length > 0 && slice_has(rest, '\n');) {
        qs_split(&rest, "\n", &last);
    }
    return qs_copy_text(arena, last);
}

static const char *report_of(Job *job, Arena *arena) {
    if (job->child && waitpid(job->child, NULL, WNOHANG) != 0) {
        job->child = 0;
    }
    const char *line = job->output ? last_line(arena, job->output) : "";
    if (line[0] && !slice_starts_with(slice_of(line), PENDING)) {
        return line;
    }
    if (job->child) {
        return line[0] ? line : PENDING "}";
    }
    end_job(job); // so that it is tried again when next asked for
    return "null";
}

const char *ask_job(Jobs *jobs, Arena *arena, JobKind kind, const char *main_file,
                    uint64_t revision) {
    pthread_mutex_lock(&jobs->lock);
    for (Job *job = jobs->of_kind; job < jobs->of_kind + JOB_KIND_COUNT; job++) {
        if (job->revision != revision) {
            end_job(job);
        }
    }
    if (!jobs->of_kind[kind].output && !jobs->are_over) {
        start_job(&jobs->of_kind[kind], kind, main_file, revision);
    }
    const char *report = report_of(&jobs->of_kind[kind], arena);
    pthread_mutex_unlock(&jobs->lock);
    return report;
}

void end_jobs(Jobs *jobs) {
    pthread_mutex_lock(&jobs->lock);
    jobs->are_over = true;
    for (JobKind kind = 0; kind < JOB_KIND_COUNT; kind++) {
        end_job(&jobs->of_kind[kind]);
    }
    pthread_mutex_unlock(&jobs->lock);
}

bool open_in_browser(const char *address) {
    return start("xdg-open", (const char *[]){"xdg-open", address, NULL}, -1) != 0;
}
