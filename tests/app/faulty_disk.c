// A library to preload, which makes calls on files fail. FAULT is "CALL ERRNO FIRST LAST": the
// calls of that function from the FIRST to the LAST, counted from 1, fail with that error.
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool fails(const char *call) {
    static long count;
    char *fault = getenv("FAULT");
    if (!fault || strncmp(fault, call, strlen(call)) != 0) {
        return false;
    }
    long cause = strtol(fault + strlen(call), &fault, 10);
    long first = strtol(fault, &fault, 10);
    long last = strtol(fault, &fault, 10);
    if (++count < first || count > last) {
        return false;
    }
    errno = (int)cause;
    return true;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved
int fsync(int file) {
    return fails("fsync") ? -1 : (int)syscall(SYS_fsync, file);
}

int flock(int file, int operation) {
    return fails("flock") ? -1 : (int)syscall(SYS_flock, file, operation);
}

int fchmod(int file, mode_t mode) {
    return fails("fchmod") ? -1 : (int)syscall(SYS_fchmod, file, mode);
}

ssize_t write(int file, const void *bytes, size_t count) {
    return file > STDERR_FILENO && fails("write") ? -1 : syscall(SYS_write, file, bytes, count);
}

int rename(const char *from, const char *to) {
    return fails("rename") ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
