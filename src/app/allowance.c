#include "app/allowance.h"

#include "app/check_search.h"

#include <time.h>

// No allocation is refused, so the work stops while a list still has room to double.
static const double SHARE_OF_MEMORY = 0.5;

enum { MEGABYTE = 1024 * 1024 };

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void *resize_and_count(void *context, void *block, size_t old_size, size_t new_size) {
    Allowance *allowance = context;
    allowance->bytes_used += new_size - old_size;
    return qs_resize(&heap, block, old_size, new_size);
}

bool begin_allowance(Allowance *allowance, const Arguments *arguments) {
    CheckDef limits = {.seconds = DEFAULT_CHECK_SECONDS, .megabytes = DEFAULT_CHECK_MEGABYTES};
    if (!read_time_flag(arguments, &limits) ||
        !flag_whole_number(arguments, "--memory", &limits.megabytes)) {
        return false;
    }
    if (limits.megabytes == 0) {
        misuse(arguments, "--memory needs a number of megabytes above 0");
        return false;
    }
    *allowance = (Allowance){.allocator = {resize_and_count, allowance},
                             .deadline = seconds_now() + limits.seconds,
                             .most_bytes = SHARE_OF_MEMORY * MEGABYTE * (double)limits.megabytes};
    return true;
}

bool is_used_up(void *context) {
    Allowance *allowance = context;
    if (!allowance->used_up && (double)allowance->bytes_used > allowance->most_bytes) {
        allowance->used_up = "memory";
    }
    if (!allowance->used_up && seconds_now() > allowance->deadline) {
        allowance->used_up = "time";
    }
    return allowance->used_up != NULL;
}
