// Reads one game file a line, and prints for each the codes of its diagnostics on a line.
#include <questsmith/compiler.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    char *line = NULL;
    size_t room = 0;
    for (ssize_t length; (length = getline(&line, &room, stdin)) > 0;) {
        qs_File file = {"game.json", line, (size_t)length};
        qs_Build *build = qs_build(&(qs_BuildDef){.files = &file, .file_count = 1});
        size_t count;
        const qs_Diagnostic *diagnostics = qs_build_diagnostics(build, &count);
        for (size_t i = 0; i < count; i++) {
            printf("%s ", diagnostics[i].code);
        }
        printf("\n");
        qs_build_destroy(build);
    }
    free(line);
    return 0;
}
