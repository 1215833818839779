/* Text for a LaTeX document that loads no package. */
#ifndef NLDP_FORMATS_LATEX_H
#define NLDP_FORMATS_LATEX_H

#include "base/text.h"

/* Adds `words` to `out`, escaped so that they show as plain text in a table's cell. Greek letters
 * and mathematical signs, which pdflatex does not read, become commands. Other scripts, such as
 * Cyrillic, are left for the document to set up. A control character becomes a space. */
void latex_add_text(struct text *out, const char *words);

#endif
