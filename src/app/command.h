// A subcommand, and the arguments that it was given. To add one, define a Command in its own file
// under commands/ and list it in main.c.
#pragma once

#include "app/app.h"

enum { MAX_FLAGS = 16, MAX_OPERANDS = 4 };

typedef struct Flag {
    const char *name;  // with its two dashes
    const char *value; // what help calls its value; NULL if it takes none
    const char *help;
    const char *alias; // such as "-o"; optional
} Flag;

typedef struct Arguments Arguments;

typedef struct Command {
    const char *name;
    const char *operands; // as help shows them
    int least_operands;
    int most_operands;
    const char *summary;
    const char *details; // optional
    Flag flags[MAX_FLAGS];
    ExitStatus (*run)(const Arguments *arguments);
} Command;

struct Arguments {
    const Command *command;
    const char *operands[MAX_OPERANDS]; // NULL where none was given
    const char *values[MAX_FLAGS];
    Arena *arena; // lasts as long as the command
};

// Reads the words that follow the command's name, and runs it or shows its help.
ExitStatus invoke(const Command *command, char **words, Arena *arena);

// NULL if the flag wasn't given, and "" for one that takes no value.
const char *flag_value(const Arguments *arguments, const char *name);

static inline bool has_flag(const Arguments *arguments, const char *name) {
    return flag_value(arguments, name) != NULL;
}

// Leaves *number alone if the flag wasn't given. False after complaining of its value.
bool flag_whole_number(const Arguments *arguments, const char *name, uint64_t *number);

// Complains, points at the command's help, and returns STATUS_UNREADABLE.
ExitStatus misuse(const Arguments *arguments, const char *format, ...) PRINTF_LIKE(2, 3);

bool asks_for_help(const char *word);
