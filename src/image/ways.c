#include "image/ways.h"

static void consider(Destination way, uint32_t location, Destination *best) {
    if (way.kind == GO_LOCATION && way.index == location &&
        (best->kind == GO_NOWHERE || way.area == NONE)) {
        *best = way;
    }
}

Destination qs_way_into(const Image *image, uint32_t location) {
    Destination start = image->info.story.start.destination;
    if (start.kind == GO_LOCATION && start.index == location) {
        return start;
    }
    Destination best = {GO_NOWHERE, NONE, NONE};
    for (uint32_t i = 0; i < image->count.options; i++) {
        consider(image->options[i].result.destination, location, &best);
    }
    for (uint32_t i = 0; i < image->count.results; i++) {
        consider(image->results[i].destination, location, &best);
    }
    return (Destination){GO_LOCATION, location, best.area};
}
