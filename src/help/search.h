/* Searching the manual's pages for words, and for what they cite. */
#ifndef NLDP_HELP_SEARCH_H
#define NLDP_HELP_SEARCH_H

#include "help/manual.h"

/* The text in which to search `chapter`: its name and summary and, under `whole`, the rest of its
 * page except the example. The caller frees it. */
char *search_text_of(const struct chapter *chapter, bool whole);

/* Whether `word` names something that the paper numbers, such as "lemma" or "definition". */
bool search_is_kind(const char *word);

/* Whether `word` is made of digits alone. */
bool search_is_number(const char *word);

/* The first place where `text` cites this kind and number, or NULL. "Lemma 29", "lemma29" and
 * "Lemmas 28 to 30" all cite lemma 29, and "Lemma 2" does not. */
const char *search_citation(const char *text, const char *kind, const char *number);

#endif
