#include "app/line_reader.h"

#include "base/limits.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

// Passes over the LF of a CRLF.
static bool has_waiting(LineReader *reader) {
    if (reader->next < reader->end && reader->after_return) {
        reader->next += reader->waiting[reader->next] == '\n';
        reader->after_return = false;
    }
    return reader->next < reader->end;
}

static bool refill(LineReader *reader) {
    ssize_t got = read(reader->file, reader->waiting, sizeof reader->waiting);
    if (got < 0 && errno != EINTR) {
        reader->problem = strerror(errno);
        return false;
    }
    reader->next = 0;
    reader->end = (size_t)MAX(got, 0);
    return got != 0;
}

// -1 at the end.
static int next_byte(LineReader *reader) {
    while (!has_waiting(reader)) {
        if (!refill(reader)) {
            return -1;
        }
    }
    return (unsigned char)reader->waiting[reader->next++];
}

const char *read_line(LineReader *reader) {
    Buffer *line = &reader->line;
    line->allocator = &heap;
    line->bytes.count = 0;
    reader->number++;
    int byte;
    while ((byte = next_byte(reader)) > 0 && byte != '\n' && byte != '\r') {
        if (line->bytes.count == MAX_FILE_BYTES) {
            reader->problem = "a line is longer than the limit of 256 MB";
            return NULL;
        }
        qs_append(line, (Slice){&(char){(char)byte}, 1});
    }
    reader->after_return = byte == '\r';
    Slice text = buffer_slice(line);
    if (byte == 0 || slice_starts_with(text, "\xFF\xFE") || slice_starts_with(text, "\xFE\xFF")) {
        reader->problem = "it seems to be UTF-16 or not text at all; save it again as UTF-8";
    }
    if (reader->problem || (byte < 0 && text.length == 0)) {
        return NULL;
    }
    return text.data + (slice_starts_with(text, "\uFEFF") ? 3 : 0);
}

bool input_arrives(LineReader *reader, int milliseconds) {
    return has_waiting(reader) ||
           poll(&(struct pollfd){.fd = reader->file, .events = POLLIN}, 1, milliseconds) > 0;
}

bool has_whole_line(LineReader *reader) {
    return has_waiting(reader) &&
           memchr(reader->waiting + reader->next, '\n', reader->end - reader->next);
}

void release_reader(LineReader *reader) {
    reader->line.allocator = &heap;
    qs_buffer_release(&reader->line);
}
