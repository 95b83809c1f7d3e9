// Reads lines as they arrive, whatever their ends: LF, CRLF, CR or, for the last, none.
#pragma once

#include "app/app.h"

// Start it as `{.file = …}`.
typedef struct LineReader {
    int file;
    uint32_t number;     // of the line last read
    const char *problem; // why reading stopped before the end, or NULL
    Buffer line;
    char waiting[4096];
    size_t next, end;
    bool after_return;
} LineReader;

// Without its end or a byte-order mark, and valid until the next. NULL at the end or on a problem.
const char *read_line(LineReader *reader);

// Whether there is something to read, waiting that long for it.
bool input_arrives(LineReader *reader, int milliseconds);

// Whether the next line can be read without waiting.
bool has_whole_line(LineReader *reader);

// The file stays open.
void release_reader(LineReader *reader);
