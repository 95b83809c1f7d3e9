// What the WebAssembly module and the page's script ask of each other. web/player/engine.ts
// declares the same functions. Each player on a page has a module to itself, so state here is
// static.
//
// The script also calls qs_view_key and the other plain functions that cmake/Web.cmake lists.
#pragma once

#include "view/view.h"

#ifdef __wasm__
#define IMPORT(name) __attribute__((import_module("browser"), import_name(#name))) browser_##name
#define EXPORT(name) __attribute__((export_name(#name))) wasm_##name
#else // for tools that read this with the native compiler's flags
#define IMPORT(name) browser_##name
#define EXPORT(name) wasm_##name
#endif

// ---- The script's ----

// Adds a token to the tree that the script is building. All that has a structure goes this way.
void IMPORT(put)(qs_TokenKind kind, const char *key, const char *text, double number);

// The tree that has just been put is an event.
void IMPORT(hear)(void);

float IMPORT(measure)(const char *text, size_t length, int size, bool bold);

// Gives the picture's number, or 0. The width and the height go to `size`.
uint32_t IMPORT(find_picture)(const char *path, int size[2]);

// A fold_name for qs_GameDef.
bool IMPORT(fold_name)(const char *name, char *folded, size_t capacity);

void IMPORT(keep_settings)(const char *settings);
void IMPORT(toggle_full_screen)(void);

// A Draw's members. `data` is its text or its pixels.
void IMPORT(draw)(DrawKind kind, uint32_t colour, float x, float y, float width, float height,
                  float slant_x, float slant_y, uint32_t picture, int source_x, int source_y,
                  int source_width, int source_height, const void *data, int size, bool bold);

void IMPORT(play_file)(const char *path, float volume);
void IMPORT(play_built_in)(const ArtSound *sound, uint32_t sample_count, int rate, float volume);

// Calls add_profile and add_slot.
void IMPORT(list_profiles)(void);

// These are a ViewStore's, and give NULL or why they failed.
const char *IMPORT(create_profile)(const char *name);
const char *IMPORT(remove_profile)(const char *name);
const char *IMPORT(save)(const char *profile, int slot, qs_Play *play);
const char *IMPORT(load)(const char *profile, int slot, qs_Play *play);
const char *IMPORT(lose_run)(const char *profile, int day);
void IMPORT(download)(const char *profile);
void IMPORT(upload)(void);

// ---- host.c ----

// Each takes over an image from malloc. NULL and false mean that it can't be played.
View *EXPORT(start)(void *image, size_t size, uint32_t seed, bool seed_is_fixed, bool trace,
                    bool can_fill_screen, const char *settings, bool has_store,
                    const char *store_warning);
bool EXPORT(swap)(void *image, size_t size);

// Draws and plays a frame, and tells whether it is still.
bool EXPORT(frame)(double seconds, int width, int height, float density);

// Replaces the play with the snapshot from add_token. If that is refused, the player is told why.
bool EXPORT(resume)(void);

void EXPORT(put_variables)(void);

// ---- trees.c ----

void EXPORT(put_page)(View *view);
void EXPORT(put_snapshot)(const qs_Play *play);
void EXPORT(put_summary)(qs_Play *play);
void EXPORT(put_art)(const char *name);
void put_event(const qs_Event *event);
void put_variables(const qs_Game *game, const qs_Play *play);

// These change when a page does. A revision is NONE while there is no page.
uint32_t EXPORT(page_revision)(View *view);
uint32_t EXPORT(page_focus)(View *view);

// ---- store.c ----

extern const ViewStore browser_store;

void EXPORT(add_profile)(const char *name, const char *problem, int day, int best_day);
void EXPORT(add_slot)(int slot, const char *location, const char *date, double time, int percent);
uint64_t EXPORT(hash_text)(const char *text);

// Builds a snapshot, which `load` uses up.
void EXPORT(add_token)(qs_TokenKind kind, const char *key, const char *text, double number);
bool EXPORT(load)(qs_Play *play);
