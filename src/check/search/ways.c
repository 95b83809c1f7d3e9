// Ways through the explicit graph, as guides for real play. In a level, an edge that is only
// possible, or that takes harm, is hard to bring about, and counts as longer.
#include "check/search/explicit.h"

#include "check/search/heap.h"

enum { COST_OF_SURE = 2, COST_OF_DOUBTFUL = 6, COST_OF_HARM = 40 };

// 0 for an edge that real play doesn't have.
static uint32_t cost_of(Label label) {
    if (label.sureness & (IS_REFILL | IS_HARM)) {
        return label.sureness & IS_HARM ? COST_OF_HARM : 0;
    }
    return label.sureness & (SURE_BY_PLAYER | SURE_IN_TIME) ? COST_OF_SURE : COST_OF_DOUBTFUL;
}

Waypoint qs_waypoint_of(Explicit *search, LosingEdge edge, Successor *successor) {
    Model *model = search->model;
    size_t size = model->slots.count * sizeof(uint32_t);
    uint32_t *states = qs_allocate(&search->arena.allocator, 3 * size);
    uint32_t *from = states, *to = from + model->slots.count, *after = to + model->slots.count;
    qs_unpack_state(search, edge.from, from);
    qs_unpack_state(search, edge.to, to);
    Waypoint waypoint = {model->moves.items[edge.label.move], qs_sketch_of(model, to), NONE};
    const Leaf *leaf =
        qs_leaf_for(model, qs_tree_for(model, from[PLACE_SLOT], waypoint.move), from);
    bool has_ended = place_of(model, to)->story.ending != NONE;
    for (uint32_t i = leaf->successors.count; i-- > 0;) {
        qs_apply(model, &leaf->successors.items[i], memcpy(after, from, size));
        if (memcmp(after, to, has_ended ? sizeof *to : size) == 0) {
            waypoint.offer = leaf->successors.items[i].offer;
            if (successor) {
                *successor = leaf->successors.items[i];
            }
        }
    }
    qs_release(&search->arena.allocator, states, 3 * size);
    return waypoint;
}

// Dijkstra's search, from the start.
static void find_parents(Explicit *search) {
    Graph *graph = &search->graph;
    uint32_t *costs = new_nones(&search->arena, graph->count);
    Heap heap = {0};
    search->parents = new_nones(&search->arena, graph->count);
    costs[0] = 0;
    heap_push(&heap, &search->arena, 0, 0);
    while (heap.count > 0) {
        HeapEntry entry = heap_pop(&heap);
        Edges edges = entry.priority >> 32 == costs[entry.index]
                          ? qs_edges_of(graph, entry.index, true)
                          : (Edges){0};
        for (uint32_t i = 0; i < edges.count; i++) {
            uint32_t cost = costs[entry.index] + cost_of(edges.labels[i]);
            if (cost_of(edges.labels[i]) > 0 && cost < costs[edges.targets[i]]) {
                costs[edges.targets[i]] = cost;
                search->parents[edges.targets[i]] = entry.index;
                heap_push(&heap, &search->arena, (uint64_t)cost << 32 | edges.targets[i],
                          edges.targets[i]);
            }
        }
    }
}

static IndexList states_to(Explicit *search, uint32_t state) {
    IndexList states = {0};
    if (is_exact(search->model)) {
        return qs_states_to(&search->graph, state);
    }
    if (!search->parents) {
        find_parents(search);
    }
    for (; state != NONE; state = search->parents[state]) {
        ARENA_PUSH(&search->arena, states, state);
    }
    reverse_indices(&states);
    return states;
}

static Label cheapest_label(Graph *graph, uint32_t from, uint32_t to) {
    Edges edges = qs_edges_of(graph, from, true);
    uint32_t best = NONE;
    for (uint32_t i = 0; i < edges.count; i++) {
        if (edges.targets[i] == to &&
            (best == NONE || cost_of(edges.labels[i]) < cost_of(edges.labels[best]))) {
            best = i;
        }
    }
    return best == NONE ? (Label){0} : edges.labels[best];
}

Way qs_way_to(Explicit *search, uint32_t state) {
    IndexList states = states_to(search, state);
    Way way = {0};
    for (uint32_t i = 1; i < states.count; i++) {
        LosingEdge edge = {states.items[i - 1], states.items[i],
                           cheapest_label(&search->graph, states.items[i - 1], states.items[i])};
        Waypoint waypoint = qs_waypoint_of(search, edge, NULL);
        CHECK_PUSH(search->checker, way, waypoint);
    }
    return way;
}

void qs_sketch_states(Explicit *search) {
    Graph *graph = &search->graph;
    if (search->sketches) {
        return;
    }
    search->sketches = ARENA_ARRAY(&search->arena, uint64_t, graph->count);
    search->sources = qs_find_sources(graph);
    for (uint32_t state = 0; state < graph->count; state++) {
        qs_unpack_state(search, state, search->state);
        uint64_t sketch = search->sketches[state] = qs_sketch_of(search->model, search->state);
        if (!(traits_of(graph, state) & TRAIT_REFILLED) &&
            index_map_get(&search->states_by_sketch, sketch) == NONE) {
            qs_index_map_put(&search->states_by_sketch, &search->arena.allocator, sketch, state);
        }
    }
}

// Dijkstra's search, back from the goals.
IndexMap qs_distances_to(Explicit *search, const uint64_t *goals) {
    Graph *graph = &search->graph;
    IndexMap distances = {0};
    Heap heap = {0};
    qs_sketch_states(search);
    uint32_t *costs = new_nones(&search->arena, graph->count);
    for (uint32_t state = NONE;
         (state = bit_next(goals, words_for(graph->count), state + 1)) != NONE;) {
        if (!(traits_of(graph, state) & TRAIT_REFILLED)) {
            heap_push(&heap, &search->arena, costs[state] = 0, state);
        }
    }
    while (heap.count > 0) {
        HeapEntry entry = heap_pop(&heap);
        uint32_t state = entry.index;
        if (entry.priority != costs[state]) {
            continue;
        }
        if (index_map_get(&distances, search->sketches[state]) == NONE) {
            qs_index_map_put(&distances, &search->arena.allocator, search->sketches[state],
                             costs[state]);
        }
        for (uint32_t i = search->sources.first[state]; i < search->sources.first[state + 1]; i++) {
            uint32_t source = search->sources.states[i];
            uint32_t cost = costs[state] + cost_of(cheapest_label(graph, source, state));
            if (cost > costs[state] && cost < costs[source]) {
                heap_push(&heap, &search->arena, costs[source] = cost, source);
            }
        }
    }
    LIST_RELEASE(&search->arena.allocator, heap);
    qs_release(&search->arena.allocator, costs, (graph->count + 1) * sizeof *costs);
    return distances;
}
