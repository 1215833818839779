/* Doubles to decimals that read back as the same doubles, fast enough for a large table. */
#ifndef NLDP_FORMATS_TEXT_SPELL_H
#define NLDP_FORMATS_TEXT_SPELL_H

#include "base/text.h"

/* Adds `number` to `out`, spelled exactly as format_exact spells it. */
void number_spell(struct text *out, double number);

#endif
