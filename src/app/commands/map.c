#include "app/game.h"
#include "app/json_writer.h"
#include "app/output.h"
#include "app/safe_text.h"
#include "app/story_graph.h"
#include "play/runner.h"

enum { LABEL_WIDTH = 24, LONGEST_LABEL = 96, MOST_BYTES_A_LABEL = 1000, MOST_LABELS_AN_ARROW = 4 };

static const char *const kind_words[] = {
#define X(kind, word) word,
    NODE_KINDS(X)
#undef X
};

static void write_edge(JsonWriter *json, const Image *image, const StoryEdge *edge) {
    json_open_object(json, NULL);
    json_integer(json, "from", edge->from);
    json_integer(json, "to", edge->to);
    json_text(json, "label", edge->label);
    if (edge->option != NONE) {
        const Option *option = &image->options[edge->option];
        json_text(json, "menu", qs_menu_command((qs_Menu)option->menu));
        if (option->menu != QS_MENU_CHOOSE) {
            json_text(json, "version", image_string(image, image->versions[option->owner].key));
        }
    }
    json_where(json, image_where(image, edge->site));
    json_close_object(json);
}

static void print_json(const Image *image, const StoryGraph *graph) {
    JsonWriter json;
    json_begin(&json);
    json_text(&json, "title", image_string(image, image->info.story.title));
    json_open_array(&json, "nodes");
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        const StoryNode *node = &graph->nodes.items[i];
        json_open_object(&json, NULL);
        json_integer(&json, "id", i);
        json_text(&json, "kind", kind_words[node->kind]);
        json_text(&json, "name", node->name);
        if (node->kind == NODE_ENDING) {
            json_bool(&json, "win", node->wins);
        }
        json_where(&json, image_where(image, node->site));
        json_close_object(&json);
    }
    json_close_array(&json);
    json_open_array(&json, "edges");
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        write_edge(&json, image, &graph->edges.items[i]);
    }
    json_close_array(&json);
    json_print(&json);
}

// Shortened, wrapped and escaped for a DOT string, in which Graphviz also reads entities.
static const char *dot_text(Arena *arena, const char *text, int width) {
    text = qs_copy_text(arena, (Slice){text, strnlen(text, MOST_BYTES_A_LABEL)});
    Lines lines = wrap(arena, shorten(arena, text, LONGEST_LABEL), width);
    Buffer escaped = {.allocator = &arena->allocator};
    for (uint32_t i = 0; i < lines.count; i++) {
        qs_append_text(&escaped, i > 0 ? "\\n" : "");
        for (const char *at = lines.items[i]; *at; at++) {
            qs_append_text(&escaped, *at == '"' || *at == '\\' ? "\\" : "");
            qs_append(&escaped, *at == '&' ? slice_of("&amp;") : (Slice){at, 1});
        }
    }
    return qs_buffer_text(&escaped);
}

static const char *node_look(const StoryNode *node) {
    static const char *const looks[] = {
        [NODE_LOCATION] = "fillcolor=\"#e3edf9\"",
        [NODE_LEVEL] = "shape=box3d, style=filled, fillcolor=\"#e3edf9\"",
        [NODE_ENDING] = "shape=octagon, style=filled, fillcolor=\"#f9dfdc\"",
        [NODE_CONVERSATION] = "shape=tab, style=filled, fillcolor=\"#fdf0cd\"",
        [NODE_CHOICE] = "shape=note, style=filled, fillcolor=\"#fdf0cd\", fontsize=11",
        [NODE_TRIGGER] = "shape=cds, style=filled, fillcolor=\"#ebe2f7\", fontsize=11",
        [NODE_PREVIOUS] = "style=\"rounded,dashed\", fontsize=11, height=0.3",
        [NODE_START] = "shape=plaintext, style=solid, height=0.3",
    };
    return node->wins ? "shape=doubleoctagon, style=filled, fillcolor=\"#d9f2dc\""
                      : looks[node->kind];
}

static int compare_edges(const void *left, const void *right) {
    const StoryEdge *a = left;
    const StoryEdge *b = right;
    if (a->from != b->from) {
        return ORDER_OF(a->from, b->from);
    }
    return a->to != b->to ? ORDER_OF(a->to, b->to) : strcmp(a->label, b->label);
}

// Edges between the same two nodes share an arrow, and versions' repeats of a label show once.
static void print_arrow(Arena *arena, const Image *image, const StoryEdge *edges, uint32_t count) {
    print(stdout, "  n%u -> n%u [label=\"", edges->from, edges->to);
    int labels = 0;
    for (uint32_t i = 0; i < count && labels <= MOST_LABELS_AN_ARROW; i++) {
        if (i > 0 && compare_edges(&edges[i - 1], &edges[i]) == 0) {
            continue;
        }
        bool is_use =
            edges[i].option != NONE && image->options[edges[i].option].menu == QS_MENU_USE;
        const char *label = qs_format(arena, "%s%s", is_use ? "use " : "", edges[i].label);
        print(stdout, "%s %s ", labels > 0 ? "\\n" : "",
              labels < MOST_LABELS_AN_ARROW ? dot_text(arena, label, LABEL_WIDTH) : "…");
        labels++;
    }
    print(stdout, "\"];\n");
}

static void print_dot(Arena *arena, const Image *image, StoryGraph *graph) {
    print(stdout,
          "digraph story {\n"
          "  graph [label=\"%s\", labelloc=t, fontname=Helvetica, fontsize=20, pad=0.3];\n"
          "  node [shape=box, style=\"rounded,filled\", color=\"#55606e\", fontname=Helvetica];\n"
          "  edge [color=\"#7b8694\", fontcolor=\"#39424e\", fontname=Helvetica, fontsize=10];\n",
          dot_text(arena, image_string(image, image->info.story.title), LONGEST_LABEL));
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        const StoryNode *node = &graph->nodes.items[i];
        print(stdout, "  n%u [label=\"%s\", %s];\n", i, dot_text(arena, node->name, LABEL_WIDTH),
              node_look(node));
    }
    LIST_SORT(graph->edges, compare_edges);
    const StoryEdge *edges = graph->edges.items;
    for (uint32_t first = 0, end = 0; first < graph->edges.count; first = end) {
        while (end < graph->edges.count && edges[end].from == edges[first].from &&
               edges[end].to == edges[first].to) {
            end++;
        }
        if (edges[first].from != edges[first].to) {
            print_arrow(arena, image, edges + first, end - first);
        }
    }
    print(stdout, "}\n");
}

static ExitStatus map_game(const Arguments *arguments, Game *game) {
    const Image *image = &game->compiled->image;
    StoryGraph graph = build_story_graph(arguments->arena, image);
    if (has_flag(arguments, "--json")) {
        print_json(image, &graph);
    } else {
        print_dot(arguments->arena, image, &graph);
    }
    return STATUS_FINE;
}

static ExitStatus map(const Arguments *arguments) {
    return with_game(arguments, map_game);
}

const Command map_command = {
    .name = "map",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print the story's graph, for Graphviz",
    .details = "To see it: questsmith map GAME | dot -Tsvg > map.svg",
    .flags = {{"--json", .help = "print the nodes and edges as JSON"}},
    .run = map,
};
