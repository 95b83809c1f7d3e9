// Writes a game's image to standard output.
#include <questsmith/compiler.h>
#include <stdio.h>

int main(int count, char **arguments) {
    qs_Build *build = qs_build(&(qs_BuildDef){.path = arguments[count - 1]});
    size_t size = 0;
    const void *image = build ? qs_build_image(build, &size) : NULL;
    bool is_written = image && fwrite(image, 1, size, stdout) == size;
    qs_build_destroy(build);
    return !is_written;
}
