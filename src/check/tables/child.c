#include "check/tables/tables.h"
const char *qs_why_no_tables(const Image *image) { (void)image; return "the game is searched plainly"; }
void qs_search_tables(Checker *checker, Engine engine) { (void)engine; checker->gap = qs_why_no_tables(checker->image); }
