// Flags are never abbreviated, so that adding one can't change what a script means.
#include "app/command.h"

#include "app/output.h"
#include "compiler/read/unicode.h"

#include <errno.h>
#include <stdlib.h>

static int flag_count(const Command *command) {
    int count = 0;
    while (count < MAX_FLAGS && command->flags[count].name) {
        count++;
    }
    return count;
}

// -1 if there is none.
static int find_flag(const Command *command, Slice name) {
    for (int i = 0; i < flag_count(command); i++) {
        const Flag *flag = &command->flags[i];
        if (slice_equals(name, slice_of(flag->name)) ||
            (flag->alias && slice_equals(name, slice_of(flag->alias)))) {
            return i;
        }
    }
    return -1;
}

const char *flag_value(const Arguments *arguments, const char *name) {
    int index = find_flag(arguments->command, slice_of(name));
    return index < 0 ? NULL : arguments->values[index];
}

bool flag_whole_number(const Arguments *arguments, const char *name, uint64_t *number) {
    const char *text = flag_value(arguments, name);
    if (!text) {
        return true;
    }
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    if (!is_digit(text[0]) || *end != '\0' || errno != 0) {
        misuse(arguments, "%s takes a whole number from 0 up, not '%s'", name, text);
        return false;
    }
    return true;
}

ExitStatus misuse(const Arguments *arguments, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *text = qs_format_list(arguments->arena, format, values);
    va_end(values);
    return complain(STATUS_UNREADABLE, "%s\nTry 'questsmith %s --help'.", text,
                    arguments->command->name);
}

bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static void print_help(const Command *command, Arena *arena) {
    print_styled(stdout, STYLE_STRONG, "Usage: ");
    print(stdout, "questsmith %s %s [OPTION...]\n\n%s.\n", command->name, command->operands,
          command->summary);
    if (command->details) {
        print(stdout, "%s\n", command->details);
    }
    print_styled(stdout, STYLE_STRONG, "\nOptions:\n");
    for (int i = 0; i < flag_count(command); i++) {
        const Flag *flag = &command->flags[i];
        const char *form =
            qs_format(arena, "%s%s%s %s", flag->alias ? flag->alias : "", flag->alias ? ", " : "",
                      flag->name, flag->value ? flag->value : "");
        print(stdout, "  %-20s %s\n", form, flag->help);
    }
    print(stdout, "  %-20s %s\n", "-h, --help", "show this help");
}

static ExitStatus refuse_flag(const Arguments *arguments, Slice name) {
    const Command *command = arguments->command;
    Suggestion suggestion = {.written = name};
    qs_suggestion_offer(&suggestion, "--help");
    for (int i = 0; i < flag_count(command); i++) {
        qs_suggestion_offer(&suggestion, command->flags[i].name);
    }
    return misuse(arguments, "'%s' has no option '%.*s'%s", command->name, SLICE_ARGS(name),
                  qs_suggestion_text(arguments->arena, &suggestion));
}

// Moves *word on to the flag's value, if that is a word of its own.
static ExitStatus read_flag(Arguments *arguments, char ***word) {
    Slice name = {**word, strcspn(**word, "=")};
    const char *value = *slice_end(name) == '=' ? slice_end(name) + 1 : NULL;
    int index = find_flag(arguments->command, name);
    if (index < 0) {
        return refuse_flag(arguments, name);
    }
    const Flag *flag = &arguments->command->flags[index];
    if (!flag->value && value) {
        return misuse(arguments, "%s takes no value", flag->name);
    }
    if (flag->value && !value && (*word)[1] && !slice_starts_with(slice_of((*word)[1]), "--")) {
        value = *++*word;
    }
    if (flag->value && (!value || value[0] == '\0')) {
        return misuse(arguments, "%s needs a value: %s %s", flag->name, flag->name, flag->value);
    }
    arguments->values[index] = value ? value : "";
    return STATUS_FINE;
}

ExitStatus invoke(const Command *command, char **words, Arena *arena) {
    Arguments arguments = {.command = command, .arena = arena};
    int count = 0;
    bool flags_ended = false;
    for (char **word = words; *word; word++) {
        if (flags_ended || (*word)[0] != '-' || (*word)[1] == '\0') {
            if (count == command->most_operands) {
                return misuse(&arguments, "'%s' is one argument too many; the form is: %s %s",
                              *word, command->name, command->operands);
            }
            arguments.operands[count++] = *word;
        } else if (strcmp(*word, "--") == 0) {
            flags_ended = true;
        } else if (asks_for_help(*word)) {
            print_help(command, arena);
            return STATUS_FINE;
        } else if (read_flag(&arguments, &word) != STATUS_FINE) {
            return STATUS_UNREADABLE;
        }
    }
    if (count < command->least_operands) {
        return misuse(&arguments, "an argument is missing; the form is: %s %s", command->name,
                      command->operands);
    }
    return command->run(&arguments);
}
