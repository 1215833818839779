/* Code that was pasted from a web page or slides, with typeset spaces, dashes and quotes. */
#ifndef NLDP_LANG_SYNTAX_TYPESET_H
#define NLDP_LANG_SYNTAX_TYPESET_H

#include "lang/syntax/input.h"

/* Rewrites `line` with the plain characters that its typeset ones stand for. The insides of strings
 * and comments stay as they are, and so does a dash inside a word, which may name a file. */
void typeset_make_plain(struct text *line);

/* If `text` starts with a character outside ASCII, adds the character's name to the message of
 * `err`. Such a character may be invisible, or look like another. */
void typeset_name_character(struct span text, struct error *err);

#endif
